/**
 * Scrolls to one of the elements of this frame that may hold a board, through any inner scrollers.
 * @param {number} rank 0 for the likeliest.
 * @returns {"none" | "same" | "moved"} Whether there is one, and whether the view may have changed.
 */
export default function (rank) {
  const LEAST_SIDE = 240;
  const MOST_ELONGATION = 1.3;
  const MOST_OF_A_KIND = 3;

  /** @type {(root: Document | ShadowRoot) => Element[]} */
  const within = (root) =>
    [...root.querySelectorAll("*")].flatMap((element) =>
      element.shadowRoot ? [element, ...within(element.shadowRoot)] : element,
    );
  const large = within(document)
    .map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const side = Math.min(width, height);
      return { element, x, y, side, elongation: Math.max(width, height) / side };
    })
    .filter(({ element, side }) => side >= LEAST_SIDE && !element.matches("img, video, html, body"))
    .sort((one, other) => one.elongation - other.elongation);
  // A frame may load only once it is in view.
  const opaque = large.filter(({ element }) => element.matches("canvas, iframe"));
  const squares = large.filter(
    ({ element, elongation }) => elongation <= MOST_ELONGATION && element.childElementCount > 0,
  );
  // A board is mostly several layers in one place.
  const apart = squares
    .slice(0, 100)
    .filter((one, at, all) =>
      all.slice(0, at).every(({ x, y }) => Math.hypot(x - one.x, y - one.y) > LEAST_SIDE / 2),
    );

  const chosen = [apart, opaque].flatMap((kind) => kind.slice(0, MOST_OF_A_KIND))[rank];
  if (!chosen) return "none";
  const { element, x, y } = chosen;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const now = element.getBoundingClientRect();
  return window === top && now.x === x && now.y === y ? "same" : "moved";
}
