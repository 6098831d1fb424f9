// A streamer's choices: `?layout=corner` in the address, or else `--layout: corner` in OBS's Custom CSS.

/** Each of these layouts is one part alone, for a source of its own. */
export const PARTS = ["count", "reveal", "left", "right", "party", "narration", "handout"];

export const SAMPLES = {
  duel: "Duel",
  party: "Party",
  mob: "Mob",
  victory: "Victory",
  defeat: "Defeat",
  narration: "Narration",
  action: "Diceless action",
  wound: "Mortal wound",
  classic: "Classic",
};

// The first of each is the default.
export const CHOICES = {
  layout: ["full", "lower-third", "corner", "camera", ...PARTS],
  look: ["auto", "plain", "fantasy", "superhero", "western", "diceless", "classic"],
  theme: ["night", "day", "parchment", "neon", "contrast"],
  corner: ["top-left", "top-right", "bottom-left", "bottom-right"],
  chroma: ["off", "green", "blue", "magenta"],
  handouts: ["on", "off"],
  scenery: ["off", "on"],
  camera: ["off", "on", "mirrored"],
  feed: ["small", "full"],
  motion: ["on", "off"],
  sound: ["off", "on"],
  sample: ["none", ...Object.keys(SAMPLES)],
};

// The default and the most of each. All but the scale are seconds.
export const NUMBERS = {
  scale: [1, Infinity],
  hold: [6, 86400], // long enough to read both throws aloud
  delay: [0, 60],
  autohide: [0, 86400], // 0 is never
};
const root = document.documentElement;

function asked(name) {
  const value =
    new URLSearchParams(location.search).get(name) ?? getComputedStyle(root).getPropertyValue(`--${name}`);
  return value
    .replace(/["']/g, "")
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
}

function choice(name, mistakes) {
  const [value, choices] = [asked(name), CHOICES[name]];
  if (choices.includes(value)) return value;
  if (value) mistakes.push(`${name} cannot be “${value}”. Choose from: ${choices.join(", ")}.`);
  return choices[0];
}

function number(name, mistakes) {
  const [text, [usual, most]] = [asked(name), NUMBERS[name]];
  const value = parseFloat(text.replace(",", ".")) / (text.endsWith("ms") ? 1000 : 1);
  const used = inRange(name, value);
  const range = name === "scale" ? `a number above 0, such as ${usual}` : `from 0 to ${most} seconds`;
  if (text && used !== value) mistakes.push(`${name} cannot be “${text}”. Give ${range}.`);
  return used;
}

/** The number itself, or the one to use in its place. */
export function inRange(name, value) {
  const [usual, most] = NUMBERS[name];
  return value > 0 || (value === 0 && name !== "scale") ? Math.min(value, most) : usual;
}

/** Put the choices on the root element, where the style sheets look for them, and return them.
 * `mistakes` has a sentence for each that could not be followed. */
export function applyOptions() {
  const known = Object.keys({ ...CHOICES, ...NUMBERS });
  const mistakes = [...new URLSearchParams(location.search).keys()]
    .filter((name) => !known.includes(name))
    .map((name) => `There is no option “${name}”. Choose from: ${known.join(", ")}.`);
  for (const name of Object.keys(CHOICES)) root.dataset[name] = choice(name, mistakes);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) root.dataset.motion = "off";
  root.toggleAttribute("data-part", PARTS.includes(root.dataset.layout));
  const [scale, holdS, delayS, autohideS] = Object.keys(NUMBERS).map((name) => number(name, mistakes));
  return { ...root.dataset, scale, holdS, delayS, autohideS, mistakes };
}

/** Call `changed` when Custom CSS arrives, which is after the page has loaded. */
export function watchCustomCss(changed) {
  new MutationObserver(changed).observe(document.head, { childList: true });
  if (parent === window) return;
  // Inside the waiting page, which passes the CSS on. The server lets only local files frame this one.
  const custom = document.createElement("style");
  addEventListener("message", (event) => {
    if (event.source !== parent || typeof event.data?.css !== "string") return;
    custom.textContent = event.data.css;
    document.head.append(custom);
  });
  parent.postMessage("ready", "*");
}
