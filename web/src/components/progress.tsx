import type { FileJob } from "../jobs.ts";
import { whole } from "../text.ts";
import { engineState, loadEngine } from "../wasm/engine.ts";
import { Button } from "./controls.tsx";

export function JobProgress({ job, verb }: { job: FileJob<"read" | "review">; verb: string }) {
  const running = job.running.value;
  if (!running) return null;
  const { file, progress } = running;
  const title = `${verb} ${file.name}`;
  return (
    <section class="card job">
      <div>
        <h2>{title}</h2>
        <progress aria-label={title} value={progress && progress.done / progress.total} />
        <p class="faint">
          {progress && `Move ${whole(progress.done)} of ${whole(progress.total)}`}
          {engineState.value.is !== "ready" && "Waiting for the coach to load…"}
        </p>
      </div>
      <Button label="Cancel" onClick={() => job.cancel()} />
    </section>
  );
}

export function EngineProgress() {
  const state = engineState.value;
  if (state.is === "ready") return null;
  if (state.is === "loading") {
    return <progress class="engine-progress" aria-label="Loading the coach" value={state.share} />;
  }
  return (
    <p class="engine-failure" role="alert">
      The coach could not be loaded ({state.reason}). You can still play.
      <Button label="Try again" onClick={loadEngine} />
    </p>
  );
}
