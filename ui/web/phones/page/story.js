// The story, as the TV shows it: what is held up, the scene, the stakes and who is telling it.

import { face } from "./cards.js";
import { el, words } from "./dom.js";
import { picture } from "./nodes.js";

export function handout({ state }) {
  return state.handout && picture({ name: state.handout_title, picture: state.handout });
}

export function stakes({ state }) {
  return state.stakes && el("p.stakes", {}, el("small", {}, "At stake "), words(state.stakes));
}

export function describer({ state: { describer }, me }) {
  if (!describer) return null;
  const theirs = describer.person === me.name;
  return el(theirs ? "p.question" : "p.tip", {}, words(theirs ? describer.text_for_them : describer.text));
}

export function lines({ state }) {
  const line = ({ speaker, text }) => el("p", {}, speaker && el("b", {}, words(speaker), ": "), words(text));
  return state.lines.length > 0 && el("section.story.lines", {}, state.lines.map(line));
}

/** The GM may be reading it aloud, so theirs stays while throws are due. */
export function scene({ me, state: { story, ending, pairings } }) {
  const told = (title, { text, picture: id }) =>
    (text || id) &&
    el(
      "section.story",
      {},
      id && picture({ picture: id }),
      el("h2", {}, words(title)),
      el("p", {}, words(text)),
    );
  if (ending) return told(ending.title, ending);
  return [
    story && (me.gm || !pairings.length) && told(story.scene, story),
    story?.tip && el("p.tip", {}, words(story.tip)),
  ];
}

/** Who faces whom, for someone who only watches. */
export function faceOff(screen) {
  const { state, me } = screen;
  const watching = !me.gm && !state.pairings.flat().some(({ person }) => person === me.name);
  if (!watching || !state.pairings.length) return null;
  const thrower = ({ name, stands_for, colour, locked }) =>
    el(
      "p.side",
      { "data-colour": colour },
      face(state.characters[name] ? name : stands_for, screen),
      el("span", {}, el("b", {}, words(name)), " ", el("small", {}, locked ? "Locked in" : "To throw")),
    );
  const pairs = state.pairings.map((pairing) => el("div.versus", {}, pairing.map(thrower)));
  return el("section.story", { "aria-label": "Who throws next" }, pairs);
}
