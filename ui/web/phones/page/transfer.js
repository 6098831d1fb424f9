// A file that passes between this browser and the table, such as a handout or the night's export.

import { call } from "./calls.js";
import { el } from "./dom.js";
import { tell } from "./notice.js";

const picker = document.getElementById("from-files"); // no part of what is redrawn
const BROKEN = "The file did not get through. Try again.";
let destination = "";

/** With `accept` it asks for a file to send. Otherwise it opens a page, or fetches a file. */
export function transfer(route, accept) {
  if (route.endsWith("/")) return open(route + location.hash, route);
  if (!accept) return fetchFrom(route).catch(() => tell(BROKEN, true));
  [destination, picker.accept] = [route, accept];
  picker.click();
}

picker.addEventListener("change", async () => {
  if (picker.files.length) await send(destination, picker.files[0]);
  picker.value = "";
});

export async function send(route, file) {
  tell("Sending…");
  const address = new URL(route, location.href);
  address.searchParams.set("name", file.name);
  try {
    const { error, text } = await (await call(address, { method: "POST", body: file })).json();
    tell(error ?? text, Boolean(error));
  } catch {
    tell(BROKEN, true);
  }
}

async function fetchFrom(route) {
  const answer = await call(route);
  if (!answer.ok) return tell((await answer.json()).error, true);
  const named = /filename\*?=(?:UTF-8'')?"?([^";]+)/i.exec(answer.headers.get("Content-Disposition") ?? "");
  const href = URL.createObjectURL(await answer.blob());
  el("a", { href, download: named ? decodeURIComponent(named[1]) : true }).click();
}
