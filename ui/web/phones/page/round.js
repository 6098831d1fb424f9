// How the last throw went. The words, and what they mean, are the view's `result`: this only lays them out.

import { el, hand, words } from "./dom.js";

let revealed = null;

/** The first lock of the next throw clears the table's reveal. A page keeps it, to finish reading. */
function withItsReveal(screen) {
  const { state } = screen;
  if (state.reveal.length) revealed = screen;
  return state.pairings.length && revealed?.throw === screen.throw ? revealed : screen;
}

/** A player's own contests come first, and largest. */
export function result(screen) {
  const { state, me } = withItsReveal(screen);
  if (!state.result) return null;
  const { headline, detail, tone, pairs, narration } = state.result;
  const all = pairs.map((pair, place) => ({ ...state.reveal[place], ...pair }));
  const isTheirs = ({ sides }) => all.length === 1 || sides.some(({ name }) => me.characters.includes(name));
  const inOrder = [...all.filter(isTheirs), ...all.filter((each) => !isTheirs(each))];
  return el(
    "section.result",
    { "data-tone": tone, "data-key": `${state.throws} ${headline}` },
    el("h2", {}, words(headline)),
    detail && el("b", {}, words(detail)),
    inOrder.map((each) => contest(each, isTheirs(each), headline)),
    narration && !state.describer && el("p.narration", {}, words(narration)),
  );
}

function contest({ sides, throw_winner, outcome, verb, costs, tone }, large, headline) {
  const side = ({ name, gesture, label, total, colour }, place) =>
    el(
      place === throw_winner ? "p.side.won" : "p.side",
      { "data-colour": colour },
      gesture && hand(gesture, gesture),
      el(
        "span",
        {},
        el("b", {}, words(name)),
        " ",
        el("small", {}, words(label), total !== null && `${label ? ", " : ""}total\u00a0${total}`),
      ),
    );
  return el(
    large ? "div.pair.large" : "div.pair",
    { "data-tone": tone },
    outcome !== headline && el("h3", {}, words(outcome)),
    el("div.versus", {}, sides.map(side)),
    el(
      "p",
      {},
      [verb, ...costs].map((each) => [words(each), " "]),
    ),
  );
}
