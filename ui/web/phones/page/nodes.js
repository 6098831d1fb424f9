// Draws any page of the referee's, knowing nothing of the rules.

import { card } from "./cards.js";
import { el, hand, words } from "./dom.js";

const LONG_PAGE = 12; // with more controls than this, it can be searched
const SHORT_NOTES = 200; // letters. Any more would leave no room for the list
const SHORT_LABEL = 30; // a button with no more letters than this may share its row
const LONG_WORD = /\S{12}/u; // half a row would break it in two
const SHAPES = ["rock", "paper", "scissors"];

// Whether each button shares its row is decided once for a page, or a change of its words would move others.
const shortness = new Map();
export const forgetWidths = () => shortness.clear();

/** Its parts, by where they go: `flow`, `dock`, `bar` and, on a first page, `aside`. */
export function page(node, screen, search) {
  const wanted = search.trim().toLocaleLowerCase();
  const fits = (each) => `${each.name} ${each.value ?? ""}`.toLocaleLowerCase().includes(wanted);
  const atHome = screen.me && screen.depth === 0;
  const lifted = { dock: [], bar: [], ...(atHome && { aside: [] }) };
  const flow = lift(keyed(node, ""), lifted);
  lifted.dock = withTheSum(lifted.dock);
  // A first page is meant to be taken in at a glance.
  const searched = !atHome && controls(flow).length > LONG_PAGE && flow;

  /** Notes come first and cards last. Over a long list, the notes and the search stay in sight. */
  function list(parent, level) {
    const all = parent.children ?? [];
    const said = all.filter((each) => each.role === "note" && !each.link);
    const brief = said.map((each) => each.name).join("").length <= SHORT_NOTES;
    const notes = parent === searched && brief ? said : [];
    const cards = all.filter((each) => each.card);
    const rest = all.filter((each) => !notes.includes(each) && !cards.includes(each));
    const drawn = (parts) => parts.map((each) => draw(each, level));
    const none = wanted && !controls(parent).some(fits) && "Nothing here has those letters.";
    const top = parent === searched && [
      el("div.pinned", { "data-key": "pinned" }, drawn(notes), searchBox()),
      el("p.nothing", { "data-key": "nothing", role: "status" }, none),
    ];
    return el("div.list", {}, top, drawn(rest), drawn(cards));
  }

  function draw(each, level) {
    const drawn = part(each, level);
    if (drawn) drawn.dataset.key ??= each.key;
    return drawn;
  }

  function part(each, level) {
    if (each.thrower) return hands(each, screen, level);
    if (each.card) return card(each.card, screen, level);
    if (each.link) return invitation(each);
    if (each.picture && !each.id) return picture(each);
    if (each.transfer) return transfer(each);
    if (each.role === "field") return field(each);
    if (isControl(each)) return fits(each) && button(each);
    if (each.role === "line") return line(each);
    if (each.role !== "group") return el(`p.note.${each.role}`, {}, words(each.name), words(each.value));
    // An empty group keeps its place, so that one which fills does not disturb the focus in another.
    const shown = each.children?.length && (!wanted || controls(each).some(fits));
    if (!shown) return el("div.group");
    if (each.spot === "row") return row(each);
    return el("div.group", {}, heading(level, each.name), list(each, each.name ? level + 1 : level));
  }

  const titled = node.name && !atHome;
  const away = Object.entries(lifted).map(([spot, children]) => [
    spot,
    children.length ? list({ children }, 2) : null,
  ]);
  return {
    flow: [titled && el("h2.title", { tabindex: -1 }, words(node.name)), list(flow, titled ? 3 : 2)],
    ...Object.fromEntries(away),
  };
}

/** A key says which element on show stands for a node. Words that change, such as a sum, are no part of it. */
function keyed(node, key) {
  const seen = new Map();
  const children = node.children?.map((each) => {
    const name = isControl(each) || each.role === "group" || each.card ? each.name : "";
    const own = `${key}/${each.role} ${name || (each.spot === "row" && each.children?.[0].name) || ""}`;
    seen.set(own, (seen.get(own) ?? 0) + 1);
    return keyed(each, `${own} ${seen.get(own)}`);
  });
  return { ...node, key, children };
}

/** The tree without those nodes that go elsewhere, which are added to `lifted`. */
function lift(node, lifted) {
  const children = node.children?.flatMap((each) => {
    if (!lifted[each.spot]) return [lift(each, lifted)];
    if (each.role !== "group" || each.children || each.thrower) lifted[each.spot].push(each);
    return [];
  });
  return { ...node, children };
}

/** To save room, a note in the dock takes the place of the title over a throw. */
function withTheSum(dock) {
  const [sum, hands] = dock;
  return dock.length === 2 && sum.role === "note" && hands.thrower ? [{ ...hands, sum: sum.name }] : dock;
}

function isControl({ id, role }) {
  return id || role === "button" || role === "checkbox";
}

