// A character's sheet.

import { el, hand, words } from "./dom.js";

const MOST_PIPS = 10;

export function face(name, screen) {
  const colour = screen.state.characters[name]?.colour;
  const src = screen.portraits?.[name]?.slice(1);
  return src && Object.assign(el("img.face", { src, "data-colour": colour }), { alt: "" });
}

export function card(who, screen, level, extra) {
  const player = who.hero && who.player !== who.name && who.player;
  const about = [who.role, player && `played by ${player}`].filter(Boolean).join(", ");
  return el(
    who.out ? "article.card.out" : "article.card",
    { "data-colour": who.colour, "data-key": `card ${who.name}` },
    el(
      "div.who",
      {},
      face(who.name, screen),
      el("div", {}, el(`h${level}`, {}, words(who.name)), about && el("small", {}, words(about))),
      who.luck !== undefined && el("p.luck", {}, el("b", {}, who.luck), " Luck"),
    ),
    who.tags && el("ul.tags", {}, ...who.tags.map((tag) => el("li", {}, words(tag)))),
    who.meters?.map(meter),
    who.crowd && meter(who.crowd),
    who.rows && el("dl", {}, who.rows.map(row)),
    extra,
  );
}

function meter({ label, value, full, gesture, lost }) {
  const pip = (_, place) => el(place < value ? "i.full" : place < value + lost ? "i.lost" : "i");
  return el(
    value || !gesture ? "p.meter" : "p.meter.spent",
    {},
    gesture && hand(gesture),
    el("span.label", {}, words(label)),
    full <= MOST_PIPS &&
      el("span.pips", { "aria-hidden": "true", "data-gesture": gesture }, Array.from({ length: full }, pip)),
    el("span.score", {}, " ", el("b", {}, value), ` of ${full}`),
  );
}

function row({ label, words: items }) {
  const item = ({ text, underlined }, place) => [
    place > 0 && ", ",
    el(underlined ? "u" : "span", {}, words(text)),
  ];
  return [el("dt", {}, words(label)), el("dd", {}, items.map(item))];
}
