// Puts a screen together, and turns taps into messages. The server says what there is to do.

import { stayAwake } from "./awake.js";
import { card, face } from "./cards.js";
import { el, hand, patch, words } from "./dom.js";
import { showExtensions } from "./extensions.js";
import { connect } from "./line.js";
import { page } from "./nodes.js";
import { tell } from "./notice.js";
import { portraitButtons, sendPortrait } from "./portrait.js";
import { result, story, turn } from "./round.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
const BUZZ_MS = 80;
const MARGIN_PX = 8;
const OFFLINE = "Offline. Reconnecting…";
const byId = (id) => document.getElementById(id);

let screen = null;
let tab = "play";
let search = "";
let place = "";
const scrolled = [];
const heard = {};

function draw() {
  const { me, state, depth } = screen;
  const here = `${depth} ${Boolean(me)} ${depth || !me ? screen.page.name : ""}`;
  const moved = here !== place;
  if (moved) [search, tab] = ["", "play"];
  Object.assign(document.body.dataset, { tab, depth, role: me ? (me.gm ? "gm" : "player") : "guest" });
  patch(byId("top"), me ? top() : poster());
  patch(
    byId("main"),
    el("div.play", { "data-key": here }, play()),
    me && el("div.table", {}, table(state, me)),
  );
  patch(byId("tabs"), tabs());
  patch(byId("count"), screen.turn?.beat && el("p", { "data-key": screen.turn.beat }, screen.turn.beat));
  if (moved) arrive(depth, here);
}

function poster() {
  return [
    el(
      "div.poster",
      {},
      ["rock", "paper", "scissors"].map((each) => hand(each)),
    ),
    el("h1", {}, "Throwdown"),
  ];
}

function top() {
  const { me, state } = screen;
  return [
    face(me.characters[0], screen),
    el("h1", {}, words(me.name)),
    me.gm && el("p", {}, words(state.title)),
  ];
}

/** Each part has a box of its own, so that one which comes or goes does not disturb the focus in another. */
function play() {
  const { me, depth, latest, state } = screen;
  const home = me && depth === 0;
  const own = home && !me.gm ? me.characters.map((name) => state.characters[name]).filter(Boolean) : [];
  const sheets = own
    .filter((each) => !holds(screen.page, (node) => node.card?.name === each.name))
    .map((each) => card(each, screen, 2, portraitButtons(each)));
  const throwing = home && state.pairings.flat().some(({ person }) => person === me.name);
  const pressing = throwing || holds(screen.page, (node) => node.leading);
  const told = home && result(screen);
  return [
    told,
    me && (home || screen.turn.yours) && turn(screen),
    home && latest && !told && el("p.latest", {}, words(latest)),
    home && story(screen),
    !pressing && sheets,
    page(screen.page, screen, search),
    pressing && sheets,
  ].map((part) => el("div.part", {}, part));
}

function holds(node, wanted) {
  return wanted(node) || node.children?.some((each) => holds(each, wanted));
}

function table(state, me) {
  const names = me.gm ? Object.keys(state.characters) : (state.stage ?? state.sides).flat();
  const buttons = (each) => {
    const id = screen.sheets?.[each.name];
    if (id) return el("button.choice.on", { "data-id": id }, el("b", {}, "Edit ", words(each.name)));
    return me.characters.includes(each.name) && portraitButtons(each);
  };
  const cards = names.map((name) => state.characters[name]).filter(Boolean);
  return [
    el("h2.title", { tabindex: -1 }, me.gm ? "Everyone" : words(state.title)),
    cards.length
      ? cards.map((each) => card(each, screen, 3, buttons(each)))
      : el("p.note", {}, "Nobody is here yet."),
  ];
}

function tabs() {
  const to = (name, label) =>
    el("button.tab", { "data-tab": name, "aria-current": tab === name && "page" }, label);
  const deep = screen.depth > 0 && tab === "play";
  return [
    deep && el("button.back", { "data-id": "back" }, "Back"),
    deep && screen.me && el("button", { "data-id": "home" }, "Home"),
    screen.me && !deep && [to("play", "Play"), to("table", "Table")],
  ];
}

/** A new page starts at its top with the focus on it, and one that is gone back to is as it was left. */
function arrive(depth, here) {
  const [first, from] = [!place, Number.parseInt(place, 10)];
  place = here;
  const field = document.querySelector(".play form input");
  if (field && depth > 0) field.select();
  const target = (depth > 0 && field) || document.querySelector(".play .title") || byId("main");
  if (!first) target.focus({ preventScroll: true });
  scrollTo(0, depth < from && depth > 0 ? scrolled[depth] : 0);
  if (depth > 0 && !history.state) history.pushState("deep", "");
}

