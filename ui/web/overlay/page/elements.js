// Building blocks. Text only ever enters the page as text nodes, so no name can become markup.

export const SIDES = ["first", "second"];

// Steps and floor of `shrinkToFit`, as parts of the full size.
const SHRINK_STEP = 0.08;
const SMALLEST = 0.5;

/** An element. Children that are false, null, undefined or "" are left out. */
export function el(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = [classes].flat().filter(Boolean).join(" ");
  element.append(...present(children));
  return element;
}

/** A user's words, isolated so that right-to-left script cannot reorder what stands beside it. */
export function words(classes, text) {
  return text && el("bdi", classes, text);
}

/** One of the game's own sentences, which runs left to right even when it starts with a name that does not. */
export function sentence(classes, text) {
  return text && Object.assign(words(classes, text), { dir: "ltr" });
}

const drawnFrom = new WeakMap();

/** Redraw only if `data` has changed, so that an animation under way is not begun again. */
export function fill(parent, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(parent) === key) return;
  drawnFrom.set(parent, key);
  parent.replaceChildren(...present([draw()]));
}

/** Everything inside is sized in em, so this shrinks the whole box until it is within its max-height. */
export function shrinkToFit(box) {
  for (let fit = 1; fit >= SMALLEST; fit -= SHRINK_STEP) {
    box.style.setProperty("--fit", fit);
    if (height(box) <= box.clientHeight + 1) return;
  }
}

/** By the layout: `scrollHeight` would count whatever is in mid-flight. */
function height(box) {
  const { paddingTop, paddingBottom } = getComputedStyle(box);
  const tops = [...box.children].map((child) => child.offsetTop);
  const bottoms = [...box.children].map((child) => child.offsetTop + child.offsetHeight);
  return Math.max(...bottoms) - Math.min(...tops) + parseFloat(paddingTop) + parseFloat(paddingBottom);
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}
