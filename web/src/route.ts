// The part of the address after `#` says what is shown, so that Back, reload and links work.

import { computed, effect, signal } from "@preact/signals";

const VIEWS = ["play", "analyse", "review", "practise", "watch", "games"] as const;
export type View = (typeof VIEWS)[number];
type Fields = Record<string, string | number>;

const hash = signal(location.hash);

export const route = computed(() => new URLSearchParams(hash.value.slice(1)));
export const view = computed<View>(() =>
  route.value.has("board") ? "analyse" : (VIEWS.find((name) => route.value.has(name)) ?? "play"),
);

addEventListener("hashchange", () => {
  hash.value = location.hash;
});

export function linkTo(fields: Fields) {
  const field = ([name, value]: [string, string | number]) =>
    value === "" ? name : `${name}=${encodeURIComponent(value)}`;
  return `#${Object.entries(fields).map(field).join("&")}`;
}

function go(fields: Fields, method: "pushState" | "replaceState") {
  hash.value = linkTo(fields);
  try {
    history[method](null, "", hash.value);
  } catch {
    // Browsers refuse this when a held key causes it too often. The next change mends the address.
  }
}

/** Goes to a place that Back can leave again. */
export const navigate = (fields: Fields) => go(fields, "pushState");

/** Changes the address without a new entry in the history. */
export const amendRoute = (fields: Fields) => go(fields, "replaceState");

const lastPlaces = new Map<View, string>();
effect(() => void lastPlaces.set(view.value, hash.value));

/** The menu leads back to where the person left a view, and from within a view to its start. */
export const linkToView = (name: View) =>
  (name !== view.value && lastPlaces.get(name)) || `#${name}`;
