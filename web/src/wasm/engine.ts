// The large module, which holds the weights and runs in workers.

import { signal } from "@preact/signals";
import { storeForOffline } from "../offline.ts";
import { download } from "./download.ts";
import type { EngineCalls, Message, Progress } from "./protocol.ts";
import type { Request } from "./worker.ts";

export const engineState = signal<
  { is: "loading"; share: number } | { is: "ready" } | { is: "failed"; reason: string }
>({ is: "loading", share: 0 });

let onCompiled: (module: WebAssembly.Module) => void;
/** A failed download leaves this pending, so that calls go ahead after another try. */
const compiled = new Promise<WebAssembly.Module>((resolve) => {
  onCompiled = resolve;
});

export async function loadEngine() {
  const show = (share: number) => {
    engineState.value = { is: "loading", share };
  };
  try {
    show(0);
    onCompiled(await download(ENGINE_MODULE, show));
    engineState.value = { is: "ready" };
    storeForOffline();
  } catch (error) {
    engineState.value = { is: "failed", reason: (error as Error).message };
  }
}

interface CallOptions {
  input?: Request["input"];
  /** If it is aborted before the call's turn, the call is dropped. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** One worker. Calls wait their turn. */
export class Engine {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #closed: AbortSignal | undefined;

  /** When `closed` is aborted, the worker ends at once, which also frees its memory. */
  constructor(closed?: AbortSignal) {
    this.#closed = closed;
    closed?.addEventListener("abort", () => this.#worker?.terminate());
  }

  call<Name extends keyof EngineCalls>(
    name: Name,
    args: EngineCalls[Name][0],
    options: CallOptions = {},
  ) {
    const answer = this.#queue.then(async () => {
      const module = await compiled;
      this.#closed?.throwIfAborted();
      options.signal?.throwIfAborted();
      return this.#send({ module, name, args, input: options.input }, options);
    });
    this.#queue = answer.catch(() => {});
    return answer as Promise<EngineCalls[Name][1]>;
  }

  #send(request: Request, { onProgress }: CallOptions) {
    this.#worker ??= new Worker(WORKER_SCRIPT.name);
    const worker = this.#worker;
    const settled = new AbortController();
    const answer = new Promise((resolve, reject) => {
      this.#closed?.addEventListener("abort", () => reject(this.#closed?.reason), {
        signal: settled.signal,
      });
      worker.onmessage = ({ data }: MessageEvent<string>) => {
        const message: Message = JSON.parse(data);
        if ("progress" in message) onProgress?.(message.progress);
        else if ("error" in message) reject(new Error(message.error));
        else resolve(message.answer);
      };
      worker.onerror = () => {
        this.#worker = undefined;
        reject(new Error("the engine could not start; reload the page"));
      };
      worker.postMessage(request, request.input instanceof ImageBitmap ? [request.input] : []);
    });
    return answer.finally(() => settled.abort());
  }
}

/** For advice and moves, which take a second at most. */
export const sharedEngine = new Engine();
