// How the last throw went, and where the story is.

import { el, hand, words } from "./dom.js";

let revealed = null;

/** The first lock of the next throw clears the table's reveal. A page keeps it, to finish reading, and so
 * that its buttons do not jump. */
function withItsReveal(screen) {
  const { state } = screen;
  if (state.reveal.length) revealed = screen;
  return state.pairings.length && revealed?.throw === screen.throw ? revealed : screen;
}

/** A player sees their own contests in full, and the rest in one line. Anyone else gets a line for each. */
export function result(screen) {
  const { state, me } = withItsReveal(screen);
  const { reveal, verdict, verdict_tone } = state;
  if (!reveal.length && !verdict) return null;
  const isTheirs = ({ sides }) => !me.gm && sides.some(({ name }) => me.characters.includes(name));
  const full = reveal.filter((each) => reveal.length === 1 || isTheirs(each));
  const { outcome, tone, headline } = full.length === 1 ? full[0] : state;
  const ending = tone !== "grave" && verdict; // a mortal wound outranks the end of the fight
  return el(
    "section.result",
    { "data-tone": ending ? verdict_tone : tone, "data-key": `${state.throws} ${outcome}` },
    el("h2", {}, words(ending || outcome || headline)),
    verdict && !ending && el("b", {}, words(verdict)),
    full.map(contest),
    full.length ? outcome !== state.outcome && el("p", {}, words(state.outcome)) : reveal.map(inBrief),
  );
}

function contest({ sides, throw_winner, throw_line, sums_line, headline, lines }) {
  const side = ({ name, gesture, label, colour }, place) =>
    el(
      place === throw_winner ? "p.side.won" : "p.side",
      { "data-colour": colour },
      gesture && hand(gesture, gesture),
      el("span", {}, el("b", {}, words(name)), " ", el("small", {}, words(label))),
    );
  const told = [throw_line || headline, sums_line, ...lines].filter(Boolean);
  return [el("div.versus", {}, sides.map(side)), told.map((line) => el("p", {}, words(line)))];
}

function inBrief({ sides, outcome, headline, tone }) {
  const [{ name: first }, told] = [sides[0], outcome || headline];
  const hands = sides.map(({ name, gesture }) => gesture && hand(gesture, `${name}: ${gesture}`));
  const named = told.includes(first) ? told : `${first}: ${told}`;
  return el("p.brief", { "data-tone": tone }, hands, el("span", {}, words(named)));
}

/** The GM may be reading it aloud, so theirs stays while throws are due. */
export function story({ me, state: { story, pairings } }) {
  const told = story?.text && (me.gm || !pairings.length);
  return [
    told && el("section.story", {}, el("h2", {}, words(story.scene)), el("p", {}, words(story.text))),
    story?.tip && el("p.tip", {}, words(story.tip)),
  ];
}
