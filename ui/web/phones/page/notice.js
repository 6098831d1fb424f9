// One line of news, over the bottom of the page.

import { el, words } from "./dom.js";

const NOTICE_MS = 3000;
const READING_MS = 80; // for each letter

let fading = 0;
let showing = "";

/** Good news goes by itself, and a refusal stays until the next tap. */
export function tell(text, bad) {
  clearTimeout(fading);
  showing = text;
  if (text && !bad) fading = setTimeout(tell, NOTICE_MS + text.length * READING_MS);
  const said = text ? [el(bad ? "p.bad" : "p", {}, words(text))] : [];
  document.getElementById("notice").replaceChildren(...said);
}

/** Takes back words that are no longer true, unless others have replaced them. */
export function untell(text) {
  if (showing === text) tell("");
}
