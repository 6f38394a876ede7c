import { useEffect, useMemo, useState } from "preact/hooks";
import { AdviceCard, bestArrow, GradeBadge } from "../../components/advice.tsx";
import { BoardView } from "../../components/board.tsx";
import { Button, KeyHelp } from "../../components/controls.tsx";
import { useKeys } from "../../keys.ts";
import { linkTo, navigate, route } from "../../route.ts";
import { capitalised, letterOf, sentence } from "../../text.ts";
import { adviceOn, known, useAdvice } from "../../wasm/advice.ts";
import type { Direction, Grade, Level, MoveAdvice } from "../../wasm/protocol.ts";
import { rules } from "../../wasm/rules.ts";
import { startGame } from "../play/actions.ts";
import { GameChooser } from "../review/chooser.tsx";
import { review, reviewJob } from "../review/state.ts";
import { Reviewing } from "../review/view.tsx";
import { type Exercise, exercises, markSolved, solved } from "./state.ts";

export function PractiseView() {
  if (reviewJob.running.value) return <Reviewing />;
  const wanted = Number(route.value.get("practise"));
  const exercise = exercises.value.find(({ number }) => number === wanted) ?? exercises.value[0];
  if (review.value && exercise) {
    return <Practising key={exercise.number} exercise={exercise} level={review.value.level} />;
  }
  const about = review.value
    ? `${review.value.file.name} has no mistake to practise. Try another game.`
    : "Choose a game. The coach finds its mistakes, and you retry each until you find the right move.";
  return <GameChooser title="Practise your mistakes" about={about} />;
}

const isRight = (move: MoveAdvice | undefined) => move?.grade === "best" || move?.grade === "good";

function Practising({ exercise, level }: { exercise: Exercise; level: Level }) {
  const start = useMemo(() => rules("parse", { text: exercise.board }).board, [exercise]);
  const answer = useAdvice({ board: start, level, target: exercise.target, onlyGrades: false });
  const [tried, setTried] = useState<Direction>();
  const [isRevealed, setRevealed] = useState(false);
  const move = adviceOn(known(answer), tried);
  const isSolved = isRight(move);
  const moves = isSolved && tried ? letterOf(tried) : "";
  const position = useMemo(() => rules("replay", { start, seed: 0, moves }), [start, moves]);
  useEffect(() => {
    if (isSolved) markSolved(exercise);
  }, [isSolved]);

  const attempt = (direction: Direction) => {
    if (!isSolved && position.legal.includes(direction)) setTried(direction);
  };
  const all = exercises.value;
  const index = all.indexOf(exercise);
  const following = [...all.slice(index + 1), ...all.slice(0, index)];
  const next = following.find(({ number }) => !solved.value.has(number));
  const goOn = () => next && navigate({ practise: next.number ?? "" });
  useKeys(attempt, { n: goOn, h: () => setRevealed(true) });

  const triedArrow = move?.grade ? { direction: move.direction, grade: move.grade } : undefined;
  return (
    <div class="board-layout">
      <div class="stage">
        <BoardView
          position={position}
          arrow={isRevealed && !isSolved ? bestArrow(answer) : triedArrow}
          onMove={attempt}
        />
        <div class="toolbar">
          <Button
            label="Answer"
            icon="hint"
            shortcut="H"
            isOff={isSolved || isRevealed}
            onClick={() => setRevealed(true)}
          />
          <Button label="Play on" icon="start" onClick={() => startGame(position.board)} />
          <Button
            label="Next"
            icon="forward"
            shortcut="N"
            look={isSolved ? "primary" : undefined}
            isOff={!next}
            onClick={goOn}
          />
        </div>
      </div>
      <div class="panel">
        <section class="card remark" data-grade={move?.grade} aria-live="polite">
          {move ? <Feedback move={move} /> : <Task exercise={exercise} isChecking={!!tried} />}
          {isSolved && !next && <p>You have put right every mistake of this game.</p>}
        </section>
        {(isSolved || isRevealed || answer instanceof Error) && <AdviceCard answer={answer} />}
        <ExerciseList current={exercise} />
        <KeyHelp>
          Answer with the arrow keys. <kbd>H</kbd> shows the answer, and <kbd>N</kbd> goes to the
          next mistake.
        </KeyHelp>
      </div>
    </div>
  );
}

const Task = ({ exercise, isChecking }: { exercise: Exercise; isChecking: boolean }) => (
  <>
    <h2>{isChecking ? "Checking your move…" : "Find a better move"}</h2>
    <p>
      At move {exercise.number} you played {exercise.played}.{" "}
      {exercise.grade && <GradeBadge grade={exercise.grade as Grade} />}
    </p>
  </>
);

/** The reason against a move names the best one, so it waits until the answer is shown. */
const Feedback = ({ move }: { move: MoveAdvice }) =>
  isRight(move) ? (
    <>
      <h2>Well done</h2>
      <p>{sentence(move.verdict ?? "")}</p>
    </>
  ) : (
    <>
      <h2>Try again</h2>
      <p>
        {capitalised(move.direction)}: {move.chance}.{" "}
        {move.grade && <GradeBadge grade={move.grade} />}
      </p>
    </>
  );

function ExerciseList({ current }: { current: Exercise }) {
  return (
    <nav class="card" aria-label="Mistakes">
      <h2>
        {solved.value.size} of {exercises.value.length} solved
      </h2>
      <ol class="exercises">
        {exercises.value.map(({ number, grade }) => (
          <li key={number}>
            <a
              href={linkTo({ practise: number ?? "" })}
              aria-current={number === current.number}
              data-grade={solved.value.has(number) ? "best" : grade}
            >
              {solved.value.has(number) && "✓ "}Move {number}
            </a>
          </li>
        ))}
      </ol>
    </nav>
  );
}
