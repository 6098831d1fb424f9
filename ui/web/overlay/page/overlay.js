// Keeps the page in step with the server. It draws the public view and knows no rules.

import { cards } from "./cards.js";
import { hush, soundBeat, soundEnding, soundResult } from "./cues.js";
import { el, fill, knowNames, prose, sentence } from "./elements.js";
import { fit } from "./fitting.js";
import { Link } from "./link.js";
import { wear } from "./look.js";
import { applyOptions, PARTS, watchCustomCss } from "./options.js";
import { fetchAhead, handout, said, scene, Teller } from "./story.js";
import { beat, caption, stage, verdict } from "./throws.js";

const LAST_WORD_MS = 1500; // "Shoot!" stays while the hands are read, unless the reveal comes first
const MISTAKES_MS = 20000; // enough to be seen while a source is set up, and not for a whole stream
const MOST_STACKED = 3; // a side with more cards than this makes a crowd

const BOXES = ["title", "bench", "left", "right", "story", "scene", "stage"]; // each gets its room in turn

const part = Object.fromEntries([...document.querySelectorAll("[id]")].map((each) => [each.id, each]));
const flags = document.body.classList;
const timers = {};
let options = applyOptions();
let show = null; // the last message that fell due
let connections = 0;
let fresh = false; // whether the reveal happened just now, while this page was watching
let beatShown = null;
const teller = new Teller(draw);

const link = new Link({
  arrived({ hidden, state }) {
    fetchAhead(state);
    if (flags.contains("hidden") === hidden) return;
    flags.toggle("hidden", hidden);
    draw();
  }, // hiding does not wait for the delay
  lost: () => flags.remove("live"),
  due(message, previous) {
    show = message;
    if (!previous) connections += 1;
    flags.add("live");
    wear(show.look, options);
    judgeFreshness(previous);
    knowNames([...Object.keys(show.state.characters), ...show.state.people.map(({ name }) => name)]);
    teller.follow(show.state, { keeps: options.layout === "narration", news: Boolean(previous) });
    if (previous && show.state.ending && !previous.state.ending && !show.hidden) soundEnding();
    judgeRest();
    count(show.countdown, performance.now());
  },
});

/** Do it later, and draw. It takes the place of whatever was waiting under that name. */
function later(name, ms, action) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(() => {
    action();
    draw();
  }, ms);
}

/** What a page finds on connecting, or after an undo, is old news and is shown at rest. */
function judgeFreshness(previous) {
  const news = ({ state }) => JSON.stringify([state.reveal, state.verdict]);
  if (
    previous &&
    show.state.result &&
    (show.reveals > previous.reveals || show.verdicts > previous.verdicts)
  ) {
    fresh = options.holdS > 0;
    if (!show.hidden) soundResult(show.state.result);
    later("fresh", options.holdS * 1000, () => {
      fresh = false;
    });
  } else if (!previous || show.countdown || news(show) !== news(previous)) {
    fresh = false;
    hush();
  }
}

/** Between contests, the page may hide itself. Anything that happens brings it back for a while. */
function judgeRest() {
  const { pairings, prompt } = show.state;
  clearTimeout(timers.rest);
  flags.remove("resting");
  if (options.autohideS > 0 && pairings.length === 0 && !prompt && !show.countdown) {
    const holdS = fresh ? options.holdS : 0;
    later("rest", Math.max(options.autohideS, holdS) * 1000, () => flags.add("resting"));
  }
}

/** The server sends times relative to its message, so the two clocks need not agree. */
function count(countdown, heardMs) {
  clearTimeout(timers.beat);
  let index = null; // -1 before the first beat
  if (countdown) {
    const firstMs = heardMs + countdown.first_in_s * 1000;
    const beatsMs = countdown.words.map((_, each) => firstMs + each * countdown.interval_s * 1000);
    const changesMs = [...beatsMs, beatsMs.at(-1) + LAST_WORD_MS];
    const nowMs = performance.now();
    const next = changesMs.findIndex((ms) => ms > nowMs);
    if (next >= 0 && !(show.notice && next === beatsMs.length)) {
      index = next - 1;
      timers.beat = setTimeout(count, changesMs[next] - nowMs, countdown, heardMs);
    }
  }
  if (index !== null && index !== beatShown && !show.hidden) soundBeat(index, countdown.words);
  beatShown = index;
  flags.toggle("counting", index !== null);
  fill(part.count, index, () => index !== null && beat(countdown.words, index));
  draw();
}

function draw() {
  if (!show) return;
  const view = show.state;
  const sides = (view.stage ?? view.sides).map((names, index) => (names.length > 0 ? names : inPlay(index)));
  const cue = fresh && [show.reveals, show.verdicts];
  const dressed = show.look.css;
  flags.toggle("fresh", fresh);
  document.body.dataset.tone = view.result?.tone ?? "even";
  fill(part.title, [view.title, view.stakes, view.odds], () => title(view));
  drawStory(view);
  drawCharacters(view, sides);
  fill(part.stage, [cue, view.reveal, show.hands, dressed], () => fresh && stage(view.reveal, show.hands));
  const result = flags.contains("counting") ? null : view.result;
  const told = [cue, result, view.reveal, view.pairings, view.prompt, view.describer, dressed];
  fill(part.caption, told, () => caption(result, view));
  fill(part.verdict, [cue, result, dressed], () => result && verdict(result, view, fresh));
  fill(part.notice, show.notice, () => sentence("", show.notice));
  part.notice.classList.toggle("trouble", show.trouble);
  flags.toggle("vacant", ![...part.story.children].some((each) => each.firstChild));
  drawCamera();
  fit(
    part.page,
    BOXES.map((id) => part[id]),
    options.scale,
  );
}

