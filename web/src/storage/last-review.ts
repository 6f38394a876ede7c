// The last review, which may have taken minutes. It is too large for localStorage.

import { createStore, get, set } from "idb-keyval";
import type { Review } from "../wasm/protocol.ts";
import { reportFailure } from "./store.ts";

export interface ReviewOfFile extends Review {
  file: File;
}

const KEY = "last";
const reviews = () => createStore("pilot2048", "reviews");

export async function loadReview() {
  try {
    const stored = await get<{ engine: string; review: ReviewOfFile }>(KEY, reviews());
    // Another version of the engine may grade or present it otherwise.
    return stored?.engine === ENGINE_MODULE.name ? stored.review : undefined;
  } catch (error) {
    reportFailure(error);
    return undefined;
  }
}

export async function storeReview(review: ReviewOfFile) {
  try {
    await set(KEY, { engine: ENGINE_MODULE.name, review }, reviews());
  } catch (error) {
    reportFailure(error);
  }
}