/** Whether this is news since the last screen. A whole screen comes again after every reconnection. */
function isNew(kind, value) {
  const fresh = heard[kind] !== value;
  heard[kind] = value;
  return fresh;
}

/** It gives whether there was a new result, or a new turn of theirs. */
function announce() {
  const { turn: now, throw: moment, result: told, state } = screen;
  const loaded = "result" in heard;
  const revealed = isNew("result", `${state?.throws} ${told}`) && loaded && told;
  const up = now?.yours && isNew("turn", `${moment} ${now.headline}`);
  const counting = isNew("count", Boolean(now?.beat)) && now?.beat;
  const news = [counting && "Get ready.", revealed, up && `${now.headline}. ${now.detail}`].filter(Boolean);
  if (news.length) byId("said").replaceChildren(el("p", {}, news.join(" ")));
  if (up && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  return up || revealed;
}

/** To the top, unless that leaves the throw out of sight. Zoomed far in, it would leave nothing else in sight. */
function showTheThrow(hands) {
  scrollTo(0, 0);
  if (!hands) return;
  const { bottom, height } = hands.getBoundingClientRect();
  const room = innerHeight - byId("tabs").offsetHeight - MARGIN_PX;
  if (height < room / 2) scrollTo(0, bottom - room);
}

function show(next) {
  screen = next;
  for (const [name, value] of Object.entries(screen.css))
    document.documentElement.style.setProperty(name, value);
  document.querySelector("[name=theme-color]").content = screen.css["--mine"] ?? screen.css["--background"];
  document.title = screen.me ? `${screen.me.name} · Throwdown` : "Throwdown";
  if (isNew("notice", `${screen.taps} ${screen.notice.text}`)) tell(screen.notice.text, screen.notice.bad);
  const atHome = screen.depth === 0;
  const called = announce() && atHome;
  if (called) tab = "play";
  draw();
  stayAwake(Boolean(screen.me));
  showExtensions(screen);
  const hands = tab === "play" && document.querySelector(".play .hands");
  if (called || (atHome && isNew("throw", screen.throw) && hands)) showTheThrow(hands);
}

function report(state, waiting, warning) {
  byId("main").setAttribute("aria-busy", Boolean(waiting));
  document.body.dataset.line = state;
  const replaced = [
    el("p", {}, "This seat is open on another page."),
    el("button", { "data-here": true }, "Play here"),
  ];
  patch(byId("link"), state === "offline" && el("p", {}, OFFLINE), state === "replaced" && replaced);
  if (warning) tell(warning, true);
}

const line = connect(show, report);

function tap(control, text) {
  scrolled[screen.depth] = scrollY;
  if (!line.tap(control, text)) tell("This page is not connected, so that did nothing.", true);
}

async function setPortrait(name, file) {
  tell(file && "Sending the picture…");
  tell(await sendPortrait(name, file), true);
}

// A page may change under a finger. The tap is for the control that was touched, and the server judges it.
let touched = null;
let last = { timeStamp: Number.NEGATIVE_INFINITY };
addEventListener("pointerdown", ({ target }) => {
  touched = target.closest("button")?.dataset.id;
});

function isSecondOfTwo(click) {
  const near = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < DOUBLE_TAP_PX;
  const second = click.detail > 0 && near && click.timeStamp - last.timeStamp < DOUBLE_TAP_MS;
  if (!second) last = click;
  return second;
}

addEventListener("click", (click) => {
  const data = click.target.closest("button")?.dataset ?? {};
  if (click.target.closest("#notice")) tell("");
  else if (click.target.readOnly) click.target.select();
  else if (data.id && !isSecondOfTwo(click)) tap((click.detail > 0 && touched) || data.id);
  else if (data.clear) setPortrait(data.clear);
  else if ("here" in data) line.open();
  else if (data.tab && click.target.closest("#tabs")) {
    tab = data.tab;
    draw();
    scrollTo(0, 0);
  }
});
addEventListener("change", async ({ target }) => {
  if (!target.files?.length) return;
  await setPortrait(target.dataset.name, target.files[0]);
  target.value = "";
});
addEventListener("submit", (event) => {
  event.preventDefault();
  tap(event.target.dataset.id, event.target.querySelector("input").value);
});
addEventListener("input", ({ target }) => {
  if (target.type !== "search") return;
  search = target.value;
  draw();
});
addEventListener("keydown", ({ key }) => key === "Escape" && screen?.depth > 0 && tap("back"));
addEventListener("popstate", () => screen?.depth > 0 && tap("back"));
