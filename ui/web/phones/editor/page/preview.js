// A scene as the TV shows it when it starts, from the public view of a rehearsal.

import { el, words } from "../page/dom.js";
import { art } from "./parts.js";

export function preview(view, look) {
  if (!view?.story) return [];
  const { title, scene, number, scenes, text, picture } = view.story;
  const sides = (view.stage ?? view.sides).map((names) =>
    names.map((name) => card(view.characters[name], look)),
  );
  const tv = el(
    "div.tv",
    {},
    el("p.title", {}, words(view.title)),
    el(
      "p.ribbon",
      {},
      el("span", {}, words(title), ` · scene ${number} of ${scenes}`),
      el("b", {}, words(scene)),
    ),
    el(
      "div.lead",
      {},
      picture && el("img", { src: art(picture), alt: "The scene's picture" }),
      text && el("p.text", {}, words(text)),
    ),
    sides.map((cards) => el("div.cards", {}, cards)),
  );
  return [el("h2", {}, "On the TV"), tv];
}

function card({ name, hero }, look) {
  const face = Object.assign(el("img", { src: look.portraits[name] }), { alt: "" });
  return el(hero ? "p.card.hero" : "p.card", {}, face, words(name));
}
