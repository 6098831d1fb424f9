// A portrait from the phone's camera or its pictures.

import { el } from "./dom.js";
import { keys } from "./keys.js";

const MOST_BYTES = 50_000_000; // the server's limit, checked here to spare the upload

export function portraitButtons({ name, portrait }) {
  const chooser = el("input.unseen", {
    type: "file",
    accept: "image/*,.heic,.heif,.avif",
    "data-name": name,
  });
  return el(
    "div.list",
    {},
    el("label.choice.short", {}, chooser, el("b", {}, "Choose a portrait")),
    portrait && el("button.choice.short", { "data-clear": name }, el("b", {}, "Remove it")),
  );
}

/** With no file it removes the portrait. It gives a refusal's words, or nothing. */
export async function sendPortrait(name, file) {
  if (file?.size > MOST_BYTES) return "That picture is over 50 MB. Choose a smaller one.";
  try {
    for (const key of keys()) {
      const headers = { Authorization: `Bearer ${key}` };
      if (!(await fetch("me", { headers })).ok) continue; // a key to another campaign
      const address = `portrait?${new URLSearchParams({ name })}`;
      const answer = await fetch(address, { method: file ? "POST" : "DELETE", headers, body: file });
      return (await answer.json()).error;
    }
  } catch {
    // The same words serve for a connection that broke.
  }
  return "The picture did not get through. Try again.";
}
