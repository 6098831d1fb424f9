// Films one throw. Each frame is stamped with its capture time from this page's beat, and sent in order.

import { call } from "../page/calls.js";

const PIXELS = 320 * 240; // larger frames were read no better
const QUALITY = 0.5;
const LEAST_APART_MS = 25; // every other frame of a 60 fps camera
const [BATCH_MS, LANDING_BATCH_MS] = [200, 50]; // before the beat, and once the call is waited for
const PAGE = Math.random().toString(36).slice(2);

/** The answer, or null if the link is down. */
export async function post(route, message) {
  try {
    const init = { method: "POST", body: JSON.stringify(message), keepalive: route === "state" };
    const answer = await call(new URL(route, import.meta.url), init);
    return answer.ok ? await answer.json() : null;
  } catch {
    return null;
  }
}

/** `mark` is told when sending starts and stops. */
export async function film(video, { take, filmed_s }, beatMs, mark, signal) {
  const [fromMs, untilMs] = filmed_s.map((seconds) => beatMs + seconds * 1000);
  const scale = Math.min(1, Math.sqrt(PIXELS / (video.videoWidth * video.videoHeight)));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [video.videoWidth * scale, video.videoHeight * scale];
  const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  pen.imageSmoothingQuality = "high";
  const frames = [];
  let [newestMs, more] = [0, true];

  eachFrame(video, (atMs) => {
    if (signal.aborted || !more || atMs > untilMs) return false;
    if (atMs >= fromMs && atMs - newestMs >= LEAST_APART_MS) {
      newestMs = atMs;
      pen.drawImage(video, 0, 0, canvas.width, canvas.height);
      frames.push([(atMs - beatMs) / 1000, canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]]);
    }
    return true;
  });

  await until(fromMs);
  if (!signal.aborted) mark(true);
  while (more && !signal.aborted) {
    const [nowMs, batch] = [performance.now(), frames.slice()];
    const last = nowMs > untilMs;
    const answer =
      (batch.length || last) && (await post("frames", { take, page: PAGE, frames: batch, last }));
    if (answer) {
      frames.splice(0, batch.length);
      more = answer.more;
    }
    const hurry = answer !== null && nowMs + BATCH_MS > beatMs;
    await until(nowMs + (hurry ? LANDING_BATCH_MS : BATCH_MS));
  }
  if (!signal.aborted) mark(false);
}

/** Until `see` returns false. An older browser tells neither of a new frame nor when it was captured. */
function eachFrame(video, see) {
  const next = video.requestVideoFrameCallback?.bind(video) ?? ((then) => setTimeout(then, 1000 / 30));
  const step = (_, frame) => see(frame?.captureTime ?? performance.now()) && next(step);
  next(step);
}

function until(atMs) {
  return new Promise((resolve) => setTimeout(resolve, atMs - performance.now()));
}
