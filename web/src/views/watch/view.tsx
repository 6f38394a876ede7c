import { useEffect } from "preact/hooks";
import { AdviceCard, bestArrow } from "../../components/advice.tsx";
import { BoardView } from "../../components/board.tsx";
import { Button, LevelChoice } from "../../components/controls.tsx";
import { capitalised, sentence } from "../../text.ts";
import { about, adviceOn, gradesOn, known, useAdvice } from "../../wasm/advice.ts";
import type { Board } from "../../wasm/protocol.ts";
import { reviewFile } from "../review/state.ts";
import { canFloat, float } from "./floating.ts";
import { canShare, notice, seen, sharing, startSharing, watchedFile } from "./state.ts";

export function WatchView() {
  if (seen.value) return <Watching board={seen.value.board} />;
  return (
    <div class="narrow-layout">
      <section class="card welcome">
        <h1>Be coached on a game elsewhere</h1>
        {canShare ? (
          <>
            <p>
              Share the tab or window that shows your game, and play there as usual. The coach reads
              the board, grades each move, and advises on the next.
            </p>
            <ShareButton />
            <p class="faint" aria-live="polite">
              {sharing.value
                ? sentence(notice.value ?? "Looking for the board")
                : "The picture is read on this device, and is neither stored nor sent."}
            </p>
          </>
        ) : (
          <p>
            This browser cannot share a tab or window; most phones cannot. Take a screenshot of your
            game, and open it under <a href="#analyse">Analyse</a>.
          </p>
        )}
      </section>
    </div>
  );
}

const ShareButton = () =>
  sharing.value ? (
    <Button label="Stop sharing" icon="close" onClick={() => sharing.value?.abort()} />
  ) : (
    <Button label="Share a tab or window" icon="watch" look="primary" onClick={startSharing} />
  );

function Watching({ board }: { board: Board }) {
  const answer = useAdvice(about(board));
  const best = known(answer)?.best;
  const session = sharing.value;
  // The title still shows while the game's tab is in front.
  useEffect(() => {
    if (!best) return;
    const { title } = document;
    document.title = `${capitalised(best)} · ${title}`;
    return () => {
      document.title = title;
    };
  }, [best]);
  return (
    <div class="board-layout">
      <div class="stage">
        <BoardView position={{ board, moves: 0, motion: null }} arrow={bestArrow(answer)} />
        <div class="toolbar">
          <ShareButton />
          {canFloat && session && (
            <Button
              label="Keep on top"
              icon="float"
              onClick={() => float(<Commentary />, session.signal)}
            />
          )}
          <Button label="Review" icon="review" onClick={() => reviewFile(watchedFile())} />
        </div>
      </div>
      <div class="panel">
        <Commentary />
        <section class="card" aria-label="Coach">
          <LevelChoice />
        </section>
      </div>
    </div>
  );
}

/** The advice on the board in view, and the grade of the move that led to it. */
function Commentary() {
  const { board, lastMove } = seen.value ?? {};
  const answer = useAdvice(board && about(board));
  const before = useAdvice(lastMove ? gradesOn(lastMove.board) : undefined);
  const move = adviceOn(known(before), lastMove?.played);
  return (
    <>
      {notice.value && (
        <output class="card remark" data-grade="inaccuracy">
          {sentence(notice.value)}
        </output>
      )}
      <AdviceCard answer={answer} />
      {move?.verdict && (
        <section class="card remark" data-grade={move.grade} aria-label="Your last move">
          <p>Your move: {move.verdict}.</p>
          {move.reason && <p>{sentence(move.reason)}</p>}
        </section>
      )}
    </>
  );
}
