// What is heard when. The times are those of effects.css.

import { play } from "./look.js";

const COST_MS = 450;
const FALL_MS = 900;
let timers = [];

/** The impact, and then what it cost. */
export function soundReveal(view, fell) {
  hush();
  const cost = Object.values(view.characters).some(({ meters = [] }) => meters.some(({ lost }) => lost > 0));
  const won = view.winner && ["good", "even"].includes(view.verdict_tone);
  const ending = won ? "victory" : view.tone === "grave" && !cost ? "mortal" : fell.length > 0 && "defeat";
  play(view.reveal.every(({ winner }) => winner === null) ? "tie" : "reveal");
  timers = [cost && setTimeout(play, COST_MS, "break"), ending && setTimeout(play, FALL_MS, ending)];
}

/** `index` is -1 before the first beat. */
export function soundBeat(index, words) {
  play(index < 0 ? "build" : index === words.length - 1 ? "shoot" : "beat");
}

export function hush() {
  timers.forEach(clearTimeout);
}
