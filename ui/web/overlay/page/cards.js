// Characters. A card with rows or Luck is an index card; any other is a panel of scores.

import { el, hand, words } from "./elements.js";

const MOST_PIPS = 10;
const MOST_COUNTERS = 6; // of Luck; the number beside them is always there
const MOST_CARDS = 6;
const LONG_NAME_CHARS = 18;

/** One card each, or slim ones for those not in `inFull`. Past six, the rest are only counted. */
export function cards(characters, view, inFull) {
  const locked = view.pairings
    .flat()
    .filter((thrower) => thrower.locked)
    .map((thrower) => thrower.name);
  const rank = (each) => (inFull.includes(each.name) ? 0 : each.out ? 2 : 1);
  const kept = [...characters].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_CARDS);
  const drawn = characters
    .filter((each) => kept.includes(each))
    .map((each) =>
      card(each, !inFull.includes(each.name), locked.includes(each.name), each.name === view.winner),
    );
  return [
    drawn,
    characters.length > kept.length && el("p", "more", `and ${characters.length - kept.length} more`),
  ];
}

function card({ name, role, meters = [], rows = [], luck = null, tags = [], out }, slim, locked, won) {
  const index = rows.length > 0 || luck !== null;
  const marks = [luck !== null && counters(luck, slim), tags.map((tag) => words("tag", tag))]
    .flat()
    .filter(Boolean);
  return el(
    "article",
    ["card", index && "index", slim && "slim", out && "out", won && "won"],
    el(
      "header",
      "",
      words(["name", name.length > LONG_NAME_CHARS && "long"], name),
      locked ? el("span", "locked", "Locked") : !slim && words("role", role),
    ),
    meters.length > 0 &&
      el(
        "div",
        "meters",
        meters.map((each) => meter(each, slim && meters.length > 1, meters)),
      ),
    !slim && rows.length > 0 && writing(rows),
    marks.length > 0 && el("div", "marks", marks),
  );
}

function meter({ label, value, full, gesture, lost }, brief, fellows) {
  // One big score turns them all to numbers, so that a card reads in one way.
  const asNumber = brief || fellows.some((each) => Math.max(each.full, each.value) > MOST_PIPS);
  return el(
    "div",
    ["meter", value <= 0 && gesture && "spent", lost > 0 && "hit"],
    gesture && hand(gesture),
    !brief && words("label", label),
    !brief && lost > 0 && el("span", "loss", `−${lost}`),
    asNumber ? el("span", "score", value, !brief && el("small", "", ` / ${full}`)) : pips(value, full, lost),
  );
}

function pips(value, full, lost) {
  const kind = (index) => (index < value ? "filled" : index < value + lost && "lost");
  const each = Array.from({ length: Math.max(full, value) }, (_, index) => el("i", ["pip", kind(index)]));
  const all = el("span", ["pips", each.length > MOST_PIPS / 2 && "many"], each);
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

function counters(luck, slim) {
  const length = slim || luck > MOST_COUNTERS ? Math.min(luck, 1) : luck;
  return el(
    "span",
    "luck",
    Array.from({ length }, () => el("i", "counter")),
    el("b", "", `Luck ${luck}`),
  );
}
