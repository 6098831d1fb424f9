// A streamer's choices: `?layout=corner` in the address, or else `--layout: corner` in OBS's Custom CSS.

// The first of each is the default.
const CHOICES = {
  layout: ["full", "lower-third", "corner", "camera"],
  theme: ["night", "parchment", "neon", "contrast"],
  corner: ["top-left", "top-right", "bottom-left", "bottom-right"],
  chroma: ["off", "green", "blue", "magenta"],
  camera: ["off", "on", "mirrored"],
  motion: ["on", "off"],
};
const HOLD_S = 6; // long enough to read both throws aloud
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

/** Put the choices on the root element, where the style sheets look for them, and return them. */
export function applyOptions() {
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = asked(name);
    root.dataset[name] = choices.includes(value) ? value : choices[0];
  }
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) root.dataset.motion = "off";
  const scale = parseFloat(asked("scale"));
  root.style.setProperty("--zoom", scale > 0 ? scale : 1);
  const holdS = parseFloat(asked("hold"));
  return { ...root.dataset, holdS: holdS >= 0 ? holdS : HOLD_S };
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
