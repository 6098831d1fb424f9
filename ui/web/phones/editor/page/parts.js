// Draws the editor's nodes, knowing nothing of adventures.

import { el, words } from "../page/dom.js";

const PICTURES = "image/*,.heic,.heif,.avif";

export function art(name) {
  return name.includes("/") ? `../look/${name}.svg` : `../look/pictures/${name}.webp`;
}

/** `page` has the drawn `faces`, the `refused` words by control, and the face picker that is `unfolded`. */
export function draw(node, page, level = 2) {
  if (node.role === "group") return group(node, page, level);
  if (node.role === "alert") return el("p.problem", {}, words(node.name));
  if (node.role === "checkbox") return tick(node, page);
  if (node.role === "button") return button(node);
  return ["picture", "face"].includes(node.blank.kind) ? picture(node, page) : field(node, page);
}

function group({ key, name, value, children = [] }, page, level) {
  const heading = name && el(`h${level}`, {}, words(name));
  const inside = children.map((each) => draw(each, page, name ? level + 1 : level));
  return el(
    `div.${key}`,
    { role: name && "group", "aria-label": name },
    heading,
    value && el("p.about", {}, value),
    inside,
  );
}

function button({ key, name, value, leads_to, current, asks_first }) {
  const marks = {
    type: "button",
    "data-key": key,
    "data-control": key,
    "data-leaf": leads_to && JSON.stringify(leads_to),
    "data-asks": asks_first,
    "aria-current": current && "page",
  };
  const quiet = /remove$|delete$|\.up$/.test(key ?? "");
  return el(
    quiet ? "button.quiet" : "button",
    marks,
    el("b", {}, words(name)),
    value && el("small", {}, " ", words(value)),
  );
}

function refusal(key, page) {
  return page.refused.has(key) && el("span.problem", { role: "alert" }, page.refused.get(key));
}

function tick({ key, name, ticked }, page) {
  const box = el("input", { type: "checkbox", "data-control": key, "data-value": ticked ? "on" : "" });
  return el("label.tick", { "data-key": key }, box, el("span", {}, words(name)), refusal(key, page));
}

/** A control's value is in `data-value`, which the page copies in only when the user is not ahead of it. */
function field({ key, name, value, blank }, page) {
  const marks = { "data-control": key, "data-value": value, "aria-invalid": page.refused.has(key) && "true" };
  const typed = {
    ...marks,
    dir: "auto",
    maxlength: blank.most_chars,
    placeholder: blank.hint,
    autocomplete: "off",
  };
  const option = ([answer, label]) => Object.assign(el("option", {}, label), { value: answer });
  const input = {
    line: () => el("input", typed),
    prose: () => el("textarea", { ...typed, rows: 2 }),
    choice: () => el("select", marks, blank.choices.map(option)),
  }[blank.kind]();
  return el("label.field", { "data-key": key }, el("span", {}, words(name)), input, refusal(key, page));
}

function picture({ key, name, value, blank }, page) {
  const file = { type: "file", accept: PICTURES, "data-control": key, "data-route": blank.kind };
  const choosing = value ? "Change" : "Choose a picture, or drop one here";
  const drawn = blank.kind === "face";
  const unfold = { type: "button", "data-unfold": key, "aria-expanded": `${page.unfolded === key}` };
  return el(
    "div.picture",
    { "data-key": key, role: "group", "aria-label": name },
    el("span", {}, words(name)),
    el(
      "div.row",
      {},
      el("span.thumb", {}, value && Object.assign(el(`img.${blank.kind}`, { src: art(value) }), { alt: "" })),
      drawn && el("button", unfold, el("b", {}, "A drawn face")),
      el("label.button", {}, el("input.unseen", file), el("b", {}, drawn ? "A picture" : choosing)),
      value && el("button.quiet", { type: "button", "data-control": key }, el("b", {}, "Take it away")),
    ),
    page.unfolded === key &&
      el(
        "div.faces",
        {},
        page.faces.map((each) => face(key, each)),
      ),
    refusal(key, page),
  );
}

function face(key, name) {
  const label = name.startsWith("creatures/") ? name.split("/")[1] : `face ${name.split("-").at(-1)}`;
  return el(
    "button",
    { type: "button", "data-control": key, value: name },
    el("img", { src: art(name), alt: label }),
  );
}
