// A portrait from the phone's camera or its pictures.

import { call } from "./calls.js";
import { el } from "./dom.js";
import { tell } from "./notice.js";

const MOST_BYTES = 50_000_000; // the server's limit, checked here to spare the upload

let whose = "";

/** Android 14 offers its camera only to a picker that asks for nothing else, so there are two. */
export function portraitButtons({ name, portrait }) {
  const button = (how, label) =>
    el("button.choice.short", { "data-portrait": how, "data-name": name }, el("b", {}, label));
  return el(
    "div.list",
    {},
    button("camera", "Take a portrait"),
    button("gallery", "Choose a picture"),
    portrait && button("none", "Remove it"),
  );
}

/** The pickers are no part of what is redrawn, so they outlast whatever happens while one is open. */
export function choosePortrait(name, how) {
  whose = name;
  if (how === "none") send(name);
  else document.getElementById(`from-${how}`).click();
}

addEventListener("change", async ({ target }) => {
  if (!target.matches("#from-camera, #from-gallery") || !target.files.length) return;
  await send(whose, target.files[0]);
  target.value = "";
});

async function send(name, file) {
  if (file?.size > MOST_BYTES) return tell("That picture is over 50 MB. Choose a smaller one.", true);
  tell(file && "Sending the picture…");
  try {
    const address = `/portrait?${new URLSearchParams({ name })}`;
    const { error } = await (await call(address, { method: file ? "POST" : "DELETE", body: file })).json();
    tell(error || (file && `${name} has a new portrait.`), Boolean(error));
  } catch {
    tell("The picture did not get through. Try again.", true);
  }
}
