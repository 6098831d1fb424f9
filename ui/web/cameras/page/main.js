// "Throw at my camera": the button, one's own picture, and the camera's comings and goings.

import { el, patch } from "../page/dom.js";
import { count } from "./count.js";
import { film, post } from "./film.js";
import { freezeFrames } from "./hands.js";
import { lightAdvice } from "./light.js";

const HEARTBEAT_MS = 1500;
const WISH = { video: { facingMode: "user", width: { ideal: 640 }, frameRate: { ideal: 30 } } };
const PLACING = "Prop this up, and pump your fist inside the ring, about an arm's length away.";
const TROUBLES = {
  NotAllowedError: "The browser did not allow the camera. Allow it in this site's settings, and try again.",
  NotFoundError: "This device has no camera. Tap your throws instead.",
  NotReadableError: "Another program has the camera. Close it, and try again.",
};
const INSECURE =
  "A browser gives its camera only to an HTTPS page. Ask the GM to start without --phones-http.";

export function start(slot) {
  const [preview, filmed] = [video(), video()];
  const [words, buttons] = [el("div.camera-words", { role: "status" }), el("div.list")];
  const frame = el("div.camera-frame", {}, preview, el("span.camera-ring"), el("span.camera-mark"));
  const banner = el("div.camera-count", { "aria-hidden": "true" }, filmed, el("b"), el("span.camera-mark"));
  const showHands = freezeFrames(slot);
  const section = el("section.camera", { "aria-label": "My camera" }, frame, words, buttons);
  slot.append(section);
  document.head.append(el("link", { rel: "stylesheet", href: new URL("camera.css", import.meta.url) }));
  document.body.append(banner);

  let [panel, stream, sound, take, trouble] = [null, null, null, null, ""];
  let wanted = "camera" in sessionStorage;
  let opening = false;

  function draw() {
    slot.hidden = !panel;
    frame.hidden = !stream;
    document.body.toggleAttribute("data-own-count", Boolean(take));
    banner.classList.toggle("shown", Boolean(take));
    const advice = stream && (panel?.ready ? lightAdvice(preview) || PLACING : "Starting the hand reader…");
    patch(
      words,
      trouble && el("p.note.alert", {}, trouble),
      advice && el("p.note", {}, advice),
      stream && el("p.note.tried", {}, panel?.said),
    );
    patch(
      buttons,
      stream
        ? [button("try", "Try a throw", "", !panel?.ready), button("off", "Camera off")]
        : button("on", "Throw at my camera", "It sends pictures only during a throw. None is stored."),
    );
  }

  function mark(sending) {
    for (const each of [frame, banner]) {
      const label = each.querySelector(".camera-mark");
      label.classList.toggle("sending", sending);
      label.textContent = sending ? "Sending to the table" : "Only you see this";
    }
  }

  /** The camera is open just while it is wanted, by someone who plays, on a page in sight. */
  async function settle() {
    const due = wanted && panel && !document.hidden;
    if (stream && !(due && stream.active)) {
      endTake();
      for (const track of stream.getTracks()) track.stop();
      stream = null;
      post("state", { on: false });
    }
    if (due && !stream && !opening) return open();
    if (stream) post("state", { on: true });
    draw();
  }

  async function open() {
    opening = true;
    try {
      stream = await navigator.mediaDevices.getUserMedia(WISH);
      for (const each of [preview, filmed]) each.srcObject = stream;
      await Promise.all([preview.play(), filmed.play()]);
    } catch (error) {
      const cause = TROUBLES[error.name] ?? "The camera would not start. Try again, or tap your throws.";
      want(false, isSecureContext ? cause : INSECURE);
    }
    opening = false;
    settle();
  }

  function want(on, why = "") {
    [wanted, trouble] = [on, why];
    if (on) sessionStorage.camera = "";
    else sessionStorage.removeItem("camera");
  }

  function beginTake(cue) {
    const stop = new AbortController();
    take = { number: cue.take, stop };
    const beatMs = count(cue, banner.querySelector("b"), sound, stop.signal);
    film(filmed, cue, beatMs, mark, stop.signal);
  }

  function endTake() {
    take?.stop.abort();
    take = null;
    mark(false);
  }

  // A browser lets a page make sound only once it has been touched.
  addEventListener("click", async ({ target }) => {
    const action = target.closest("[data-camera]")?.dataset.camera;
    if (action || wanted) {
      sound ??= window.AudioContext && new AudioContext();
      sound?.resume();
    }
    if (action === "try") post("try", {});
    else if (action) {
      want(action === "on");
      await settle();
      if (stream) section.scrollIntoView({ block: "nearest" });
    }
  });
  document.addEventListener("visibilitychange", settle);
  setInterval(settle, HEARTBEAT_MS);
  mark(false);

  return (screen) => {
    const before = panel;
    panel = screen.extras?.camera;
    showHands(panel);
    if (take && take.number !== panel?.count?.take) endTake();
    if (stream && panel?.count && !take) beginTake(panel.count);
    if (!before !== !panel) settle();
    else draw();
  };
}

function video() {
  return Object.assign(el("video", { playsinline: true, "aria-hidden": "true" }), { muted: true });
}

function button(action, name, detail, disabled) {
  return el(
    detail ? "button.choice" : "button.choice.short",
    { "data-camera": action, disabled },
    el("span", {}, el("b", {}, name), detail && el("small", {}, detail)),
  );
}
