// The story: the lines that were said, the scene between contests, a handout and an adventure's end.

import { el, prose, words } from "./elements.js";

const PAGE_CHARS = 260; // of a longer text, one page shows at a time
const READING_MS = { least: 6000, perCharacter: 70 }; // a subtitle's pace, and a little slower

/** A text that turns its own pages. After the last, `page` is empty, unless it starts again. */
class Pager {
  #pages;
  #index = 0;
  #timer;

  constructor(text, repeats, turned) {
    this.#pages = paged(text);
    const wait = () => {
      const ms = Math.max(READING_MS.least, this.page.length * READING_MS.perCharacter);
      if (this.page && !(repeats && this.#pages.length === 1)) this.#timer = setTimeout(turn, ms);
    };
    const turn = () => {
      this.#index = repeats ? (this.#index + 1) % this.#pages.length : this.#index + 1;
      wait();
      turned();
    };
    wait();
  }

  get page() {
    return this.#pages[this.#index] ?? "";
  }

  get folio() {
    return this.#pages.length > 1 ? `${this.#index + 1}/${this.#pages.length}` : "";
  }

  stop() {
    clearTimeout(this.#timer);
  }
}

/** A page ends at a sentence's end if there is one in its second half, and else at a space. */
function paged(text) {
  const pages = [];
  let rest = [...text];
  while (rest.length > PAGE_CHARS) {
    const most = rest.slice(0, PAGE_CHARS).join("");
    const ends = [/^.*(?:[.!?…]["”’]?\s|[。！？])/s, /^.*\s/s].map((end) => most.match(end)?.[0] ?? "");
    const page = ends.find((each) => each.length > PAGE_CHARS / 2) ?? most;
    pages.push(page.trim());
    rest = rest.slice([...page].length);
  }
  return [...pages, rest.join("").trim()];
}

/** Keeps each text's place in its pages for as long as the view has that text. */
export class Teller {
  #pagers = new Map();
  #turned;
  #lines = [];
  #scene = null;

  constructor(turned) {
    this.#turned = turned;
  }

  /** A source that `keeps` lines shows them until play moves on. Others show only what is `news`, for a while. */
  follow(view, { keeps, news }) {
    const before = this.#pagers;
    this.#pagers = new Map();
    const pager = (place, text, repeats, wanted) => {
      const key = JSON.stringify([place, text, repeats]);
      this.#pagers.set(key, before.get(key) ?? new Pager(wanted ? text : "", repeats, this.#turned));
      return this.#pagers.get(key);
    };
    this.#lines = view.lines.map(({ number, speaker, text }) => [
      speaker,
      pager(number, text, keeps, keeps || news),
    ]);
    const scene = sceneOf(view, keeps);
    this.#scene = scene && [scene, pager("scene", scene.text, true, true)];
    for (const [key, each] of before) if (!this.#pagers.has(key)) each.stop();
  }

  /** The newest lines that make up one page together. */
  get lines() {
    const open = this.#lines.map(([speaker, { page, folio }]) => ({ speaker, page, folio }));
    const unread = open.filter(({ page }) => page);
    const charsFrom = (index) => unread.slice(index).reduce((sum, { page }) => sum + [...page].length, 0);
    return unread.filter((_, index) => charsFrom(index) <= PAGE_CHARS).slice(-3);
  }

  get scene() {
    if (!this.#scene) return null;
    const [{ above, title, picture }, { page, folio }] = this.#scene;
    return { above, title, picture, page, folio };
  }
}

function sceneOf({ ending, story, pairings, reveal, prompt }, always) {
  if (ending) return { above: ending.title, title: "The End", text: ending.text, picture: ending.picture };
  const between = pairings.length === 0 && reveal.length === 0 && !prompt;
  return story && (between || always) && { title: story.scene, text: story.text, picture: story.picture };
}

export function said({ speaker, page, folio }) {
  return el("p", "said", speaker && words("speaker", speaker), told(page, folio));
}

export function scene({ above, title, picture, page, folio }) {
  return el(
    "div",
    ["setting", above && "ending"],
    picture && image(picture),
    el("div", "text", prose("step", above), prose("scene", title), told(page, folio)),
  );
}

export function handout(picture, title) {
  return [image(picture), title && el("p", "", prose("scene", title))];
}

function told(page, folio) {
  const text = prose("told", page);
  if (folio) text.append(" ", el("span", "folio", folio));
  return text;
}

/** A picture is served only while it is on show, which may be over before the streamer's delay is. */
export function fetchAhead({ handout, story, ending }) {
  for (const id of [handout, story?.picture, ending?.picture]) if (id) image(id);
}

function image(id) {
  return Object.assign(el("img", "picture"), { src: `/look/pictures/${id}.webp`, alt: "" });
}
