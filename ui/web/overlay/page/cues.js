// What is heard when. The times are those of effects.css.

import { play } from "./look.js";

const MOMENTS_MS = { cost: 450, fall: 900 };
let timers = [];

export function soundResult({ sounds }) {
  hush();
  timers = sounds.map(({ cue, at }) => (at === "impact" ? play(cue) : setTimeout(play, MOMENTS_MS[at], cue)));
}

export function soundEnding() {
  play("victory");
}

/** `index` is -1 before the first beat. */
export function soundBeat(index, words) {
  play(index < 0 ? "build" : index === words.length - 1 ? "shoot" : "beat");
}

export function hush() {
  timers.forEach(clearTimeout);
}
