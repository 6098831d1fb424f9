// Shows each screen, and turns taps into messages. The server says what there is to do.

import { stayAwake } from "./awake.js";
import { followDepth, onBack } from "./back.js";
import { el, patch } from "./dom.js";
import { showExtensions } from "./extensions.js";
import { layOut } from "./layout.js";
import { connect } from "./line.js";
import { forgetWidths } from "./nodes.js";
import { tell, untell } from "./notice.js";
import { choosePortrait } from "./portrait.js";
import { holdStill, letGo, scrolledTo, wasAnothers } from "./steady.js";
import { transfer } from "./transfer.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
const BUZZ_MS = 80;
const OFFLINE = "Offline. Reconnecting…";
const NOT_CONNECTED = "This page is not connected, so that did nothing.";
const JUST_CHANGED = "The page changed as you tapped, so that did nothing.";
const HELD_UP = "The GM is showing a picture. It is at the top of Play.";
const byId = (id) => document.getElementById(id);

let screen = null;
const showing = { place: "", tab: "play", search: "" };
const left = []; // how the page at each depth was when it was last tapped
const heard = {};

/** Whether this is news since the last screen. A whole screen comes again after every reconnection. */
function isNew(kind, value) {
  const fresh = heard[kind] !== value;
  heard[kind] = value;
  return fresh;
}

function show(next) {
  const before = screen;
  screen = next;
  const { me, depth, css, notice, news } = screen;
  for (const [name, value] of Object.entries(css)) document.documentElement.style.setProperty(name, value);
  document.querySelector("[name=theme-color]").content = css["--mine"] ?? css["--background"];
  document.title = me ? `${me.name} · Throwdown` : "Throwdown";
  if (isNew("notice", `${screen.taps} ${notice.text}`)) tell(notice.text, notice.bad);
  if (isNew("news", news?.number) && news?.text && before?.me) tell(news.text);
  const handout = screen.state?.handout;
  const heldUp = isNew("handout", handout) && handout && before?.me && !me.gm;
  announce();
  const place = `${depth} ${Boolean(me)} ${depth || !me ? screen.page.name : ""}`;
  const turned = isNew("chapter", screen.chapter);
  if (place !== showing.place) arrive(place, before, turned);
  else redraw(turned && depth === 0, isNew("throw", `${screen.throw} ${handout}`));
  if (heldUp && (scrollY > 0 || depth > 0 || showing.tab !== "play")) tell(HELD_UP);
  stayAwake(Boolean(me));
  showExtensions(screen);
}

/** Only a new chapter of the viewer's own, such as their result, takes the page back to its top. */
function redraw(turned, playMovedOn) {
  if (turned) showing.tab = "play";
  const held = holdStill(() => layOut(screen, showing));
  if (turned || (playMovedOn && !held && screen.depth === 0 && showing.tab === "play")) letGo(0);
}

/** A new page starts at its top with the focus on it, and one that is gone back to is as it was left. */
function arrive(place, before, turned) {
  const { depth, chapter } = screen;
  const was = before?.depth > depth && left[depth];
  const back = was?.place === place && (depth > 0 || was.chapter === chapter) && !turned && was;
  Object.assign(showing, { place, search: "", tab: back ? back.tab : "play" });
  forgetWidths();
  holdStill(() => layOut(screen, showing));
  letGo(back ? back.top : 0, before?.taps !== screen.taps);
  const field = depth > 0 && document.querySelector(".play form textarea");
  if (field) fitToItsText(field).select();
  const opening = document.querySelector(".play .opening");
  const cameFrom =
    back && [...document.querySelectorAll("main button")].find((b) => b.dataset.key === back.key);
  const target = field || cameFrom || opening || document.querySelector(".play .title") || byId("main");
  if (before) target.focus({ preventScroll: true });
  if (!back) opening?.scrollIntoView({ block: "center" });
}

function fitToItsText(field) {
  field.style.height = "auto";
  field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
  return field;
}

