// A streamer's choices: `?layout=corner` in the address, or else `--layout: corner` in OBS's Custom CSS.

/** Each of these layouts is one part alone, for a source of its own. */
export const PARTS = ["count", "reveal", "left", "right", "party", "narration"];

// The first of each is the default.
export const CHOICES = {
  layout: ["full", "lower-third", "corner", "camera", ...PARTS],
  look: ["auto", "plain", "fantasy", "superhero", "western", "diceless", "classic"],
  theme: ["night", "day", "parchment", "neon", "contrast"],
  corner: ["top-left", "top-right", "bottom-left", "bottom-right"],
  chroma: ["off", "green", "blue", "magenta"],
  scenery: ["off", "on"],
  camera: ["off", "on", "mirrored"],
  feed: ["small", "full"],
  motion: ["on", "off"],
  sound: ["off", "on"],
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

function number(name) {
  const [usual, most] = NUMBERS[name];
  const value = parseFloat(asked(name).replace(",", ".")) / (asked(name).endsWith("ms") ? 1000 : 1);
  return value >= 0 ? Math.min(value, most) : usual;
}

/** Put the choices on the root element, where the style sheets look for them, and return them. */
export function applyOptions() {
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = asked(name);
    root.dataset[name] = choices.includes(value) ? value : choices[0];
  }
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) root.dataset.motion = "off";
  root.toggleAttribute("data-part", PARTS.includes(root.dataset.layout));
  root.style.setProperty("--zoom", number("scale") || 1);
  const [holdS, delayS, autohideS] = ["hold", "delay", "autohide"].map(number);
  return { ...root.dataset, holdS, delayS, autohideS, sample: asked("sample") };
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
