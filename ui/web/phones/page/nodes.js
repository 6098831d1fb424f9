// Draws any page of the referee's, knowing nothing of the rules.

import { card } from "./cards.js";
import { el, hand, words } from "./dom.js";

const LONG_PAGE = 12; // with more controls than this, it can be searched
const SHORT_NOTES = 200; // letters. Any more would leave no room for the list
const SHORT_LABEL = 30; // a button with no more letters than this may share its row
const LONG_WORD = /\S{12}/u; // half a row would break it in two

export function page(node, screen, search) {
  const wanted = search.trim().toLocaleLowerCase();
  const fits = (each) => `${each.name} ${each.value ?? ""}`.toLocaleLowerCase().includes(wanted);
  const atHome = screen.me && screen.depth === 0;
  // A first page is meant to be taken in at a glance.
  const searched = !atHome && controls(node).length > LONG_PAGE && node;

  /** Notes come first and cards last. Over a long list, the notes and the search stay in sight. */
  function list(parent, level) {
    const all = parent.children ?? [];
    const said = all.filter((each) => each.role === "note" && !each.link);
    const brief = said.map((each) => each.name).join("").length <= SHORT_NOTES;
    const notes = parent === searched && brief ? said : [];
    const cards = all.filter((each) => each.card);
    const rest = all.filter((each) => !notes.includes(each) && !cards.includes(each));
    const drawn = (parts) => parts.map((each) => draw(each, level));
    const pinned = parent === searched && el("div.pinned", {}, drawn(notes), searchBox());
    return el("div.list", {}, pinned, drawn(rest), drawn(cards));
  }

  function draw(each, level) {
    if (each.thrower) return hands(each, screen, level);
    if (each.card) return card(each.card, screen, level);
    if (each.link) return invitation(each);
    if (each.role === "field") return field(each);
    if (each.id) return fits(each) && button(each);
    if (each.role === "line") return el("p.line", {}, words(each.value || each.name));
    if (each.role !== "group") return el(`p.note.${each.role}`, {}, words(each.name), words(each.value));
    // An empty group keeps its place, so that one which fills does not disturb the focus in another.
    const shown = each.children && (!wanted || controls(each).some(fits));
    const inside = shown && [heading(level, each.name), list(each, each.name ? level + 1 : level)];
    return el("div.group", {}, inside);
  }

  const titled = node.name && !atHome;
  return [titled && el("h2.title", { tabindex: -1 }, words(node.name)), list(node, titled ? 3 : 2)];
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

function button({ id, name, value = "", ticked, leads_on, leading, person }) {
  const box = ticked !== undefined;
  const short = !leading && !box && name.length + value.length <= SHORT_LABEL && !LONG_WORD.test(name);
  const kinds = Object.entries({ box, on: leads_on, leading, short, person }).filter(([, is]) => is);
  return el(
    ["button.choice", ...kinds.map(([kind]) => kind)].join("."),
    {
      "data-id": id,
      "data-colour": person?.colour,
      role: box && "checkbox",
      "aria-checked": box && `${ticked}`,
    },
    el("span", {}, el("b", {}, words(name)), value && el("small", {}, " ", words(value))),
  );
}

/** All three places are kept, so that a thumb finds each gesture where it always is. */
function hands({ name, value, thrower, children }, screen, level) {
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
  return el(
    "div.group.throws",
    {},
    heading(level, name),
    value && el("small", {}, value),
    el("div.hands", {}, shapes),
  );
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
