// Building blocks. Text only ever enters the page as text nodes, so no name can become markup.

/** `kind` is a tag and its classes, as in "p.note". Attributes and children that are falsy, but not 0, are left out. */
export function el(kind, attributes, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  return element;
}

/** A user's words, isolated so that right-to-left script cannot reorder what stands beside it.
 * A sentence is English, and runs left to right even if it begins with such a name. */
export function words(text) {
  return text && el("bdi", { dir: /[a-z]/i.test(text) && "ltr" }, text);
}

export function hand(gesture, alt = "") {
  return Object.assign(el("img.hand", { src: `/hands/${gesture}.svg` }), { alt });
}

/** Change only what differs, so that focus, scrolling, typing and a screen reader's place all survive.
 * An element with a `data-key` stays the same element when others come and go before it. */
export function patch(parent, ...children) {
  const wanted = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const kind = (node) => `${node.nodeName} ${node.dataset?.key}`;
  for (const [place, fresh] of wanted.entries()) {
    const rest = [...parent.childNodes].slice(place);
    const old = (fresh.dataset?.key ? rest : rest.slice(0, 1)).find((each) => kind(each) === kind(fresh));
    if (!old) {
      parent.insertBefore(fresh, rest[0] ?? null);
      continue;
    }
    for (const passed of rest.slice(0, rest.indexOf(old))) passed.remove();
    if (old instanceof Text) old.data === fresh.data || old.replaceWith(fresh);
    else if (!old.isEqualNode(fresh)) mend(old, fresh);
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function mend(old, fresh) {
  for (const name of old.getAttributeNames())
    if (name !== "style" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patch(old, ...fresh.childNodes);
}

function present(children) {
  return children.flat(Number.POSITIVE_INFINITY).filter((child) => child || child === 0);
}
