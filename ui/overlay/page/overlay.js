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
let fresh = false; // whether the reveal or verdict happened just now, while this page was watching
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
    draw();
  };
  socket.onclose = () => {
    if (previous) staleTimer = setTimeout(() => flags.remove("live"), STALE_AFTER_MS);
    setTimeout(connect, RETRY_MS);
  };
}

/** What a page finds on connecting, or after an undo, is old news and is shown at rest. */
function judgeFreshness(previous) {
  const news = ({ state }) => JSON.stringify([state.reveal, state.verdict]);
  if (previous && (show.reveals !== previous.reveals || (show.state.verdict && fresh && !previous.state.verdict))) {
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
}

function draw() {
  if (!show) return;
  const view = show.state;
  const sides = view.sides.map((names, index) => (names.length > 0 ? names : inPlay(view, index)));
  const winningSide = sides.findIndex((names) => names.includes(view.winner));
  const cue = fresh && show.reveals;
  flags.toggle("fresh", fresh);
  flags.toggle("contest", sides.flat().length > 0);
  fill(part.title, [view.title, view.odds], () => [words("", view.title), view.odds && odds(view.odds)]);
  drawCharacters(view, sides);
  fill(part.stage, [cue, view.reveal], () => fresh && stage(view.reveal));
  part.stage.style.setProperty("--duels", part.stage.childElementCount || 1);
  fill(part.caption, [view.reveal, view.pairings, view.prompt], () => caption(view));
  fill(part.verdict, [cue, view.verdict, winningSide], () => verdict(view.verdict, winningSide, fresh && view.winner));
  fill(part.notice, show.notice, () => words("", show.notice));
  drawCamera();
  [part.left, part.right, part.bench, part.caption].forEach(shrinkToFit);
}

function drawCharacters(view, sides) {
  const known = new Map(Object.entries(view.characters));
  const roomy = options.layout === "full";
  [part.left, part.right].forEach((box, index) => {
    const names = sides[index];
    const leading = [...inPlay(view, index), ...names].filter((name) => names.includes(name));
    const crowded = names.length > (roomy ? 2 : 1);
    const wordy = !roomy && names.some((name) => known.get(name)?.rows);
    const inFull = options.layout === "corner" || wordy || (crowded && !roomy) ? [] : crowded ? leading.slice(0, 1) : names;
    const standing = names.map((name) => known.get(name) ?? { name });
    fill(box, [standing, view.pairings, view.winner, inFull], () => cards(standing, view, inFull));
  });
  const others = [...known.values()].filter(({ name }) => !sides.flat().includes(name));
  const inFull = roomy && sides.flat().length === 0 ? others.map(({ name }) => name) : [];
  fill(part.bench, [others, inFull], () => cards(others, view, inFull));
}

/** Who throws next on a side, or else who has just thrown. */
function inPlay({ pairings, reveal }, index) {
  return (pairings.length > 0 ? pairings : reveal.map((result) => result.sides)).map((pair) => pair[index].name);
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
document.fonts.forEach((font) => font.load());
connect();
