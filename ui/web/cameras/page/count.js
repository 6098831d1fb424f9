// The page's own count. It starts when the page hears of it, so a slow link makes it later but never shorter.

const READY_S = 0.3; // before the first word, at the least
const [BEAT_HZ, SHOOT_HZ] = [520, 880];
const [BEAT_S, SHOOT_S] = [0.09, 0.22];

/** Shows each word in `label`, and sounds it. Returns the time of the last, on the page's clock. */
export function count({ beat_in_s, interval_s, words }, label, sound, signal) {
  const lengthS = interval_s * (words.length - 1);
  const beatInS = Math.max(beat_in_s, lengthS + READY_S);
  label.textContent = "Get ready";
  for (const [place, word] of words.entries()) {
    const inS = beatInS - lengthS + place * interval_s;
    const timer = setTimeout(() => label.replaceChildren(word), inS * 1000);
    signal.addEventListener("abort", () => clearTimeout(timer));
    if (sound?.state === "running") beep(sound, inS, place === words.length - 1, signal);
  }
  return performance.now() + beatInS * 1000;
}

function beep(sound, inS, last, signal) {
  const atS = sound.currentTime + Math.max(0, inS - (sound.outputLatency ?? 0));
  const endS = atS + (last ? SHOOT_S : BEAT_S);
  const tone = new OscillatorNode(sound, { type: "triangle", frequency: last ? SHOOT_HZ : BEAT_HZ });
  const volume = new GainNode(sound);
  volume.gain.setValueAtTime(0.5, atS).exponentialRampToValueAtTime(0.01, endS);
  tone.connect(volume).connect(sound.destination);
  tone.start(atS);
  tone.stop(endS);
  signal.addEventListener("abort", () => volume.disconnect());
}
