import { capitalised, sentence } from "../text.ts";
import { adviceOn, known } from "../wasm/advice.ts";
import { engineState } from "../wasm/engine.ts";
import { type Advice, DIRECTIONS, type Direction, type Grade } from "../wasm/protocol.ts";
import type { Arrow } from "./board.tsx";
import { Icon } from "./icon.tsx";

type Answer = Advice | Error | undefined;

/** As in a review, so that colour is never the only clue. */
const SIGNS = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

export const GradeBadge = ({ grade }: { grade: Grade }) => (
  <span class="badge" data-grade={grade} title={grade}>
    {SIGNS[grade]} <span class="grade-name">{grade}</span>
  </span>
);

export function bestArrow(answer: Answer): Arrow | undefined {
  const direction = known(answer)?.best;
  return direction ? { direction, grade: "best" } : undefined;
}

function caption({ moves, target, level }: Advice) {
  if (moves.every((move) => move.odds === null)) return "";
  return `Chance of ${target} at ${level} level`;
}

function Headline({ answer }: { answer: Answer }) {
  if (answer instanceof Error) return <h2>{sentence(answer.message)}</h2>;
  if (!answer) {
    const isReady = engineState.value.is === "ready";
    return <h2 class="waiting">{isReady ? "Thinking…" : "Waiting for the coach to load…"}</h2>;
  }
  if (!answer.best) return <h2>No move is left</h2>;
  return (
    <>
      <span class="best-icon">
        <Icon name={answer.best} />
      </span>
      <div>
        <h2 data-best={answer.best}>Best move: {answer.best}</h2>
        <p class="faint">{caption(answer)}</p>
      </div>
      <strong>{adviceOn(answer, answer.best)?.percent}</strong>
    </>
  );
}

interface AdviceProps {
  answer: Answer;
  onMove?: (direction: Direction) => void;
}

function MoveRow({ answer, direction, onMove }: AdviceProps & { direction: Direction }) {
  const move = adviceOn(known(answer), direction);
  const isSlip = move?.grade && move.grade !== "best" && move.grade !== "good";
  // The row's own odds do not explain a grade that a later tile gave.
  const later = isSlip && move.gradedTarget !== known(answer)?.target ? `${move.chance}.` : "";
  const why = capitalised(`${later} ${move?.reason ?? ""}`.trim());
  const isIllegal = move?.isLegal === false;
  return (
    <li data-move={direction} data-grade={move?.grade} class={isIllegal ? "illegal" : ""}>
      <button type="button" disabled={!onMove || isIllegal} onClick={() => onMove?.(direction)}>
        <Icon name={direction} />
        <span class="move-name">{capitalised(direction)}</span>
        <span class="bar" hidden={move?.odds === null} style={{ "--share": move?.odds ?? 0 }} />
        <span class="percent">{isIllegal ? "illegal" : move?.percent}</span>
        <span class="move-grade">{move?.grade && <GradeBadge grade={move.grade} />}</span>
      </button>
      {why && <p class="reason">{why}</p>}
    </li>
  );
}

function EngineOdds({ advice }: { advice: Advice | undefined }) {
  const moves = advice?.moves.filter((move) => move.enginePercent) ?? [];
  if (moves.length === 0 || advice?.level === "engine") return null;
  const odds = moves.map((move) => `${move.direction} ${move.enginePercent}`);
  return <p class="faint note">If the engine plays on: {odds.join(", ")}.</p>;
}

/** The best move, each move's odds, and the reasons against the bad ones. */
export function AdviceCard({ answer, onMove }: AdviceProps) {
  const note = known(answer)?.note;
  return (
    <section class="card advice" aria-label="Advice" aria-busy={!answer}>
      <div class="headline" aria-live="polite">
        <Headline answer={answer} />
      </div>
      <ul class="moves">
        {DIRECTIONS.map((direction) => (
          <MoveRow key={direction} answer={answer} direction={direction} onMove={onMove} />
        ))}
      </ul>
      <EngineOdds advice={known(answer)} />
      {note && <p class="faint note">{note}</p>}
    </section>
  );
}
