// Features with a script of their own. Each has an element that the page never redraws.

import { el } from "./dom.js";

const started = new Map();
let newest = null;

export function showExtensions(screen) {
  newest = screen;
  for (const name of screen.scripts ?? []) if (!started.has(name)) start(name);
  for (const show of started.values()) show(screen);
}

async function start(name) {
  started.set(name, () => {});
  const script = await import(`/${name}/main.js`).catch(() => null);
  if (!script) return started.delete(name); // it is tried again with the next screen
  const slot = el("div", { "data-extension": name });
  document.getElementById("extensions").append(slot);
  started.set(name, script.start(slot));
  started.get(name)(newest);
}
