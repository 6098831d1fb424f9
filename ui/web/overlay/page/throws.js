// The throw: its hands, its sums, the sentence and the verdict.

import { el, SIDES, sentence, words } from "./elements.js";
import { coloured, emblem, hand, portrait } from "./look.js";

const LONG_TEXT_CHARS = 40;
const SCRAPS = { impact: 14, victory: 32 };

/** Several throw against one rival's one hand. */
function asOne(pairs) {
  return pairs.length > 1 && pairs[0][1].name === pairs[1][1].name;
}

/** The big hands of a fresh reveal. `photos` has the address of each real hand that may be shown. */
export function stage(results, photos) {
  const thrown = results.filter((result) => result.sides.some((side) => side.gesture));
  const figure = (result, index, standing = fate(result, index)) => {
    const { name, gesture, label, colour } = result.sides[index];
    const photo =
      Object.hasOwn(photos, name) && Object.assign(el("img", "photo"), { src: photos[name], alt: "" });
    const parts = [
      standing === "wins" && burst(SCRAPS.impact),
      el("span", ["disc", SIDES[index], standing, photo && "real"], photo, hand(gesture)),
      el("figcaption", "", emblem(gesture), words("", thrown.length > 1 ? name : label || gesture)),
    ];
    return gesture && coloured(el("figure", ["throw", SIDES[index], standing], parts), colour);
  };
  const duels = asOne(thrown.map(({ sides }) => sides))
    ? el(
        "div",
        "duel together",
        el(
          "div",
          "ranks",
          thrown.map((each) => figure(each, 0)),
        ),
        figure(thrown[0], 1, ""),
      )
    : thrown.map((each) => el("div", "duel", figure(each, 0), figure(each, 1)));
  return thrown.length > 0 && el("div", ["throws", thrown.length > 1 && "several"], duels);
}

/** What was thrown and what came of it, or else the sums that wait for a throw. */
export function caption(report, view) {
  const prompt = sentence("prompt", view.prompt);
  if (!report?.pairs.length) {
    const waiting = view.pairings.filter((pairing) => pairing.some((thrower) => thrower.total !== null));
    return [waiting.length === 1 ? sums(waiting[0], null) : waiting.length > 1 && totals(waiting), prompt];
  }
  const told = (report.pairs.length > 1 ? several : single)(report, view.reveal);
  return [told, sentence("describer", view.describer?.text ?? report.narration), prompt];
}

/** The end of a contest has a banner of its own. Any other headline heads the caption. */
function hasBanner({ detail, pairs, triumph }) {
  return Boolean(detail) || triumph || pairs.length === 0;
}

export function verdict(report, { winner, characters }, fresh) {
  const face = winner && portrait(winner);
  return (
    hasBanner(report) &&
    el(
      "div",
      ["verdict", report.tone, report.headline.length > LONG_TEXT_CHARS && "long"],
      fresh && report.triumph && burst(SCRAPS.victory),
      face && coloured(face, characters[winner]?.colour),
      el("div", "text", sentence("banner", report.headline), sentence("why", report.detail)),
    )
  );
}

/** One beat of the countdown: its word, between two fists that pump harder each time. */
export function beat(all, index) {
  const last = index === all.length - 1;
  const fist = (side) => !last && el("span", ["disc", side], hand("rock"));
  const shown = el(
    "div",
    ["beat", last && "last"],
    fist(SIDES[0]),
    el("span", "word", all[index] ?? "Ready"),
    fist(SIDES[1]),
  );
  shown.style.setProperty("--tension", (index + 1) / all.length);
  return shown;
}

function burst(length) {
  const scrap = (_, index) => {
    const each = el("i", "");
    each.style.setProperty("--turn", `${(index * 137.5) % 360}deg`); // the golden angle spreads any number evenly
    each.style.setProperty("--reach", 0.55 + ((index * 7) % 10) / 18);
    return each;
  };
  return el("span", "burst", Array.from({ length }, scrap));
}

/** In the colour of what it means for the heroes. */
function headline(text, tone) {
  return sentence(["headline", tone, text.length > LONG_TEXT_CHARS && "long"], text);
}

/** The throw first, then what came of it: in Diceless the throw's winner may yet lose on the sums. */
function single(report, [result]) {
  const [{ outcome, verb, costs, tone }] = report.pairs;
  const summed = result.sides.some((side) => side.total !== null);
  const isNews = !report.headline.startsWith(outcome);
  const heading = hasBanner(report)
    ? isNews && headline(outcome, tone)
    : [headline(report.headline, report.tone), isNews && sentence(["gist", tone], outcome)];
  const text = el("div", "text", sentence("step", verb), heading, sentence("lines", costs.join(" ")));
  return el(
    "div",
    "outcome",
    el("div", "sentence", disc(result, 0), text, disc(result, 1)),
    summed && sums(result.sides, result.winner),
  );
}

function several(report, results) {
  const brief = ({ outcome, verb, costs, tone }, place) => {
    const result = results[place];
    const text = el(
      "div",
      "text",
      sentence(["gist", tone], outcome),
      " ",
      sentence("verb", verb),
      " ",
      sentence("detail", costs.join(" ")),
    );
    return el("div", "brief", disc(result, 0), result.sides.map(total), disc(result, 1), text);
  };
  return [
    !hasBanner(report) && el("div", "sentence", el("div", "text", headline(report.headline, report.tone))),
    el("div", ["briefs", results.length > 2 && "many"], report.pairs.map(brief)),
  ];
}

function total(side) {
  return side.total !== null && el("span", "total", String(side.total).replace("-", "−"));
}

/** Before several throw: only what each has so far. */
function totals(pairings) {
  const everyone = new Map(pairings.flatMap((pair) => pair.map((side, index) => [side.name, [side, index]])));
  const inOrder = [...everyone.values()].sort((a, b) => a[1] - b[1]);
  const each = ([side, index]) =>
    coloured(
      el("div", ["brief", SIDES[index]], total(side), el("div", "text", words("gist", side.name))),
      side.colour,
    );
  return el("div", "briefs many totals", inOrder.map(each));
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
  return el(
    "div",
    "sums",
    sides.map((side, index) => coloured(sum(side, index), side.colour)),
  );
}

function disc(result, index) {
  const { gesture, colour } = result.sides[index];
  return gesture && coloured(el("span", ["disc", SIDES[index], fate(result, index)], hand(gesture)), colour);
}

/** A hand is marked by the throw alone. */
function fate({ throw_winner: winner, void: voided }, index) {
  if (voided) return "loses";
  return winner === null ? "" : winner === index ? "wins" : "loses";
}
