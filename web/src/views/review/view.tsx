import { useLayoutEffect, useRef } from "preact/hooks";
import { mountReview } from "../../../../src/pages/review/view.js";
import "../../../../src/pages/review/view.css";
import { Button, FileButton, LevelChoice } from "../../components/controls.tsx";
import { JobProgress } from "../../components/progress.tsx";
import { amendRoute, navigate, route } from "../../route.ts";
import type { ReviewOfFile } from "../../storage/last-review.ts";
import { practiseMove } from "../practise/state.ts";
import { GameChooser } from "./chooser.tsx";
import { review, reviewFile, reviewJob } from "./state.ts";

export function ReviewView() {
  if (reviewJob.running.value) return <Reviewing />;
  if (review.value) return <Reviewed review={review.value} />;
  return (
    <GameChooser
      title="Review a game"
      about="See a grade for each move, the reasons behind your mistakes, and where the game was lost."
    />
  );
}

export const Reviewing = () => (
  <div class="narrow-layout">
    <JobProgress job={reviewJob} verb="Reviewing" />
  </div>
);

function moveInRoute() {
  const text = route.value.get("review");
  return text === "end" ? text : Number(text) || undefined;
}

function Reviewed({ review }: { review: ReviewOfFile }) {
  const { data, file, game, games } = review;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    const mounted = mountReview(element.current, data, {
      move: moveInRoute(),
      onMove: (move, isJump) => (isJump ? navigate : amendRoute)({ review: move }),
      onAnalyse: ({ board }) => navigate({ board }),
      onPractise: practiseMove,
    });
    const followRoute = () => {
      const move = moveInRoute();
      if (move) mounted.show(move);
    };
    addEventListener("hashchange", followRoute);
    return () => {
      removeEventListener("hashchange", followRoute);
      mounted.destroy();
    };
  }, [data]);
  return (
    <div class="wide-layout">
      <div ref={element} />
      <section class="card review-options" aria-label="Review options">
        <div class="row">
          <Button
            label="Practise the mistakes"
            icon="practise"
            look="primary"
            onClick={() => navigate({ practise: "" })}
          />
          <FileButton label="Open another game" icon="upload" onFile={reviewFile} />
          {games > 1 && (
            <select
              aria-label="Game"
              value={game}
              onChange={(event) => reviewFile(file, Number(event.currentTarget.value))}
            >
              {Array.from({ length: games }, (_, before) => (
                <option key={before} value={before + 1}>
                  Game {before + 1} of {games}
                </option>
              ))}
            </select>
          )}
        </div>
        <LevelChoice onChange={() => reviewFile(file, game)} />
      </section>
    </div>
  );
}
