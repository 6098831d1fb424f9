// Edits on their way to the table: in order, and sent again until they arrive. They go one at a time,
// except that a slow picture holds up only what could move its place.

import { call } from "../page/calls.js";

const PAUSE_MS = 400; // in typing, after which it is sent
const RETRY_MS = 2000;
const NOT_CONNECTED =
  "Throwdown does not answer, so this is not saved yet. Keep this page open: it tries again.";

export class Saving {
  #waiting = [];
  #sending = new Set();
  #timer = 0;

  /** `heard` gets each request with its answer; `changed` is called when `busy` or `trouble` may differ. */
  constructor(heard, changed) {
    Object.assign(this, { heard, changed, trouble: "" });
  }

  get busy() {
    return this.#waiting.length > 0 || this.#sending.size > 0;
  }

  /** True if a request that has no answer yet passes this test. */
  awaits(test) {
    return [...this.#sending, ...this.#waiting].some(test);
  }

  /** True while the table has yet to hear what this control holds. */
  holds(control) {
    return this.awaits((each) => each.control === control);
  }

  /** A request is `{ route, leaf, control, body, typed }`. Typing replaces what is still unsent of itself. */
  add(request) {
    const last = this.#waiting.at(-1);
    if (request.typed && last?.typed && last.control === request.control) this.#waiting.pop();
    this.#waiting.push(request);
    this.#sendIn(request.typed ? PAUSE_MS : 0);
    this.changed();
  }

  #sendIn(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), wait);
  }

  async #send() {
    const [request] = this.#waiting;
    if (!request || ![...this.#sending].every((each) => mayOvertake(request, each))) return;
    this.#sending.add(this.#waiting.shift());
    const answer = await ask(request);
    this.#sending.delete(request);
    this.trouble = answer ? "" : NOT_CONNECTED;
    if (answer) this.heard(request, answer);
    else this.#waiting.unshift(request);
    this.changed();
    this.#sendIn(answer ? 0 : RETRY_MS);
  }
}

export function isPicture({ route }) {
  return route === "picture" || route === "face";
}

export function isSameLeaf(one, other) {
  return one.draft === other.draft && one.mark === other.mark;
}

function mayOvertake(request, earlier) {
  const harmless = request.typed || request.route === "leaf" || request.control === "add-scene";
  return isPicture(earlier) && !isPicture(request) && (harmless || !isSameLeaf(request.leaf, earlier.leaf));
}

export function address(route, { draft, mark }, more = {}) {
  return `${route}?${new URLSearchParams({ ...(draft === null ? {} : { draft, mark }), ...more })}`;
}

/** Nothing, if it is worth sending again. */
async function ask({ route, leaf, control = "", body }) {
  try {
    const named = address(route, leaf, { control, name: body?.name ?? "" });
    const answer = await call(named, body === undefined ? {} : { method: "POST", body });
    return [429, 503].includes(answer.status) ? null : await answer.json();
  } catch {
    return null;
  }
}
