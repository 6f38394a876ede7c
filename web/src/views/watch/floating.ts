// A small window that stays above the game, in the browsers that offer one.

import { type ComponentChild, render } from "preact";

declare const documentPictureInPicture: {
  requestWindow(size: { width: number; height: number }): Promise<Window>;
};

const SIZE = { width: 400, height: 380 };

export const canFloat = "documentPictureInPicture" in window;

/** Shows `content` there until `closed` is aborted. */
export async function float(content: ComponentChild, closed: AbortSignal) {
  const floating = await documentPictureInPicture.requestWindow(SIZE);
  const { head, body, documentElement } = floating.document;
  for (const { href } of document.styleSheets) {
    head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }
  Object.assign(documentElement.dataset, document.documentElement.dataset);
  body.className = "floating";
  render(content, body);
  floating.addEventListener("pagehide", () => render(null, body));
  closed.addEventListener("abort", () => floating.close());
}
