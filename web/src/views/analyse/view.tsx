import { useLayoutEffect } from "preact/hooks";
import { AdviceCard, bestArrow } from "../../components/advice.tsx";
import { BoardView } from "../../components/board.tsx";
import {
  Button,
  FileButton,
  KeyHelp,
  LevelChoice,
  SizePicker,
} from "../../components/controls.tsx";
import { Icon } from "../../components/icon.tsx";
import { JobProgress } from "../../components/progress.tsx";
import { useKeys } from "../../keys.ts";
import { complain, inform } from "../../notices.ts";
import { linkTo, navigate, route } from "../../route.ts";
import { boardText, counted, directionOf, sentence, sizeOf } from "../../text.ts";
import { about, known, useAdvice } from "../../wasm/advice.ts";
import type { Board, Reading } from "../../wasm/protocol.ts";
import { startGame } from "../play/actions.ts";
import { draftOf, Editor, resized } from "./editor.tsx";
import { goTo, line, step, tryMove } from "./line.ts";
import { boardOf, closeDraft, draft, edit, openFile, readingJob, screenshot } from "./state.ts";

const EMPTY_DRAFT = resized(draftOf([]), "4x4");

export function AnalyseView() {
  const shown = line.value instanceof Error ? undefined : line.value;
  const editing = draft.value ?? (shown ? undefined : EMPTY_DRAFT);
  const isSettled = !editing || boardOf(editing);
  const hasTiles = shown?.position.board.flat().some((tile) => tile > 0);
  const board = isSettled && hasTiles ? shown?.position.board : undefined;
  const answer = useAdvice(board && about(board));

  useLayoutEffect(() => closeDraft, []);

  const toggleEditor = () => {
    if (board) draft.value = editing ? undefined : draftOf(board);
  };
  const playBest = () => {
    const best = known(answer)?.best;
    if (best) tryMove(best);
  };
  const stepping = { u: () => step(-1), r: () => step(1), b: playBest };
  useKeys(editing ? undefined : tryMove, { e: toggleEditor, ...(!editing && stepping) });

  const at = shown?.position.moves ?? 0;
  return (
    <div class="board-layout">
      <div class="stage">
        {editing && <Editor draft={editing} onChange={edit} />}
        {!editing && shown && (
          <BoardView position={shown.position} arrow={bestArrow(answer)} onMove={tryMove} />
        )}
        {editing ? (
          <div class="toolbar">
            <SizePicker
              size={sizeOf(editing.cells)}
              onChange={(size) => edit(resized(editing, size))}
            />
            <Button
              label="Clear"
              onClick={() => edit(resized(draftOf([]), sizeOf(editing.cells)))}
            />
            <Button label="Done" icon="done" look="primary" isOff={!board} onClick={toggleEditor} />
          </div>
        ) : (
          <div class="toolbar">
            <Button
              label="Start"
              icon="first"
              look="icon-only"
              isOff={!at}
              onClick={() => goTo(0)}
            />
            <Button
              label="Back"
              icon="back"
              look="icon-only"
              shortcut="U"
              isOff={!at}
              onClick={stepping.u}
            />
            <Button
              label="Forward"
              icon="forward"
              look="icon-only"
              shortcut="R"
              isOff={at === shown?.moves.length}
              onClick={stepping.r}
            />
            <Button label="Edit" icon="edit" shortcut="E" onClick={toggleEditor} />
          </div>
        )}
      </div>
      <div class="panel">
        <JobProgress job={readingJob} verb="Reading" />
        {line.value instanceof Error && (
          <Doubt title="This is no board" text={line.value.message} />
        )}
        {editing && <ReadingDoubt reading={editing} />}
        {shown?.doubt && <Doubt title="Check this board" text={shown.doubt} />}
        {board && <AdviceCard answer={answer} onMove={editing ? undefined : tryMove} />}
        {shown?.moves && <TriedMoves moves={shown.moves} at={at} />}
        <Sources board={board} />
        {board && (
          <section class="card" aria-label="Coach">
            <LevelChoice />
          </section>
        )}
        <KeyHelp>
          Try moves with the arrow keys. <kbd>B</kbd> plays the best one, <kbd>U</kbd> goes back,{" "}
          <kbd>R</kbd> goes forward, and <kbd>E</kbd> edits the board.
        </KeyHelp>
      </div>
    </div>
  );
}

const Doubt = ({ title, text }: { title: string; text: string }) => (
  <section class="card remark" data-grade="inaccuracy" role="alert">
    <h2>{title}</h2>
    <p>{sentence(text)}</p>
  </section>
);

function ReadingDoubt({ reading }: { reading: Reading }) {
  const count = reading.cells.flat().filter((tile) => tile === null).length;
  if (count === 0)
    return reading.doubt ? <Doubt title="Check this board" text={reading.doubt} /> : null;
  const text = `${sentence(reading.doubt ?? "")} Choose the tile of each cell that is marked “?”.`;
  return <Doubt title={`${counted(count, "cell")} could not be read`} text={text.trim()} />;
}

function TriedMoves({ moves, at }: { moves: string; at: number }) {
  return (
    <ol class="card tried" aria-label="Moves tried">
      {[...moves].map(directionOf).map(
        (direction, index) =>
          direction && (
            <li key={index}>
              <button
                type="button"
                aria-label={`Move ${index + 1}: ${direction}`}
                aria-current={index + 1 === at}
                onClick={() => goTo(index + 1)}
              >
                <small>{index + 1}</small>
                <Icon name={direction} />
              </button>
            </li>
          ),
      )}
    </ol>
  );
}

async function copyLink(board: Board) {
  const fields = { board: boardText(board) };
  try {
    await navigator.clipboard.writeText(new URL(linkTo(fields), location.href).href);
    inform("The link to this position is copied.");
  } catch {
    complain("The browser does not allow copying. Its address bar has a link to this position.");
  }
}

/** The ways to bring a position here, and to take it elsewhere. */
function Sources({ board }: { board: Board | undefined }) {
  const text = board ? boardText(board) : (route.value.get("board") ?? "");
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    closeDraft();
    navigate({ board: `${new FormData(event.currentTarget).get("board")}` });
  };
  // A field of one line would run a pasted board's rows together.
  const pasteRows = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text").trim();
    if (!pasted?.includes("\n")) return;
    event.preventDefault();
    closeDraft();
    navigate({ board: pasted });
  };
  return (
    <section class="card" aria-label="Position">
      {!board && !screenshot.value && (
        <div>
          <h2>Analyse a position</h2>
          <p class="faint">
            Paste, drop or pick a screenshot of any 2048 game. You can also choose each cell's tile
            on the board, or type the rows.
          </p>
        </div>
      )}
      {screenshot.value && <img class="screenshot" src={screenshot.value} alt="Your screenshot" />}
      <div class="row">
        <FileButton
          label="Open screenshot"
          icon="picture"
          look={board ? undefined : "primary"}
          onFile={openFile}
        />
        {board && <Button label="Copy link" icon="link" onClick={() => copyLink(board)} />}
        {board && <Button label="Play on" icon="start" onClick={() => startGame(board)} />}
      </div>
      <form class="row" onSubmit={submit}>
        <input
          key={text}
          name="board"
          aria-label="The board as text"
          placeholder="2 4 8 16/0 0 2 4/0 0 0 2/0 0 0 0"
          defaultValue={text}
          autocomplete="off"
          spellcheck={false}
          onPaste={pasteRows}
        />
        <button type="submit" class="button">
          Go
        </button>
      </form>
    </section>
  );
}
