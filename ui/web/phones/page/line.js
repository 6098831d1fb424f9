// The line to the table: one request always waits for the next screen. It comes back by itself, and sends
// each tap until it is answered, one at a time.

import { hello, keep } from "./keys.js";

const POLL_MS = 8000; // the longest that the table holds a poll
const PATIENCE_MS = 3500; // a request that is this late has met a dead connection
const RETRY_MS = [200, 500, 1000, 2000];
const QUIET_POLL_MS = 300; // in a browser with many tabs, the table answers some polls at once
const MOST_RESENDS = 3; // in case it is the tap itself that breaks the connection
const GONE = 410;
const LOST = "The connection broke as you tapped. Check whether it counted.";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** `show` gets each screen, and `report` "online", "offline" or "replaced", whether a tap is
 * unanswered, and perhaps a warning. */
export function connect(show, report) {
  let line = null; // its token, and a way to end all its requests
  let state = "connecting";
  let failures = 0;
  let nextTry = 0;
  let answered = 0;
  let taps = [];
  let resends = 0;
  let unanswered = 0;

  /** Only the wait for an answer to begin is short: a long screen may then take its time on a slow link. */
  async function request(on, address, init, holdMs = 0) {
    const giveUp = (ms) => setTimeout(() => on === line && retry(), ms * (1 + Math.min(failures, 2)));
    let late = giveUp(holdMs + PATIENCE_MS);
    try {
      const answer = await fetch(address, { ...init, headers: { Line: on.token }, signal: on.ending.signal });
      clearTimeout(late);
      late = giveUp(POLL_MS);
      if (!answer.ok) throw answer.status;
      return { number: answer.headers.get("Screen"), said: answer.status === 200 && (await answer.json()) };
    } catch (why) {
      if (on === line) (why === GONE ? open : retry)();
      return null;
    } finally {
      clearTimeout(late);
    }
  }

  const post = (on, address, message) =>
    request(on, address, { method: "POST", body: JSON.stringify(message) });

  function drop() {
    clearTimeout(nextTry);
    clearTimeout(unanswered);
    const ended = line;
    line = null;
    ended?.ending.abort();
    if (ended?.token)
      fetch("/line", { method: "DELETE", headers: { Line: ended.token }, keepalive: true }).catch(() => {});
  }

  async function open() {
    drop();
    const on = { token: "", ending: new AbortController(), greeted: false };
    line = on;
    const welcome = (await post(on, "/line", hello()))?.said;
    if (on !== line) return;
    on.token = welcome.line;
    if (welcome.key) keep(welcome.key);
    for (let seen = 0; on === line; ) {
      const answer = await request(on, `/line?seen=${seen}`, {}, POLL_MS);
      if (on !== line) return;
      seen = answer.number ?? seen;
      if (!answer.said) await pause(QUIET_POLL_MS);
      else if (answer.said.again) open();
      else if (answer.said.replaced) giveWay();
      else receive(answer.said, on);
    }
  }

  function retry() {
    drop();
    state = "offline";
    report(state);
    nextTry = setTimeout(open, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  function giveWay() {
    drop();
    taps = [];
    state = "replaced";
    report(state);
  }

  /** The tap may get through on one connection while the poll waits on a dead one. */
  async function sendNextTap() {
    const [on, number] = [line, answered];
    if (!(await post(on, "/line/tap", { ...taps[0], number }))) return;
    if (on === line && answered === number) unanswered = setTimeout(open, PATIENCE_MS);
  }

  function receive(screen, on) {
    const first = !on.greeted;
    const unsure = first && taps.length > 0 && (!screen.resumed || ++resends > MOST_RESENDS);
    const moved = screen.taps !== answered;
    if (unsure) taps = [];
    else if (moved) taps.shift();
    if (unsure || moved) {
      resends = 0;
      clearTimeout(unanswered);
    }
    [answered, failures, state, on.greeted] = [screen.taps, 0, "online", true];
    if (screen.key) keep(screen.key);
    if (taps.length && (moved || first)) sendNextTap();
    // A fault in drawing one screen must not end the line.
    queueMicrotask(() => show(screen));
    queueMicrotask(() => report(state, taps.length > 0, unsure && LOST));
  }

  /** A phone that slept is not told that its connections died. */
  const wake = () => document.hidden || state === "replaced" || open();
  for (const event of ["visibilitychange", "online"]) addEventListener(event, wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  addEventListener("pagehide", drop);
  addEventListener("offline", retry);
  addEventListener("hashchange", () => location.hash && open());
  open();

  return {
    open,
    /** Whether it was taken. Nothing is kept for later while offline, when the page may be out of date. */
    tap(control, text = "", again = false) {
      if (state !== "online") return false;
      if (!again && taps.at(-1)?.control === control) return true; // an impatient thumb
      if (taps.push({ control, text: text.toWellFormed?.() ?? text }) === 1 && line?.greeted) sendNextTap();
      report(state, true);
      return true;
    },
  };
}
