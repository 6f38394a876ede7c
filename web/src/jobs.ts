// Long work, each piece in a worker of its own, so that it can be cancelled at any moment.

import { signal } from "@preact/signals";
import { isReadable } from "./files.ts";
import { complain } from "./notices.ts";
import { sentence } from "./text.ts";
import { Engine } from "./wasm/engine.ts";
import type { EngineCalls, Progress } from "./wasm/protocol.ts";

/** One kind of work on a file. A new start cancels the one before. */
export class FileJob<Name extends "read" | "review"> {
  readonly running = signal<{ file: File; progress?: Progress } | undefined>(undefined);
  readonly #name: Name;
  #controller = new AbortController();

  constructor(name: Name) {
    this.#name = name;
  }

  cancel() {
    this.#controller.abort();
    this.running.value = undefined;
  }

  /** The answer, or undefined if the work was cancelled or the person has been told of a failure. */
  async start(file: File, args: EngineCalls[Name][0]) {
    if (!isReadable(file)) return undefined;
    this.cancel();
    this.#controller = new AbortController();
    const cancelled = this.#controller.signal;
    const onProgress = (progress: Progress) => {
      this.running.value = { file, progress };
    };
    this.running.value = { file };
    try {
      return await new Engine(cancelled).call(this.#name, args, { input: file, onProgress });
    } catch (error) {
      if (!cancelled.aborted) {
        complain(`Cannot open ${file.name}. ${sentence((error as Error).message)}`);
      }
      return undefined;
    } finally {
      if (!cancelled.aborted) this.cancel();
    }
  }
}
