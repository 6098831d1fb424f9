// The socket. It comes back by itself, and sends each tap until it is answered, one at a time.

import { hello, keep } from "./keys.js";

const PING_EVERY_MS = 4000;
const PATIENCE_MS = 3500; // a socket that is silent for this long after a question is dead
const RETRY_MS = [200, 500, 1000, 2000];
const MOST_RESENDS = 3; // in case it is the tap itself that breaks the connection
const LOST = "The connection broke as you tapped. Check whether it counted.";

/** `show` gets each screen, and `report` "online", "offline" or "replaced", whether a tap is
 * unanswered, and perhaps a warning. */
export function connect(show, report) {
  let socket = null;
  let state = "connecting";
  let failures = 0;
  let timer = 0; // for the answer that is due or, with no socket, for the next try
  let answered = 0;
  let taps = [];
  let resends = 0;

  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    timer ||= setTimeout(retry, PATIENCE_MS);
  }

  function drop() {
    clearTimeout(timer);
    timer = 0;
    if (socket) Object.assign(socket, { onmessage: null, onclose: null, onopen: null }).close();
    socket = null;
  }

  function open() {
    drop();
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    socket = new WebSocket(address);
    let greeted = false;
    socket.onopen = () => send(hello());
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      clearTimeout(timer);
      timer = 0;
      if (message.again) open();
      else if (message.replaced) giveWay();
      else if (message.page) {
        receive(message, greeted);
        greeted = true;
      }
    };
    timer = setTimeout(retry, 2 * PATIENCE_MS);
  }

  function retry() {
    drop();
    state = "offline";
    report(state);
    timer = setTimeout(open, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  function giveWay() {
    drop();
    taps = [];
    state = "replaced";
    report(state);
  }

  function receive(screen, greeted) {
    const unsure = !greeted && taps.length > 0 && (!screen.resumed || ++resends > MOST_RESENDS);
    const moved = screen.taps !== answered;
    if (unsure) taps = [];
    else if (moved) taps.shift();
    if (unsure || moved) resends = 0;
    [answered, failures, state] = [screen.taps, 0, "online"];
    if (screen.key) keep(screen.key);
    if (taps.length && (moved || !greeted)) send({ ...taps[0], number: answered });
    show(screen);
    report(state, taps.length > 0, unsure && LOST);
  }

  function wake() {
    if (document.hidden || state === "replaced") return;
    if (socket) send({ type: "ping" });
    else open();
  }

  setInterval(() => socket && wake(), PING_EVERY_MS);
  for (const event of ["visibilitychange", "online", "pageshow"]) addEventListener(event, wake);
  addEventListener("offline", retry);
  addEventListener("hashchange", () => location.hash && open());
  open();

  return {
    open,
    /** Whether it was taken. Nothing is kept for later while offline, when the page may be out of date. */
    tap(control, text = "") {
      if (state !== "online") return false;
      if (taps.some((each) => each.control === control)) return true;
      if (taps.push({ type: "tap", control, text: text.toWellFormed?.() ?? text }) === 1)
        send({ ...taps[0], number: answered });
      report(state, true);
      return true;
    },
  };
}
