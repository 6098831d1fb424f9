// The throw: its hands, its sums, the sentence and the verdict.

import { el, hand, SIDES, words } from "./elements.js";

const LONG_TEXT_CHARS = 44;
const CONFETTI = 28;

/** The big hands of a fresh reveal. */
export function stage(results) {
  const thrown = results.filter((result) => result.sides.some((side) => side.gesture));
  const duel = (result) =>
    el(
      "div",
      "duel",
      result.sides.map(
        (side, index) =>
          side.gesture &&
          el(
            "figure",
            ["throw", SIDES[index], fate(result, index)],
            disc(result, index),
            el("figcaption", "", words("", thrown.length > 1 ? side.name : side.label || side.gesture)),
          ),
      ),
    );
  return thrown.map(duel);
}

/** What was thrown and what came of it, or else the sums that wait for a throw. */
export function caption(reveal, pairings, prompt) {
  const waiting = pairings.filter((pairing) => pairing.some((thrower) => thrower.total !== null));
  const told = reveal.map(reveal.length > 1 ? briefly : outcome);
  return [
    told.length > 0 ? told : waiting.slice(0, 1).map((pairing) => sums(pairing, null)),
    words("prompt", prompt),
  ];
}

export function verdict(text, side, celebrate) {
  const scrap = (_, index) => {
    const each = el("i", "");
    each.style.setProperty("--n", index);
    each.style.setProperty("--reach", 0.55 + ((index * 7) % 10) / 18);
    return each;
  };
  return (
    text &&
    el(
      "div",
      ["verdict", SIDES[side], text.length > LONG_TEXT_CHARS && "long"],
      celebrate && el("span", "confetti", Array.from({ length: CONFETTI }, scrap)),
      words("", text),
    )
  );
}

/** One beat of the countdown: its word, between two fists that pump. */
export function beat(all, index) {
  const last = index === all.length - 1;
  const fist = (side) => !last && el("span", ["disc", side], hand("rock"));
  return el(
    "div",
    ["beat", last && "last"],
    fist(SIDES[0]),
    el("span", "word", all[index] ?? "Ready"),
    fist(SIDES[1]),
  );
}

function outcome(result) {
  const { sides, headline, lines, winner } = result;
  const summed = sides.some((side) => side.total !== null);
  return el(
    "div",
    ["outcome", summed && "summed"],
    el(
      "div",
      "sentence",
      disc(result, 0),
      el(
        "div",
        "text",
        words(["headline", SIDES[winner], headline.length > LONG_TEXT_CHARS && "long"], headline),
        lines.map((line) => words("line", line)),
      ),
      disc(result, 1),
    ),
    summed && sums(sides, winner),
  );
}

/** One line of several, where more than one pair has thrown. */
function briefly(result) {
  const { sides, headline, winner } = result;
  const side = (index) =>
    el(
      "div",
      ["sum", SIDES[index], winner === index && "wins"],
      disc(result, index),
      el("div", "terms", words("name", sides[index].name)),
      total(sides[index]),
    );
  return el("div", "brief", side(0), words(["headline", SIDES[winner]], headline), side(1));
}

function total(side) {
  return side.total !== null && el("span", "total", String(side.total).replace("-", "−"));
}

function sums(sides, winner) {
  const term = ({ label, value }) =>
    el(
      "span",
      ["term", value < 0 && "minus"],
      words("", label),
      el("b", "", value < 0 ? `−${-value}` : `+${value}`),
    );
  const sum = (side, index) =>
    el(
      "div",
      ["sum", SIDES[index], winner === index && "wins"],
      el("div", "terms", words("name", side.name), side.terms.map(term)),
      total(side),
    );
  return el("div", "sums", sides.map(sum));
}

function disc(result, index) {
  const { gesture } = result.sides[index];
  return gesture && el("span", ["disc", SIDES[index], fate(result, index)], hand(gesture));
}

/** Where sums decide, the winner may have lost the throw, so the totals are marked and not the hands. */
function fate({ sides, winner, void: voided }, index) {
  if (voided) return "loses";
  return winner !== null && sides[index].total === null && (winner === index ? "wins" : "loses");
}
