// The editor's page. Whatever is typed, chosen or dropped is sent at once, and the page is drawn from the answer.

import { call } from "../page/calls.js";
import { el, patch, words } from "../page/dom.js";
import { keys } from "../page/keys.js";
import { draw } from "./parts.js";
import { preview } from "./preview.js";
import { address, isPicture, isSameLeaf, Saving } from "./saving.js";

const SHELF = { draft: null, mark: 0 };
const TYPED = "input:not([type]), textarea";
const ADDS = /^new\.|^add-|\.add\./; // the keys of buttons that make something with a stand-in name
const TURNS = /^(new\.|copy\.|add-scene|scene\.remove|put-back|delete)/; // and of those that turn the page
const page = { faces: [], refused: new Map(), unfolded: "" };
const saving = new Saving(heard, show);
const part = (id) => document.getElementById(id);
let screen = null;
let trouble = "";

function heard(request, answer) {
  if (!request.typed) trouble = "";
  if (isPicture(request) && !isSameLeaf(request.leaf, screen.leaf)) {
    trouble = answer.error ?? ""; // its scene has been left
    return;
  }
  if (answer.error) {
    const inPlace = document.querySelector(
      `:is(label, .picture)[data-key="${CSS.escape(request.control ?? "")}"]`,
    );
    if (inPlace) page.refused.set(request.control, answer.error);
    else trouble = answer.error;
    return;
  }
  const turned = !screen || !isSameLeaf(answer.leaf, screen.leaf);
  const known = new Set([...document.querySelectorAll("[data-control]")].map((each) => each.dataset.control));
  if (turned || !request.typed) page.refused.clear();
  page.refused.delete(request.control);
  page.faces = answer.faces;
  screen = answer;
  if (turned) {
    part("form").replaceChildren();
    history.replaceState(null, "", address(location.pathname, answer.leaf) + location.hash);
    scrollTo(0, 0);
  }
  show();
  // An answer may come late, when the user is at work on something else.
  const undisturbed = turned || !(saving.busy || document.activeElement.matches(TYPED));
  if (request.adds && undisturbed) startTyping(turned ? new Set() : known);
  else if (turned) part("form").focus({ preventScroll: true });
}

/** In the first field that is new, with its stand-in name selected. */
function startTyping(known) {
  const fresh = [...part("form").querySelectorAll(TYPED)].find((each) => !known.has(each.dataset.control));
  (fresh ?? part("form")).focus();
  fresh?.select();
}

function show() {
  patch(part("trouble"), (saving.trouble || trouble) && el("p.problem", {}, saving.trouble || trouble));
  document.body.toggleAttribute("data-saving", saving.busy);
  // What is typed for the page that is coming must not land on the one that is going.
  part("form").inert = saving.awaits((each) => each.turns);
  if (!screen) return;
  const had = document.activeElement;
  const drawn = (kind) =>
    screen.page.children.filter((each) => each.key === kind).map((each) => draw(each, page));
  document.title = screen.page.name;
  document.body.dataset.on = screen.leaf.draft === null ? "shelf" : "draft";
  patch(part("top"), header());
  patch(part("outline"), drawn("outline"));
  patch(part("form"), drawn("form"), screen.leaf.draft === null && opener());
  part("form").setAttribute(
    "aria-label",
    part("outline").querySelector("[aria-current] b")?.textContent ?? "Adventures",
  );
  patch(part("preview"), preview(screen.preview, screen.look));
  for (const [name, value] of Object.entries(screen.look.css)) part("preview").style.setProperty(name, value);
  for (const input of document.querySelectorAll("select, textarea, input:not([type=file])")) fillIn(input);
  if (had && !had.isConnected) refocus(had.dataset.control);
}

function refocus(control = "") {
  (document.querySelector(`[data-control="${CSS.escape(control)}"]`) ?? part("form")).focus({
    preventScroll: true,
  });
}

/** What is being typed is never written over, nor is text that was refused. */
function fillIn(input) {
  const { control, value = "" } = input.dataset;
  const typing = input.matches(TYPED) && (input === document.activeElement || page.refused.has(control));
  if (typing || saving.holds(control)) return;
  if (input.type === "checkbox") input.checked = Boolean(value);
  else if (input.value !== value) input.value = value;
}

function header() {
  const inDraft = screen.leaf.draft !== null;
  const busy = saving.awaits((each) => each.body instanceof File) ? "Sending the picture…" : "Saving…";
  const state = page.refused.size ? "Not all saved" : saving.busy ? busy : "Saved";
  return [
    el("h1", {}, words(screen.page.name)),
    el("small", {}, inDraft && state),
    el(
      "div.row",
      {},
      inDraft &&
        el("button", { type: "button", "data-leaf": JSON.stringify(SHELF) }, el("b", {}, "All adventures")),
      inDraft && el("button", { type: "button", id: "send" }, el("b", {}, "Save as a file")),
      el("a.button", { href: `../#${keys()[0] ?? ""}` }, el("b", {}, "The GM's page")),
    ),
  ];
}

function opener() {
  const file = el("input.unseen", { type: "file", accept: ".zip,.toml", "data-route": "adventure" });
  const choosing = el("label.button", {}, file, el("b", {}, "Open a .zip or .toml file, or drop one here"));
  return el("div.part.picture", {}, el("h2", {}, "From another GM"), choosing);
}

function send(control, body, more = {}) {
  saving.add({ route: "text", leaf: screen.leaf, control, body, ...more });
}

function upload(input, file) {
  const { control, route } = input.dataset;
  if (file) send(control, file, { route, adds: control?.endsWith(".add") });
  input.value = "";
}

async function download() {
  const answer = await call(address("adventure", screen.leaf));
  if (!answer.ok) trouble = (await answer.json()).error;
  else
    el("a", { href: URL.createObjectURL(await answer.blob()), download: `${screen.page.name}.zip` }).click();
  show();
}

addEventListener("input", ({ target }) => {
  if (target.matches(TYPED)) send(target.dataset.control, target.value, { typed: true });
});
addEventListener("change", ({ target }) => {
  if (target.type === "file") upload(target, target.files[0]);
  else if (target.type === "checkbox") send(target.dataset.control, target.checked ? "on" : "");
  else if (target.matches("select")) send(target.dataset.control, target.value);
});
addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { control, leaf, asks, unfold } = button.dataset;
  if (button.value) button.closest(".picture").querySelector("[data-unfold]").focus();
  page.unfolded = unfold && page.unfolded !== unfold ? unfold : "";
  if (button.id === "send") download();
  else if (leaf) saving.add({ route: "leaf", leaf: JSON.parse(leaf), turns: true });
  // A second click on Remove must not take the next entry, which has moved under the pointer.
  else if (control && !saving.holds(control) && (!asks || confirm(asks)))
    send(control, button.value, { adds: ADDS.test(control), turns: TURNS.test(control) });
  show();
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  // Anywhere else on the page, it is for the first place that takes a file: the scene's picture.
  const input = (event.target.closest(".picture") ?? part("form")).querySelector("input[type=file]");
  if (input) upload(input, event.dataTransfer.files[0]);
});
addEventListener("beforeunload", (event) => (saving.busy || page.refused.size) && event.preventDefault());
addEventListener(
  "focus",
  () => screen && !saving.busy && saving.add({ route: "leaf", leaf: screen.leaf, typed: true }),
);

const asked = new URLSearchParams(location.search);
saving.add({ route: "leaf", leaf: { draft: asked.get("draft"), mark: Number(asked.get("mark")) || 0 } });
