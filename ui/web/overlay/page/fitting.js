// Makes everything fit. A box that is too full gets smaller type, down to a floor, and then drops its lesser details.
// Nothing is cut off. If that is not enough, the streamer's scale gives way.

const SMALLEST_REM = 0.76; // 18 px at 1080p. The style sheets set no text under 0.95 em, and no rung goes under 0.8
const ZOOM_STEP = 0.85;
const MOST_ZOOM = 4;
// Each is [how terse, size]. Everything inside a box is sized in em, and the style sheets say what terseness leaves out.
const RUNGS = [
  [0, 1],
  [0, 0.9],
  [0, 0.8],
  [1, 1],
  [1, 0.9],
  [1, 0.8],
  [2, 0.8],
  [3, 0.8],
  [4, 0.8],
];
// The big hands shrink further, since the words under them keep their size.
const HAND_RUNGS = [1, 0.8, 0.62, 0.48, 0.36]
  .map((size) => [0, size])
  .concat([
    [1, 0.48],
    [1, 0.3],
    [4, 0.3],
  ]);
const root = document.documentElement;

/** `boxes` are in the order in which they get their room. */
export function fit(page, boxes, scale) {
  const shown = boxes.filter((box) => box.firstChild);
  for (let zoom = Math.min(scale, MOST_ZOOM); ; zoom = Math.max(1, zoom * ZOOM_STEP)) {
    root.style.setProperty("--zoom", zoom);
    if (share(page, shown) || zoom <= 1) return;
  }
}

/** Each box fits its own limit first. Then they give way in turn, until they fit the page together. */
function share(page, boxes) {
  const ladders = boxes.map((box) => new Ladder(box)).filter(({ box }) => box.offsetParent);
  for (const ladder of ladders) while (!ladder.holds() && ladder.descend());
  while (spills(page)) {
    ladders.sort((a, b) => a.descended - b.descended || b.box.offsetHeight - a.box.offsetHeight);
    const gave = ladders.find((ladder) => ladder.descend());
    if (!gave) return false;
    gave.holds();
  }
  return ladders.every(
    (ladder) => ladder.holds() && ladder.terseness < 2 && !ladder.box.querySelector(".broken"),
  );
}

class Ladder {
  #rungs;
  descended = 0;

  constructor(box) {
    this.box = box;
    this.#rungs = [...(box.id === "stage" ? HAND_RUNGS : RUNGS)];
    this.descend();
  }

  /** False at the bottom. */
  descend() {
    if (this.#rungs.length === 0) return false;
    const [terseness, size] = this.#rungs.shift();
    this.terseness = terseness;
    this.size = size;
    this.descended += 1;
    this.box.style.setProperty("--fit", size);
    for (const level of [1, 2, 3, 4]) this.box.classList.toggle(`terse-${level}`, terseness >= level);
    for (const card of this.box.querySelectorAll(".card"))
      card.classList.toggle("slim", terseness > 0 || card.classList.contains("lesser"));
    return true;
  }

  /** A word too long even for the smallest type is broken, and costs no further details. */
  holds() {
    return (squeezeWords(this.box) || (this.terseness > 0 && this.size <= 0.8)) && !spills(this.box);
  }
}

/** Text with a word wider than its place is set smaller, by itself. False if a word had to be broken after all. */
function squeezeWords(box) {
  for (const text of box.querySelectorAll(".squeezed")) {
    text.classList.remove("squeezed", "broken");
    text.style.removeProperty("font-size");
  }
  const tooWide = (text) => text.scrollWidth > text.clientWidth + 1;
  const floorPx = SMALLEST_REM * pixels(root, "fontSize");
  const wide = [...box.querySelectorAll("bdi, .brief .text")].filter(tooWide);
  const sizesPx = wide.map((text) => (0.97 * pixels(text, "fontSize") * text.clientWidth) / text.scrollWidth);
  wide.forEach((text, index) => {
    text.classList.add("squeezed");
    text.style.fontSize = `${Math.max(floorPx, sizesPx[index])}px`;
  });
  const broken = wide.filter(tooWide);
  for (const text of broken) text.classList.add("broken");
  return broken.length === 0;
}

/** By the layout: `scrollHeight` would count whatever is in mid-flight. */
function spills(box) {
  const parts = [...box.children].filter((child) => child.offsetParent);
  const span = (start, size) =>
    Math.max(...parts.map((each) => each[start] + each[size])) -
    Math.min(...parts.map((each) => each[start]));
  const roomPx = box.clientHeight - pixels(box, "paddingTop") - pixels(box, "paddingBottom");
  return (
    span("offsetTop", "offsetHeight") > roomPx + 2 || span("offsetLeft", "offsetWidth") > box.clientWidth + 2
  );
}

function pixels(element, property) {
  return parseFloat(getComputedStyle(element)[property]);
}
