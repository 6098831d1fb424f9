// Leads on to the encrypted page. What follows the # goes along, and a browser never sends that to anyone.

const address = () => `https://${location.hostname}:${location.port || 80}/${location.hash}`;
const link = () => document.getElementById("on").setAttribute("href", address());
link();
addEventListener("hashchange", link);

const agent = navigator.userAgent;
const known = { firefox: /Firefox|FxiOS/, chrome: /Chrome|CriOS|EdgiOS/, safari: /Safari/ };
const browser = Object.keys(known).find((name) => known[name].test(agent));
if (browser) {
  document.body.dataset.known = "";
  for (const each of document.querySelectorAll("[data-browser]"))
    each.hidden = each.dataset.browser !== browser;
}

// This works only in a browser that has passed the warning before.
fetch(new URL("hands/rock.svg", address()), { mode: "no-cors" }).then(
  () => location.replace(address()),
  () => {},
);
