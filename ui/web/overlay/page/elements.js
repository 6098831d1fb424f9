// Building blocks. Text only ever enters the page as text nodes, so no name can become markup.

export const SIDES = ["first", "second"];

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;
let isolated = null; // finds the names that would reorder the words around them

/** An element. Children that are false, null, undefined or "" are left out. */
export function el(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = [classes].flat().filter(Boolean).join(" ");
  element.append(...present(children));
  return element;
}

export function knowNames(names) {
  const patterns = names
    .filter((name) => name.match(RIGHT_TO_LEFT))
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  isolated = patterns.length > 0 && new RegExp(`(${patterns.join("|")})`);
}

/** A user's name or label, isolated so that right-to-left script cannot reorder what stands beside it. */
export function words(classes, text) {
  return text && el("bdi", classes, text);
}

/** One of the game's own sentences. It runs left to right, and so do the names in it, whatever their script. */
export function sentence(classes, text) {
  const parts = split(text).map((part, index) => (index % 2 ? words("", part) : part));
  return text && Object.assign(el("bdi", classes, parts), { dir: "ltr" });
}

/** A user's sentences. They run the way of most of their letters, not counting names. */
export function prose(classes, text) {
  const rest = split(text)
    .filter((_, index) => index % 2 === 0)
    .join("");
  const backwards = 2 * (rest.match(RIGHT_TO_LEFT) ?? []).length > (rest.match(/\p{L}/gu) ?? []).length;
  return backwards ? Object.assign(words(classes, text), { dir: "rtl" }) : sentence(classes, text);
}

/** Every second part is a name. */
function split(text) {
  return isolated && text ? text.split(isolated) : [text];
}

const drawnFrom = new WeakMap();

/** Redraw only if `data` has changed, so that an animation under way is not begun again. */
export function fill(parent, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(parent) === key) return;
  drawnFrom.set(parent, key);
  parent.replaceChildren(...present([draw()]));
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}
