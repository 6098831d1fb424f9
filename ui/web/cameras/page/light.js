// Advice on light, judged on this device from its own picture. The levels are those of calibration/advice.py.

const SIDE = 12;
const [DARK, GLARE, BACKLIT_SHARE] = [60, 180, 0.35];
const pen = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }).getContext("2d", {
  willReadFrequently: true,
});

export function lightAdvice(video) {
  if (!video.videoWidth) return "";
  pen.drawImage(video, 0, 0, SIDE, SIDE);
  const whole = brightPart(0, SIDE);
  if (whole < DARK) return "It is too dark. Turn on a lamp that shines on your hand.";
  const backlit = whole >= GLARE && brightPart(SIDE / 3, SIDE / 3) < BACKLIT_SHARE * whole;
  return backlit ? "The light is behind you. Turn the camera away from the window or lamp." : "";
}

/** Of a square in the middle, so that dark clothes do not pass for a dark room. */
function brightPart(from, side) {
  const { data } = pen.getImageData(from, from, side, side);
  const grey = (_, n) => (data[4 * n] + 2 * data[4 * n + 1] + data[4 * n + 2]) / 4;
  const levels = Array.from({ length: side * side }, grey).sort((a, b) => a - b);
  return levels[Math.floor(levels.length * 0.9)];
}
