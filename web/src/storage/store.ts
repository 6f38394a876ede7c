// Versioned values in localStorage, one to a key, so that two tabs never overwrite each other's.

import * as v from "valibot";
import { complain } from "../notices.ts";

export const VERSION = 1;
const PREFIX = "pilot2048.";

/** Keys whose values could not be read. They are left as they are. */
const unreadable = new Set<string>();
const reported = new Set<string>();

function reportOnce(text: string) {
  if (!reported.has(text)) complain(text);
  reported.add(text);
}

export function reportFailure(error: unknown) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  reportOnce(
    `This browser's storage is ${isFull ? "full" : "blocked"}, so changes will be lost when you ` +
      "leave the page. You can play on, and export your games under My games.",
  );
}

function withStorage<Result>(use: (storage: Storage) => Result) {
  try {
    return use(localStorage);
  } catch (error) {
    reportFailure(error);
    return undefined;
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function load<Value>(key: string, schema: v.GenericSchema<unknown, Value>) {
  const text = withStorage((storage) => storage.getItem(PREFIX + key));
  if (!text) return undefined;
  const stored = v.object({ version: v.literal(VERSION), value: schema });
  const parsed = v.safeParse(stored, parseJson(text));
  if (parsed.success) return parsed.output.value;
  unreadable.add(key);
  reportOnce("Some stored data is damaged or from a newer version. It is kept, but not used.");
  return undefined;
}

export function store(key: string, value: unknown) {
  if (unreadable.has(key)) return;
  const text = JSON.stringify({ version: VERSION, value });
  withStorage((storage) => storage.setItem(PREFIX + key, text));
}

export const erase = (key: string) => withStorage((storage) => storage.removeItem(PREFIX + key));

/** Calls `listener` with each key that starts with `start`: now, and whenever another tab changes it. */
export function subscribe(start: string, listener: (key: string, isErased: boolean) => void) {
  const tell = (key: string | null, isErased = false) => {
    if (key?.startsWith(PREFIX + start)) listener(key.slice(PREFIX.length), isErased);
  };
  const tellAll = () => {
    for (const key of withStorage(Object.keys) ?? []) tell(key);
  };
  window.addEventListener("storage", (event) => tell(event.key, event.newValue === null));
  // A page that Back restores has missed the events.
  window.addEventListener("pageshow", (event) => event.persisted && tellAll());
  tellAll();
}
