// What this browser remembers. Storage may be refused or short-lived, so the key also stays in the address.

const MOST_KEYS = 16;
const LONGEST_CODE = 8;

function kept(storage, name, value) {
  try {
    if (value) window[storage].setItem(name, value);
    return window[storage].getItem(name) ?? "";
  } catch {
    return value ?? "";
  }
}

// A plain-HTTP page has no crypto.randomUUID.
const random = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
const tab = kept("sessionStorage", "tab") || kept("sessionStorage", "tab", random());
const browser = kept("localStorage", "browser") || kept("localStorage", "browser", random());

export function keys() {
  const inAddress = location.hash.length > LONGEST_CODE ? location.hash.slice(1, 200) : "";
  const all = new Set([inAddress, ...kept("localStorage", "keys").split(" ")].filter(Boolean));
  return kept("localStorage", "keys", [...all].slice(0, MOST_KEYS).join(" "))
    .split(" ")
    .filter(Boolean);
}

export function keep(key) {
  if (location.hash === `#${key}`) return;
  history.replaceState(history.state, "", `#${key}`);
  keys();
}

export function hello() {
  const code = location.hash.length > LONGEST_CODE ? "" : location.hash.slice(1);
  return { tab, browser, keys: keys(), code };
}
