// Keeps the page in step with the server. It draws the public view and knows no rules.

import { cards } from "./cards.js";
import { el, fill, shrinkToFit, words } from "./elements.js";
import { applyOptions, watchCustomCss } from "./options.js";
import { beat, caption, stage, verdict } from "./throws.js";

const RETRY_MS = 500;
const STALE_AFTER_MS = 4000; // a quick restart goes unseen; after a real stop, old scores leave the stream
const LAST_WORD_MS = 1500; // "Shoot!" stays while the hands are read, unless the reveal comes first

const part = Object.fromEntries([...document.querySelectorAll("[id]")].map((each) => [each.id, each]));
const flags = document.body.classList;
let options = applyOptions();
let show = null; // the last message
let connections = 0;
let fresh = false; // whether the reveal happened just now, while this page was watching
let freshTimer, beatTimer, staleTimer;

function connect() {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  let previous = null;
  socket.onmessage = (event) => {
    show = JSON.parse(event.data);
    if (!previous) connections += 1;
    clearTimeout(staleTimer);
    flags.add("live");
    judgeFreshness(previous);
    previous = show;
    count(show.countdown, performance.now());
  };
  socket.onclose = () => {
    if (previous) staleTimer = setTimeout(() => flags.remove("live"), STALE_AFTER_MS);
    setTimeout(connect, RETRY_MS);
  };
}

/** What a page finds on connecting, or after an undo, is old news and is shown at rest. */
function judgeFreshness(previous) {
  const news = ({ state }) => JSON.stringify([state.reveal, state.verdict]);
  if (previous && show.reveals !== previous.reveals) {
    fresh = options.holdS > 0;
    clearTimeout(freshTimer);
    freshTimer = setTimeout(() => {
      fresh = false;
      draw();
    }, options.holdS * 1000);
  } else if (!previous || show.countdown || news(show) !== news(previous)) {
    fresh = false;
  }
}

/** The server sends times relative to its message, so the two clocks need not agree. */
function count(countdown, heardMs) {
  clearTimeout(beatTimer);
  let index = null; // -1 before the first beat
  if (countdown) {
    const firstMs = heardMs + countdown.first_in_s * 1000;
    const beatsMs = countdown.words.map((_, each) => firstMs + each * countdown.interval_s * 1000);
    const changesMs = [...beatsMs, beatsMs.at(-1) + LAST_WORD_MS];
    const nowMs = performance.now();
    const next = changesMs.findIndex((ms) => ms > nowMs);
    if (next >= 0 && !(show.notice && next === beatsMs.length)) {
      index = next - 1;
      beatTimer = setTimeout(count, changesMs[next] - nowMs, countdown, heardMs);
    }
  }
  flags.toggle("counting", index !== null);
  fill(part.count, index, () => index !== null && beat(countdown.words, index));
  draw();
}

function draw() {
  if (!show) return;
  const view = show.state;
  const sides = view.sides.map((names, index) => (names.length > 0 ? names : inPlay(view, index)));
  const winningSide = sides.findIndex((names) => names.includes(view.winner));
  const cue = fresh && show.reveals;
  flags.toggle("fresh", fresh);
  fill(part.title, [view.title, view.odds], () => [words("", view.title), view.odds && odds(view.odds)]);
  drawCharacters(view, sides);
  fill(part.stage, [cue, view.reveal], () => fresh && stage(view.reveal));
  part.stage.style.setProperty("--duels", part.stage.childElementCount || 1);
  const told = [flags.contains("counting") ? [] : view.reveal, view.pairings, view.prompt];
  fill(part.caption, told, () => caption(...told));
  const ending = view.reveal.some(({ headline }) => `${headline}.` === view.verdict) ? "" : view.verdict; // said once
  fill(part.verdict, [cue, ending, winningSide], () => verdict(ending, winningSide, fresh && view.winner));
  fill(part.notice, show.notice, () => words("", show.notice));
  drawCamera();
  [part.left, part.right, part.bench, part.caption].forEach(shrinkToFit);
}

function drawCharacters(view, sides) {
  const known = new Map(Object.entries(view.characters));
  [part.left, part.right].forEach((box, index) => {
    const standing = sides[index].map((name) => known.get(name) ?? { name });
    const inFull = withRoom(standing, inPlay(view, index));
    fill(box, [standing, inFull, view.pairings, view.winner], () => cards(standing, view, inFull));
  });
  const resting = sides.flat().length > 0 ? [] : [...known.values()];
  const inFull = options.layout === "full" ? resting.map(({ name }) => name) : [];
  fill(part.bench, [resting, inFull], () => cards(resting, view, inFull));
}

/** Those on a side whose whole card this layout has room for. */
function withRoom(standing, playing) {
  const names = standing.map(({ name }) => name);
  if (options.layout === "full") return names.length > 2 ? playing.slice(0, 1) : names;
  return options.layout === "lower-third" && names.length === 1 ? names : [];
}

/** Who has just thrown on a side, or else who throws next. */
function inPlay({ pairings, reveal }, index) {
  const thrown = reveal.map((result) => result.sides);
  return (fresh || pairings.length === 0 ? thrown : pairings).map((pair) => pair[index].name);
}

function odds({ optimal, estimated }) {
  const first = Math.round(optimal * 100);
  const bar = el("i", "");
  bar.style.setProperty("--share", `${first}%`);
  return el("span", "odds", estimated ? "Odds, about" : "Odds", el("b", "first", `${first}%`), bar);
}

function drawCamera() {
  const wanted = show.feed_on && (options.camera !== "off" || options.layout === "camera");
  fill(part.camera, wanted && connections, () => {
    part.camera.firstChild?.removeAttribute("src"); // a picture that is merely removed goes on downloading
    return wanted && Object.assign(el("img", ""), { src: `/feed?${performance.now()}`, alt: "" });
  });
}

watchCustomCss(() => {
  options = applyOptions();
  draw();
});
addEventListener("resize", draw);
document.fonts.addEventListener("loadingdone", draw);
for (const font of document.fonts) font.load();
connect();
