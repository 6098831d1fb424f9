// Draws any page of the referee's, knowing nothing of the rules.

import { card } from "./cards.js";
import { el, hand, words } from "./dom.js";

const LONG_PAGE = 14; // with more controls than this, it can be searched

export function page(node, screen, search) {
  const wanted = search.trim().toLocaleLowerCase();
  const fits = (each) => !each.id || `${each.name} ${each.value ?? ""}`.toLocaleLowerCase().includes(wanted);
  const long = (group) => controls(group).length > LONG_PAGE;

  function children(parent, level) {
    const searched = long(node) && long(parent) && !parent.children.some(long);
    const first = searched || (parent === node && long(node) && screen.depth > 0);
    const shown = (parent.children ?? []).filter(fits);
    const split = shown.findIndex((each) => each.id || each.children);
    const drawn = shown.map((each) => draw(each, level));
    if (first && !searchable && (screen.depth > 0 || !screen.me?.gm)) {
      searchable = true;
      drawn.splice(split < 0 ? drawn.length : split, 0, searchBox());
    }
    return el("div.list", {}, drawn);
  }

  function draw(each, level) {
    if (each.thrower) return hands(each, screen, level);
    if (each.card) return card(each.card, screen, level);
    if (each.link) return invitation(each);
    if (each.role === "field") return field(each);
    if (each.id) return button(each);
    if (each.role === "line") return el("p.line", {}, words(each.value || each.name));
    if (!each.children)
      return el(
        each.role === "alert" ? "p.note.bad" : "p.note",
        {},
        words(each.name),
        each.value && ` ${each.value}`,
      );
    if (!controls(each).some(fits) && wanted) return null;
    return el("section.group", {}, heading(level, each.name), children(each, level + 1));
  }

  let searchable = false;
  const titled = node.name && (screen.depth > 0 || !screen.me);
  return [titled && el("h2.title", { tabindex: -1 }, words(node.name)), children(node, titled ? 3 : 2)];
}

function controls(node) {
  return (node.children ?? []).flatMap((each) => (each.id ? [each] : controls(each)));
}

function heading(level, text) {
  return text && el(`h${Math.min(level, 6)}`, {}, words(text));
}

function searchBox() {
  return el("input.search", {
    type: "search",
    "aria-label": "Search",
    placeholder: "Search",
    "data-key": "search",
  });
}

function button({ id, name, value, ticked, leads_on, leading }) {
  const box = ticked !== undefined;
  return el(
    `button.choice.${box ? "box" : ""}.${leads_on ? "on" : ""}.${leading ? "leading" : ""}`,
    { "data-id": id, role: box && "checkbox", "aria-checked": box && `${ticked}` },
    el("span", {}, el("b", {}, words(name)), value && el("small", {}, " ", words(value))),
  );
}

/** All three places are kept, so that a thumb finds each gesture where it always is. */
function hands({ name, thrower, children }, screen, level) {
  const meters = screen.state.characters[thrower.name]?.meters ?? [];
  const shapes = ["rock", "paper", "scissors"].map((gesture, place) => {
    const choice = children.find((each) => each.gesture === gesture);
    const label = thrower.labels[place];
    const meter = meters.find((each) => each.gesture === gesture);
    const detail = [label.toLowerCase() !== gesture && gesture, meter && `${meter.value} left`];
    return el(
      "button.throw",
      { "data-id": choice?.id, disabled: !choice, "aria-pressed": `${Boolean(choice?.ticked)}` },
      hand(gesture),
      el("b", {}, words(label)),
      el("small", {}, " ", detail.filter(Boolean).join(", ")),
    );
  });
  return el("section.group.throws", {}, heading(level, name), el("div.hands", {}, shapes));
}

function field({ id, name, value, secret }) {
  const input = el("input", {
    value,
    dir: "auto",
    maxlength: 4000,
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: secret && "false",
    enterkeyhint: "go",
  });
  return el(
    "form",
    { "data-id": id, "data-key": id },
    el("label", {}, el("span", {}, words(name)), input),
    el("button.choice.leading", {}, el("b", {}, "OK")),
  );
}

function invitation({ name, link, qr }) {
  return el(
    "section.invitation",
    {},
    el("p.note", {}, words(name)),
    el("img", { src: qr, alt: "The link below, as a QR code" }),
    el("input", { value: link, readonly: true, "aria-label": "The link" }),
  );
}
