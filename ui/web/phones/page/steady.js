// Nothing moves under a thumb.
//
// While a page is redrawn, the control nearest the thumb is held where it is: by scrolling or, where that
// cannot, by slack above or below. Nothing that can be tapped shrinks, so its neighbours stay put too. If a
// control still takes another's place, a tap that was already on its way is known for what it is.

const ON_ITS_WAY_MS = 450; // about the time from deciding on a tap to making it
const main = document.getElementById("main");

let touched = null;
let slack = { above: 0, below: 0 };
let heights = new WeakMap();
let earlier = []; // what was where, before each recent change

addEventListener("pointerdown", ({ target }) => {
  touched = target.closest?.("main button") ?? touched;
});

function inSight(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  const [from, to] = ["top", "bottom"].map((id) => document.getElementById(id).getBoundingClientRect());
  return height > 0 && bottom > Math.max(0, from.bottom) && top < Math.min(innerHeight, to.top);
}

/** Calls `redraw`. It gives whether a control that was in sight is still there, and was held. */
export function holdStill(redraw) {
  const controls = [...main.querySelectorAll("button, input")].filter(inSight);
  // Holding an extension's button, which is always there, would push every result out of sight.
  const own = controls.filter((each) => !each.closest("#extensions"));
  const anchors = (own.includes(touched) ? [touched, ...own] : own).map((each) => [
    each,
    each.getBoundingClientRect().top,
  ]);
  const fixed = document.querySelectorAll("#top button, #bottom button");
  const places = [...controls, ...fixed].map((each) => [each, each.getBoundingClientRect()]);
  earlier = [...earlier.filter(isRecent), { atMs: performance.now(), places }];
  const scrolled = scrollY;
  redraw();
  keepHeights();
  const [anchor, was] = anchors.find(([each]) => each.isConnected && each.offsetParent) ?? [];
  if (anchor) bringBack(anchor, was);
  else if (scrollY !== scrolled) scrollTo(0, scrolled);
  return Boolean(anchor);
}

function bringBack(anchor, was) {
  const wanted = () => scrollY + anchor.getBoundingClientRect().top - was;
  setSlack({ above: Math.max(0, slack.above - wanted()) });
  const to = wanted();
  if (Math.abs(to - scrollY) < 0.5) return;
  for (let tries = 0; tries < 3; tries++) {
    scrollTo(0, to);
    if (to - scrollY < 1) return;
    setSlack({ below: slack.below + to - scrollY + tries * innerHeight }); // a short page has room to fill first
  }
}

function keepHeights() {
  const all = [...main.querySelectorAll(".choice, .note, .latest, .pinned")];
  for (const each of all) if (heights.has(each)) each.style.minHeight = `${heights.get(each)}px`;
  for (const each of all) if (each.offsetParent) heights.set(each, each.getBoundingClientRect().height);
}

function setSlack(changes) {
  slack = { ...slack, ...changes };
  for (const [side, px] of Object.entries(slack)) main.style.setProperty(`--${side}`, `${px}px`);
}

/** The page starts afresh. If its user asked for that, they are looking, and their next tap is meant. */
export function letGo(top, asked) {
  setSlack({ above: 0, below: 0 });
  for (const each of main.querySelectorAll("[style]")) each.style.minHeight = "";
  heights = new WeakMap();
  keepHeights();
  scrollTo(0, top);
  if (asked) earlier = [];
}

/** How far the page is scrolled, as it would be with no slack. */
export const scrolledTo = () => scrollY - slack.above;

function isRecent({ atMs }) {
  return performance.now() - atMs < ON_ITS_WAY_MS;
}

/** Whether another control was at that point a moment ago. */
export function wasAnothers(button, x, y) {
  const covers = ([, { left, right, top, bottom }]) => left <= x && x <= right && top <= y && y <= bottom;
  return earlier.filter(isRecent).some(({ places }) => (places.findLast(covers)?.[0] ?? button) !== button);
}

addEventListener("resize", () => {
  heights = new WeakMap();
  for (const each of main.querySelectorAll("[style]")) each.style.minHeight = "";
});