function drawCharacters(view, sides) {
  flags.toggle(
    "crowd",
    sides.some((names) => names.length > MOST_STACKED),
  );
  const known = new Map(Object.entries(view.characters));
  const throwing = [0, 1].flatMap(inPlay);
  const marks = { throwing, fell: fresh ? view.reveal.flatMap(({ fell }) => fell) : [] };
  const drawInto = (box, shown, inFull) => {
    const faces = shown.map(({ name }) => show.look.portraits[name]);
    const data = [shown, inFull, marks, view.pairings, view.winner, faces, show.look.css];
    fill(box, data, () => cards(shown, view, { inFull, ...marks }));
  };
  [part.left, part.right].forEach((box, index) => {
    // The GM has no card, unless it is to say that their throw is locked.
    const locked = (name) => view.pairings.some((pair) => pair[index].name === name && pair[index].locked);
    const standing = sides[index].flatMap((name) => known.get(name) ?? (locked(name) ? { name } : []));
    drawInto(box, standing, withRoom(standing, inPlay(index)));
  });
  const party = options.layout === "party";
  const resting = party || sides.flat().length === 0 ? [...known.values()].filter(({ hero }) => hero) : [];
  drawInto(
    part.bench,
    resting,
    party || (options.layout === "full" && !teller.scene) ? resting.map(({ name }) => name) : [],
  );
}

/** Those on a side whose whole card this layout has room for. */
function withRoom(standing, playing) {
  const names = standing.map(({ name }) => name);
  if (teller.scene && !PARTS.includes(options.layout)) return [];
  if (!["full", "left", "right"].includes(options.layout)) {
    return options.layout === "lower-third" && names.length === 1 && !flags.contains("crowd") ? names : [];
  }
  if (names.length <= 2) return names;
  return playing.length === 1 ? playing : [];
}

/** Who has just thrown on a side, or else who throws next. */
function inPlay(index) {
  const { pairings, reveal } = show.state;
  const next = pairings.filter((pair) => pair.every(({ name }) => show.throwing.includes(name)));
  const pairs = fresh || pairings.length === 0 ? reveal.map((result) => result.sides) : next;
  return [...new Set(pairs.map((pair) => pair[index].name))];
}

function title({ title: heading, stakes, odds: chances }) {
  return [
    heading && el("p", "heading", sentence("", heading), chances && odds(chances)),
    stakes && el("p", "stakes", el("span", "", "At stake:"), prose("", stakes)),
  ];
}

function odds({ optimal, estimated }) {
  const first = Math.round(optimal * 100);
  const bar = el("i", "");
  bar.style.setProperty("--share", `${first}%`);
  return el("span", "odds", estimated ? "Odds, about" : "Odds", el("b", "first", `${first}%`), bar);
}

/** The narration's own source has room for the lines or for the scene. */
function drawStory(view) {
  const { lines } = teller;
  const setting = options.layout === "narration" && lines.length > 0 ? null : teller.scene;
  fill(part.narration, lines, () => lines.map(said));
  fill(part.scene, setting, () => setting && scene(setting));
  const whole = !PARTS.includes(options.layout) && options.layout !== "camera" && options.handouts === "on";
  const picture = (whole || options.layout === "handout") && view.handout;
  fill(part.handout, [picture, view.handout_title], () => picture && handout(picture, view.handout_title));
  flags.toggle("handing", Boolean(picture) && !flags.contains("counting"));
}

function drawCamera() {
  const wanted = show.feed_on && (options.camera !== "off" || options.layout === "camera");
  const path = options.feed === "full" ? "/feed/full" : "/feed";
  fill(part.camera, wanted && [connections, path], () => {
    part.camera.firstChild?.removeAttribute("src"); // a picture that is merely removed goes on downloading
    return wanted && Object.assign(el("img", ""), { src: `${path}?${performance.now()}`, alt: "" });
  });
}

function tellMistakes() {
  const { mistakes } = options;
  fill(part.mistakes, mistakes, () => {
    later("mistakes", MISTAKES_MS, () => part.mistakes.replaceChildren());
    return mistakes.map((each) => el("p", "", each));
  });
}

watchCustomCss(() => {
  options = applyOptions();
  tellMistakes();
  link.tune(options);
  if (!show) return;
  wear(show.look, options);
  teller.follow(show.state, { keeps: options.layout === "narration", news: false });
  judgeRest();
  draw();
});
addEventListener("resize", draw);
document.fonts.addEventListener("loadingdone", draw);
tellMistakes();
link.tune(options);