function announce() {
  const { turn: now, throw: moment, result: told, state } = screen;
  const loaded = "result" in heard;
  const revealed = isNew("result", `${state?.throws} ${told}`) && loaded && told;
  const up = now?.yours && isNew("turn", `${moment} ${now.headline}`);
  const counting = isNew("count", Boolean(now?.beat)) && now?.beat;
  const theirs = up && `${now.headline}. ${now.question ?? now.detail ?? ""}`;
  const news = [counting && "Get ready.", revealed, theirs].filter(Boolean);
  if (news.length) byId("said").replaceChildren(el("p", {}, news.join(" ")));
  if (up && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}

function report(state, waiting, warning) {
  byId("main").setAttribute("aria-busy", Boolean(waiting));
  document.body.dataset.line = state;
  const replaced = [
    el("p", {}, "This seat is open on another page."),
    el("button", { "data-here": true }, "Play here"),
  ];
  patch(byId("link"), state === "offline" && el("p", {}, OFFLINE), state === "replaced" && replaced);
  if (state === "online") untell(NOT_CONNECTED);
  if (state === "online" && !waiting) followDepth(screen.depth);
  if (warning) tell(warning, true);
}

const line = connect(show, report);

function tap(control, { text, key, again } = {}) {
  left[screen.depth] = { ...showing, chapter: screen.chapter, top: scrolledTo(), key };
  const taken = line.tap(control, text, again);
  if (!taken) tell(NOT_CONNECTED, true);
  return taken;
}

function turnTo(tab) {
  showing.tab = tab;
  layOut(screen, showing);
  letGo(0, true);
}

// A page may change under a finger. The tap is for the control that was touched, and the server judges it.
let touched = {};
let last = { timeStamp: Number.NEGATIVE_INFINITY };
addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  const button = target.closest?.("button");
  touched = { id: button?.dataset.id, mistaken: button && wasAnothers(button, clientX, clientY) };
});

function isSecondOfTwo({ clientX, clientY, timeStamp }) {
  const near = Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;
  const second = near && timeStamp - last.timeStamp < DOUBLE_TAP_MS;
  if (!second) last = { clientX, clientY, timeStamp };
  return second;
}

function press(click, { id, key }) {
  if (click.detail === 0)
    tap(id, { key }); // from a keyboard
  else if (isSecondOfTwo(click)) return;
  else if (touched.mistaken) tell(JUST_CHANGED);
  else tap(touched.id ?? id, { key });
}

addEventListener("click", (click) => {
  const data = click.target.closest("button")?.dataset ?? {};
  if (click.target.closest("#notice")) tell("");
  else if (click.target.closest("#top .status")) letGo(0, true);
  else if (click.target.readOnly) click.target.select();
  else if (data.id) press(click, data);
  else if (data.portrait) choosePortrait(data.name, data.portrait);
  else if (data.copy) navigator.clipboard.writeText(data.copy).then(() => tell("Copied."));
  else if (data.route) transfer(data.route, data.accept);
  else if ("here" in data) line.open();
  else if (data.tab && click.target.closest("#tabs")) turnTo(data.tab);
});
addEventListener("submit", (event) => {
  if (!event.target.dataset.id) return;
  event.preventDefault();
  tap(event.target.dataset.id, {
    text: event.target.querySelector("textarea").value.replace(/\s*\n\s*/g, " "),
  });
});
addEventListener("input", ({ target }) => {
  if (target.matches("form[data-id] textarea")) fitToItsText(target);
  if (!target.matches("input.search")) return;
  showing.search = target.value;
  layOut(screen, showing);
  letGo(0, true);
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && screen?.depth > 0) tap("back");
  if (event.key === "Enter" && !event.isComposing && event.target.matches("form[data-id] textarea")) {
    event.preventDefault();
    event.target.form.querySelector("button").click();
  }
});
onBack(() => tap("back", { again: true }));
