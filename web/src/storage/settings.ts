import { signal } from "@preact/signals";
import * as v from "valibot";
import { LEVELS } from "../wasm/protocol.ts";
import { load, store, subscribe } from "./store.ts";

const KEY = "settings";

export const SettingsSchema = v.object({
  theme: v.optional(v.picklist(["system", "light", "dark"]), "system"),
  /** Null lets the coach choose from the board or the game. */
  level: v.optional(v.nullable(v.picklist(LEVELS)), null),
  warning: v.optional(v.picklist(["never", "blunder", "mistake"]), "blunder"),
  pace: v.optional(v.picklist(["slow", "normal", "fast"]), "normal"),
});
export type Settings = v.InferOutput<typeof SettingsSchema>;

export const settings = signal(v.parse(SettingsSchema, {}));

export function loadSettings() {
  subscribe(KEY, () => {
    settings.value = load(KEY, SettingsSchema) ?? settings.value;
  });
}

export function changeSettings(change: Partial<Settings>) {
  settings.value = { ...settings.value, ...change };
  store(KEY, settings.value);
}
