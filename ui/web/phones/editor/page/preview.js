// A scene as the TV shows it when it starts, from the public view of a rehearsal.

import { el, words } from "../page/dom.js";
import { art } from "./parts.js";

export function preview(view, look) {
  if (!view?.story) return [];
  const { scene, text, picture } = view.story;
  const cards = (view.stage ?? view.sides).flat().map((name) => card(view.characters[name], look));
  const tv = el(
    "div.tv",
    {},
    el("p.title", {}, words(view.title)),
    el(
      "div.lead",
      {},
      picture && el("img", { src: art(picture), alt: "The scene's picture" }),
      el("div", {}, el("p.scene", {}, words(scene)), el("p.text", {}, words(text))),
    ),
    el("div.cards", {}, cards),
  );
  return [el("h2", {}, "On the TV"), tv];
}

function card({ name, hero }, look) {
  const face = Object.assign(el("img", { src: look.portraits[name] }), { alt: "" });
  return el(hero ? "p.card.hero" : "p.card", {}, face, words(name));
}
