// Everyone's real hands at the reveal, as the TV shows them.

import { call } from "../page/calls.js";
import { el, words } from "../page/dom.js";

/** Returns the function that brings them up to date. */
export function freezeFrames(slot) {
  const strip = slot.appendChild(el("div.camera-hands"));
  let shown = "";
  return (panel) => {
    const names = panel?.hands ?? [];
    const wanted = JSON.stringify([panel?.throw, names]);
    if (wanted === shown) return;
    shown = wanted;
    for (const image of strip.querySelectorAll("img")) URL.revokeObjectURL(image.src);
    strip.replaceChildren(...names.map(figure));
  };
}

function figure(name) {
  const image = Object.assign(el("img"), { alt: "" });
  const whole = el("figure", {}, image, el("figcaption", {}, words(name)));
  call(new URL(`hand?${new URLSearchParams({ name })}`, import.meta.url))
    .then((answer) => (answer.ok ? answer.blob() : Promise.reject()))
    .then((blob) => image.setAttribute("src", URL.createObjectURL(blob)))
    .catch(() => whole.remove());
  return whole;
}
