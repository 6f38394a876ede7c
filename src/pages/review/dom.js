// Elements are built, and never parsed from text, so a file's name stays text.

const SVG_TAGS = ["svg", "g", "path", "line", "rect", "circle", "text"];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes, ...children) {
  const space = SVG_TAGS.includes(tag) ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  const element = /** @type {HTMLElement} */ (document.createElementNS(space, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {Record<string, string | number>} attributes
 * @param {() => void} press
 * @param {(Node | string)[]} children
 */
export function button(attributes, press, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", press);
  return element;
}

/** @param {import("./data.js").Kind} kind */
export const badge = (kind, more = "") =>
  make("span", { class: "review-badge", "data-kind": kind.name }, `${kind.sign} ${kind.label}${more}`);
