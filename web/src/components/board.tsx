import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { boardText } from "../text.ts";
import type { Board, Direction, Grade, Motion, Position } from "../wasm/protocol.ts";
import { Icon } from "./icon.tsx";

/** From this exponent on, tiles share one colour. */
const LAST_COLOUR = 17;
/** A shorter drag is a tap. */
const SWIPE_PIXELS = 24;

export const gridStyle = (board: unknown[][]) => ({
  "--rows": board.length,
  "--columns": board[0]?.length,
});

/** The attributes that give an element a tile's colour and size of type. */
export const tileLook = (tile: number, style: Record<string, number> = {}) => ({
  "data-colour": Math.min(Math.round(Math.log2(tile)), LAST_COLOUR),
  style: { ...style, "--digits": String(tile).length },
});

function Tiles({ board, motion }: { board: Board; motion: Motion | null }) {
  const columns = board[0]?.length ?? 1;
  const [x, y] = [(cell: number) => cell % columns, (cell: number) => Math.floor(cell / columns)];
  const draw = (tile: number, from: number, to: number, kind = "") => (
    <div
      key={`${kind} ${from}`}
      class={`tile ${kind}`}
      {...tileLook(tile, {
        "--x": x(to),
        "--y": y(to),
        "--dx": x(from) - x(to),
        "--dy": y(from) - y(to),
      })}
    >
      {tile}
    </div>
  );
  const drawCell = (tile: number, cell: number) => {
    const paths = motion?.paths.filter((path) => path.to === cell) ?? [];
    if (tile === 0) return [];
    if (paths.length === 0) return [draw(tile, cell, cell, motion?.spawn === cell ? "new" : "")];
    if (paths.length === 1) return paths.map((path) => draw(tile, path.from, cell, "sliding"));
    const merging = paths.map((path) => draw(path.tile, path.from, cell, "merging"));
    return [...merging, draw(tile, cell, cell, "merged")];
  };
  return <>{board.flat().flatMap(drawCell)}</>;
}

function useSwipe(onMove: ((direction: Direction) => void) | undefined) {
  const start = useRef<PointerEvent | null>(null);
  const end = () => {
    start.current = null;
  };
  return (
    onMove && {
      onPointerDown(event: PointerEvent) {
        start.current = event;
      },
      onPointerMove(event: PointerEvent) {
        if (start.current?.pointerId !== event.pointerId) return;
        const [dx, dy] = [
          event.clientX - start.current.clientX,
          event.clientY - start.current.clientY,
        ];
        if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
        end();
        if (Math.abs(dx) > Math.abs(dy)) onMove(dx > 0 ? "right" : "left");
        else onMove(dy > 0 ? "down" : "up");
      },
      onPointerUp: end,
      onPointerLeave: end,
    }
  );
}

export interface Arrow {
  direction: Direction;
  grade: Grade;
}

interface BoardProps {
  position: Pick<Position, "board" | "moves" | "motion">;
  arrow?: Arrow;
  onMove?: (direction: Direction) => void;
  /** A message that lies over the tiles. */
  children?: ComponentChildren;
}

export function BoardView({ position, arrow, onMove, children }: BoardProps) {
  const { board, moves } = position;
  const text = boardText(board);
  const shownMoves = useRef(moves);
  // Only a step forward is animated; an undo or a jump shows its board at once.
  const motion = useMemo(() => {
    const isStep = moves === shownMoves.current + 1;
    shownMoves.current = moves;
    return isStep ? position.motion : null;
  }, [text, moves]);
  return (
    <div class={`board ${onMove ? "playable" : ""}`} style={gridStyle(board)} {...useSwipe(onMove)}>
      <div class="cells" role="img" aria-label={`Board: ${text}`} data-board={text}>
        {board.flat().map((_, cell) => (
          <div key={cell} class="cell" />
        ))}
        <Tiles key={text} board={board} motion={motion} />
      </div>
      {arrow && (
        <span class={`board-arrow ${arrow.direction}`} data-grade={arrow.grade}>
          <Icon name={arrow.direction} />
        </span>
      )}
      {children && <div class="board-message">{children}</div>}
    </div>
  );
}
