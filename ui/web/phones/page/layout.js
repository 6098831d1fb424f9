// Puts a screen together: a header and a dock that stay put, and between them one tab's worth that scrolls.

import { card, face } from "./cards.js";
import { el, hand, patch, words } from "./dom.js";
import { page } from "./nodes.js";
import { portraitButtons } from "./portrait.js";
import { result } from "./round.js";
import { describer, faceOff, handout, lines, scene, stakes } from "./story.js";

const byId = (id) => document.getElementById(id);

/** `place` names the page, and `tab` is "play", "more" or "table". */
export function layOut(screen, { place, tab, search }) {
  const { me, depth, turn } = screen;
  const { flow, dock, bar, aside } = page(screen.page, screen, search);
  Object.assign(document.body.dataset, { tab, depth, role: me ? (me.gm ? "gm" : "player") : "guest" });
  patch(byId("top"), me ? header(screen, bar) : poster());
  const atHome = me && depth === 0;
  patch(byId("stage"), atHome && stage(screen));
  patch(byId("flow"), el("div.part", { "data-key": place }, flow, atHome && sheets(screen)));
  patch(byId("more"), atHome && more(screen, aside));
  patch(byId("table"), me && table(screen));
  patch(byId("dock"), dock);
  patch(byId("tabs"), tabs(screen, tab));
  patch(byId("count"), turn?.beat && el("p", { "data-key": turn.beat }, turn.beat));
}

function poster() {
  const hands = ["rock", "paper", "scissors"].map((each) => hand(each));
  return [el("div.poster", {}, hands), el("h1", {}, "Throwdown")];
}

function header(screen, bar) {
  const { me, state, turn } = screen;
  return [
    face(me.characters[0], screen),
    el(
      turn.yours ? "div.status.yours" : "div.status",
      { "data-key": "status" },
      el("h1", {}, words(me.name)),
      el("b", {}, words(turn.headline || state.story?.scene || state.title)),
      el("p", {}, words(turn.detail)),
    ),
    bar && el("div.bar", { "data-key": "bar" }, bar),
  ];
}

function ownCards({ me, state }) {
  return me.characters.map((name) => state.characters[name]).filter(Boolean);
}

/** What has just happened. Each part has a box of its own, since any may come or go. */
function stage(screen) {
  const { latest, turn } = screen;
  const told = result(screen);
  return [
    handout(screen),
    stakes(screen),
    told,
    describer(screen),
    lines(screen),
    scene(screen),
    !told && faceOff(screen),
    latest && !told && el("p.latest", {}, words(latest)),
    turn.question && el("p.question", {}, words(turn.question)),
  ].map((part) => el("div.part", {}, part));
}

function sheets(screen) {
  const onThePage = ({ name }) => holds(screen.page, (node) => node.card?.name === name);
  const cards = ownCards(screen).filter((each) => !onThePage(each));
  return el(
    "div.part.sheets",
    { "data-key": "sheets" },
    cards.map((each) => card(each, screen, 2)),
  );
}

function holds(node, wanted) {
  return wanted(node) || node.children?.some((each) => holds(each, wanted));
}

function more(screen, aside) {
  const portrait = (each) =>
    el(
      "section.card",
      { "data-key": each.name, "data-colour": each.colour },
      el("div.who", {}, face(each.name, screen), el("h2", {}, words(each.name))),
      portraitButtons(each),
    );
  return [aside, ownCards(screen).map(portrait)];
}

function table(screen) {
  const { state, me } = screen;
  const names = me.gm ? Object.keys(state.characters) : (state.stage ?? state.sides).flat();
  const edit = ({ name }) => {
    const id = screen.sheets?.[name];
    return (
      id && el("button.choice.on", { "data-id": id, "data-key": "edit" }, el("b", {}, "Edit ", words(name)))
    );
  };
  const cards = names.map((name) => state.characters[name]).filter(Boolean);
  return [
    el("h2.title", { tabindex: -1 }, me.gm ? "Everyone" : words(state.title)),
    cards.length
      ? cards.map((each) => card(each, screen, 3, edit(each)))
      : el("p.note", {}, "Nobody is here yet."),
  ];
}

function tabs({ me, depth, turn }, tab) {
  const to = (name, label) =>
    el("button.tab", { "data-tab": name, "data-key": name, "aria-current": tab === name && "page" }, label);
  const calling = turn?.yours && (depth > 0 || tab !== "play") && el("i.dot", { "aria-hidden": "true" });
  if (depth === 0) return me && [to("play", ["Play", calling]), to("table", "Table"), to("more", "More")];
  return [
    el("button.back", { "data-id": "back", "data-key": "back" }, "Back"),
    me && el("button", { "data-id": "home", "data-key": "home" }, "Home", calling),
  ];
}
