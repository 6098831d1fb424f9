// Characters. A card with rows or Luck is an index card; any other is a panel of scores.

import { el, sentence, words } from "./elements.js";
import { coloured, emblem, hand, portrait } from "./look.js";

const MOST_PIPS = 10;
const MOST_FIGURES = 24; // of a mob; the tag beside them has the number
const MOST_COUNTERS = 6; // of Luck; the number beside them is always there
const MOST_CARDS = 6;
const LONG_NAME_CHARS = 14;
const VERY_LONG_NAME_CHARS = 30;

/** One card each. Those not in `inFull` are always drawn slim, and the rest when room is short.
 * Past six, the rest are only counted. */
export function cards(characters, view, { inFull, throwing, fell }) {
  const locked = view.pairings
    .flat()
    .filter((thrower) => thrower.locked)
    .map((thrower) => thrower.name);
  const rank = (each) => (throwing.includes(each.name) ? 0 : each.out ? 2 : 1);
  const kept = [...characters].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_CARDS);
  const marks = ({ name, out }) => ({
    lesser: !inFull.includes(name),
    locked: locked.includes(name),
    won: name === view.winner,
    fell: fell.includes(name),
    throwing: characters.length > 1 && !out && !view.verdict && throwing.includes(name),
  });
  return [
    characters
      .filter((each) => kept.includes(each))
      .map((each) => coloured(card(each, marks(each)), each.colour)),
    characters.length > kept.length && el("p", "more", `and ${characters.length - kept.length} more`),
  ];
}

function card(character, { lesser, locked, won, fell, throwing }) {
  const { name, meters = [], rows = [], luck = null, tags = [], out, fate, crowd } = character;
  const index = rows.length > 0 || luck !== null;
  const hurt = meters.some(({ lost }) => lost > 0);
  const told = tags.filter((tag) => tag.toLowerCase() !== fate?.toLowerCase());
  const marks = [
    luck > 0 && counters(luck),
    words("fate", fate),
    ...told.map((tag) => words("tag", tag)),
  ].filter(Boolean);
  const length = name.length > VERY_LONG_NAME_CHARS ? "longer" : name.length > LONG_NAME_CHARS && "long";
  const badge = locked ? el("span", "locked", "Locked") : sentence("role", subtitle(character));
  return el(
    "article",
    [
      "card",
      ...Object.entries({ index, lesser, out, stamped: fate, won, fell, throwing, hurt }).map(
        ([mark, on]) => on && mark,
      ),
    ],
    el("header", "", portrait(name), el("div", "who", words(["name", length], name), badge)),
    meters.length > 0 &&
      el(
        "div",
        "meters",
        meters.map((each) => meter(each, meters)),
      ),
    crowd?.full <= MOST_FIGURES && pips(crowd, "figures"),
    rows.length > 0 && writing(rows),
    marks.length > 0 && el("div", "marks", marks),
  );
}

function subtitle({ name, role, hero, player }) {
  if (hero && player && player !== name) return `played by ${player}`;
  return role === "hero" ? "" : role;
}

function meter(score, fellows) {
  const { label, value, full, gesture, lost } = score;
  // One big score turns them all to numbers, so that a card reads in one way.
  const asNumber = fellows.some((each) => Math.max(each.full, each.value) > MOST_PIPS);
  return el(
    "div",
    [
      "meter",
      value <= 0 && gesture && "spent",
      lost > 0 && "hit",
      !asNumber && fellows.length > 1 && "pipped",
    ],
    gesture && [hand(gesture), emblem(gesture)],
    words("label", label),
    lost > 0 && el("span", "loss", `−${lost}`),
    (asNumber || fellows.length > 1) && el("span", "score", value, el("small", "", ` / ${full}`)),
    !asNumber && pips(score, "pips"),
  );
}

function pips({ value, full, lost }, shape) {
  const kind = (index) => (index < value ? "filled" : index < value + lost && "lost");
  const piece = shape === "pips" ? "pip" : "figure";
  const each = Array.from({ length: Math.max(full, value) }, (_, index) => el("i", [piece, kind(index)]));
  const all = el("span", [shape, each.length > MOST_PIPS / 2 && "many"], each);
  all.setAttribute("role", "img");
  all.setAttribute("aria-label", `${value} of ${full}`);
  return all;
}

/** The rows run on without their labels, which halves how much of the stream a card covers. */
function writing(rows) {
  const word = ({ text, underlined }, index) => [index > 0 && ", ", words(underlined && "underlined", text)];
  return el(
    "p",
    "writing",
    rows.map((row, index) => [index > 0 && el("i", "", "\u00a0• "), row.words.map(word)]),
  );
}

function counters(luck) {
  const length = luck > MOST_COUNTERS ? 1 : luck;
  return el(
    "span",
    "luck",
    Array.from({ length }, () => el("i", "counter")),
    el("b", "", `Luck ${luck}`),
  );
}