function controls(node) {
  return (node.children ?? []).flatMap((each) => (isControl(each) ? [each] : controls(each)));
}

function heading(level, text) {
  return text && el(`h${Math.min(level, 6)}`, {}, words(text));
}

function searchBox() {
  const named = { "aria-label": "Search", placeholder: "Search" };
  return el("input.search", { type: "search", ...named, "data-key": "search" });
}

function line({ name, value, leading }) {
  return el(leading ? "p.line.opening" : "p.line", { tabindex: leading && -1 }, words(value || name));
}

function button({ id, key, name, value = "", about, ticked, leads_on, leading, person, picture: shown }) {
  const box = ticked !== undefined;
  if (!shortness.has(key))
    shortness.set(key, name.length + value.length <= SHORT_LABEL && !LONG_WORD.test(name));
  const short = !leading && !box && shortness.get(key);
  const kinds = Object.entries({ box, on: leads_on, leading, short, person }).filter(([, is]) => is);
  return el(
    ["button.choice", ...kinds.map(([kind]) => kind)].join("."),
    {
      "data-id": id,
      "data-key": key,
      "data-colour": person?.colour,
      "aria-disabled": !id && "true", // not `disabled`, which would drop the keyboard's focus
      tabindex: !id && -1,
      role: box && "checkbox",
      "aria-checked": box && `${ticked}`,
    },
    shown && Object.assign(el("img.thumbnail", { src: `look/pictures/${shown}.webp` }), { alt: "" }),
    el(
      "span",
      {},
      el("b", {}, words(name)),
      [value, about].map((each) => each && el("small", {}, " ", words(each))),
    ),
  );
}

function label(name, value, level) {
  const title = level ? heading(level, name) : el("b", {}, words(name));
  return el("div.label", { "data-key": "label" }, title, el("small", {}, " ", words(value)));
}

/** With no name of its own, its first button is the wide one that the others are about. */
function row({ name, value, children }) {
  const about = { role: "group", "aria-label": name || children[0].name };
  const [first, ...others] = children;
  const buttons = [name ? first : { ...first, about: value }, ...others].map(button);
  return el(name ? "div.row.named" : "div.row", about, name && label(name, value), buttons);
}

/** All three places are kept, so that a thumb finds each gesture where it always is. */
function hands({ name, value, sum, thrower, children = [] }, screen, level) {
  const meters = screen.state.characters[thrower.name]?.meters ?? [];
  const shapes = SHAPES.map((gesture, place) => {
    const choice = children.find((each) => each.gesture === gesture);
    const called = thrower.labels[place];
    const meter = meters.find((each) => each.gesture === gesture);
    const detail = [called.toLowerCase() !== gesture && gesture, meter && `${meter.value} left`];
    return el(
      "button.throw",
      {
        "data-id": choice?.id,
        "aria-disabled": !choice?.id && "true",
        "aria-pressed": `${Boolean(choice?.ticked)}`,
      },
      hand(gesture),
      el("b", {}, words(called)),
      el("small", {}, " ", detail.filter(Boolean).join(", ")),
    );
  });
  const others = children.filter((each) => !each.gesture).map(button);
  return el(
    "div.group.throws",
    { role: "group", "aria-label": name },
    el(
      "div.row.named",
      {},
      sum ? el("div.label", { tabindex: 0 }, el("p.note", {}, words(sum))) : label(name, value, level),
      others,
    ),
    el("div.hands", {}, shapes),
  );
}

function field({ id, name, value, secret }) {
  const attributes = {
    rows: 1,
    dir: "auto",
    maxlength: 4000,
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: secret && "false",
    enterkeyhint: "go",
  };
  const input = el("textarea", attributes, value); // it grows, so that a long line can be read over
  return el(
    "form",
    { "data-id": id, "data-key": id },
    el("label", {}, el("span", {}, words(name)), input),
    el("button.choice.leading", {}, el("b", {}, "OK")),
  );
}

export function picture({ name, picture: id }) {
  const src = `look/pictures/${id}.webp`;
  const whole = el("a", { href: src, target: "_blank" }, el("img", { src, alt: name || "A picture" }));
  return el("figure.picture", { "data-key": id }, whole, name && el("figcaption", {}, words(name)));
}

function transfer({ name, value, transfer: { route, accept } }) {
  const label = el("span", {}, el("b", {}, words(name)), value && el("small", {}, " ", words(value)));
  return el("button.choice", { "data-route": route, "data-accept": accept }, label);
}

function invitation({ name, link, qr }) {
  return el(
    "section.invitation",
    {},
    el("p.note", {}, words(name)),
    el("img", { src: qr, alt: "The link below, as a QR code" }),
    el("input", { value: link, readonly: true, "aria-label": "The link" }),
    navigator.clipboard && el("button.choice.leading", { "data-copy": link }, el("b", {}, "Copy the link")),
  );
}
