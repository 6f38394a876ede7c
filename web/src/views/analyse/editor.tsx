import { gridStyle, tileLook } from "../../components/board.tsx";
import { sizeOf } from "../../text.ts";
import type { Reading } from "../../wasm/protocol.ts";
import { rules } from "../../wasm/rules.ts";

export const draftOf = (cells: Reading["cells"]): Reading => ({
  cells,
  candidates: [],
  doubt: null,
});

/** Keeps the tiles that still fit. */
export function resized({ cells }: Reading, size: string) {
  const [rows = 0, columns = 0] = size.split("x").map(Number);
  const row = (y: number) => Array.from({ length: columns }, (_, x) => cells[y]?.[x] ?? 0);
  return draftOf(Array.from({ length: rows }, (_, y) => row(y)));
}

/** Each cell is a list, which a phone shows as its own picker and a keyboard can type into. */
export function Editor(props: { draft: Reading; onChange: (draft: Reading) => void }) {
  const { cells, candidates } = props.draft;
  const columns = cells[0]?.length ?? 1;
  const tiles = rules("tiles", { size: sizeOf(cells) });
  const set = (x: number, y: number, tile: number) => {
    const changed = cells.map((row, at) => (at === y ? row.with(x, tile) : row));
    const doubt = changed.flat().includes(null) ? props.draft.doubt : null;
    props.onChange({ cells: changed, candidates, doubt });
  };
  const options = (values: number[]) =>
    values.map((tile) => (
      <option key={tile} value={tile}>
        {tile || "0 (empty)"}
      </option>
    ));
  const drawCell = (tile: number | null, x: number, y: number) => {
    const likely = (tile === null && candidates[y * columns + x]) || [];
    return (
      <label
        key={y * columns + x}
        class={`cell ${tile === null ? "doubtful" : ""}`}
        {...(tile && tileLook(tile))}
      >
        <span aria-hidden="true">{tile === null ? "?" : tile || ""}</span>
        <select
          aria-label={`Row ${y + 1}, column ${x + 1}`}
          aria-invalid={tile === null}
          value={tile ?? ""}
          onChange={(event) => set(x, y, Number(event.currentTarget.value))}
        >
          {tile === null && (
            <option value="" disabled>
              In doubt
            </option>
          )}
          {likely.length > 0 && <optgroup label="Likely">{options(likely)}</optgroup>}
          {options(tiles.filter((value) => !likely.includes(value)))}
        </select>
      </label>
    );
  };
  return (
    <div class="board editor" style={gridStyle(cells)}>
      <div class="cells">
        {cells.flatMap((row, y) => row.map((tile, x) => drawCell(tile, x, y)))}
      </div>
    </div>
  );
}
