// On the GM's page: a picture that is dropped anywhere is shown to everyone.

import { call } from "../page/calls.js";
import { tell } from "../page/notice.js";

async function show(event, file) {
  if (!file || event.defaultPrevented) return;
  event.preventDefault();
  tell("Sending the picture.");
  try {
    const { error } = await (await call("/editor/handout", { method: "POST", body: file })).json();
    tell(error ?? "", Boolean(error));
  } catch {
    tell("The picture did not get through. Try again.", true);
  }
}

export function start() {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => show(event, event.dataTransfer.files[0]));
  return () => {};
}
