// The look in force, as the server sent it: colours, pictures and sounds.

import { el } from "./elements.js";

const root = document.documentElement;
const sheet = document.getElementById("look");
const kept = new Map(); // by address, fetched ahead so that a reveal never waits for one
let look;

export function wear(sent, options) {
  look = sent;
  // `:where` gives the rule no weight, so a streamer's own `:root { … }` always wins.
  const css = `:where(:root) { ${Object.entries(look.css)
    .map((each) => `${each.join(": ")};`)
    .join(" ")} }`;
  if (sheet.textContent !== css) sheet.textContent = css;
  const style = getComputedStyle(root);
  const restyled = ["--first", "--second"].some(
    (name) => style.getPropertyValue(name).trim() !== look.css[name],
  );
  const bySide = restyled || ["parchment", "neon"].includes(options.theme);
  Object.assign(root.dataset, {
    wearing: look.name,
    burst: look.burst,
    colours: bySide ? "sides" : "players",
  });
  for (const src of Object.values(look.hands)) keep(src, () => Object.assign(new Image(), { src }));
  if (options.sound === "on") for (const src of Object.values(look.sounds)) keep(src, () => new Audio(src));
}

function keep(address, make) {
  if (!kept.has(address)) kept.set(address, make());
}

/** Silent unless the streamer asked for sound. A browser, unlike OBS, may refuse until the page is clicked. */
export function play(cue) {
  const sound = root.dataset.sound === "on" && kept.get(look.sounds[cue]);
  if (!sound) return;
  sound.currentTime = 0;
  sound.play().catch(() => {});
}

export function hand(gesture) {
  return Object.assign(el("img", "hand"), { src: look.hands[gesture], alt: gesture });
}

export function emblem(gesture) {
  return el("i", ["emblem", gesture]);
}

export function portrait(name) {
  const src = Object.hasOwn(look.portraits, name) && look.portraits[name];
  return src && el("span", "portrait", Object.assign(el("img", "face"), { src, alt: "" }));
}

/** Give an element a player's colour. The GM's characters, in grey, take their side's instead. */
export function coloured(element, colour) {
  if (colour && colour !== "grey") {
    element.classList.add("own");
    element.style.setProperty("--own", look.players[colour]);
  }
  return element;
}
