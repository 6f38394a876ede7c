import { useEffect, useState } from "preact/hooks";
import { settings } from "../storage/settings.ts";
import { sharedEngine } from "./engine.ts";
import type { Advice, Board, Direction, Question } from "./protocol.ts";

/** Enough to step back through a line without waiting. */
const REMEMBERED = 200;
const answers = new Map<string, Advice>();
/** Each question waits for the last, whose answer may be its own too. */
let last: Promise<unknown> = Promise.resolve();

/** The question about `board` at the level that the person chose. */
export const about = (board: Board): Question => ({
  board,
  level: settings.value.level,
  target: null,
  onlyGrades: false,
});

export const gradesOn = (board: Board): Question => ({ ...about(board), onlyGrades: true });

export function advise(question: Question, signal?: AbortSignal) {
  const key = JSON.stringify(question);
  const answer = last.then(async () => {
    const advice = answers.get(key) ?? (await sharedEngine.call("advise", question, { signal }));
    answers.set(key, advice);
    const [oldest] = answers.keys();
    if (answers.size > REMEMBERED && oldest) answers.delete(oldest);
    return advice;
  });
  last = answer.catch(() => {});
  return answer;
}

/** The answer to `question`, or undefined until it is known. It is never an earlier board's. */
export function useAdvice(question: Question | undefined): Advice | Error | undefined {
  const key = JSON.stringify(question);
  const [answered, setAnswered] = useState<{ key: string; result: Advice | Error }>();
  useEffect(() => {
    if (!question) return;
    const wanted = new AbortController();
    const show = (result: Advice | Error) => wanted.signal.aborted || setAnswered({ key, result });
    advise(question, wanted.signal).then(show, show);
    return () => wanted.abort();
  }, [key]);
  return question && (answers.get(key) ?? (answered?.key === key ? answered.result : undefined));
}

export const known = (advice: Advice | Error | undefined) =>
  advice instanceof Error ? undefined : advice;

export const adviceOn = (advice: Advice | undefined, direction: Direction | null | undefined) =>
  advice?.moves.find((move) => move.direction === direction);
