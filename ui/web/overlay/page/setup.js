// The set-up page: choices on one side, and on the other the overlay that they make, and its address.

import { el } from "./elements.js";
import { CHOICES, inRange, NUMBERS, SAMPLES } from "./options.js";

// Each layout's name, and the size of source that it is drawn for.
const LAYOUTS = {
  full: ["Full screen", 1920, 1080],
  "lower-third": ["Lower third", 1920, 1080],
  corner: ["Corner scoreboard", 1920, 1080],
  camera: ["Only the camera", 1920, 1080],
  count: ["Only the count", 720, 220],
  reveal: ["Only the reveal", 1080, 900],
  left: ["Only the left side", 504, 900],
  right: ["Only the right side", 504, 900],
  party: ["Only the party", 1920, 340],
  narration: ["Only the narration", 1200, 300],
  handout: ["Only handouts", 1440, 1080],
};
const LABELS = {
  layout: "Layout",
  look: "Look",
  theme: "Colours",
  scale: "Scale",
  corner: "Corner",
  scenery: "Backdrop",
  handouts: "Handouts cover the page",
  sound: "Sound",
  motion: "Motion",
  hold: "Seconds that the big hands stay",
  delay: "Seconds of delay, to match your camera",
  autohide: "Seconds until it hides between contests (0 is never)",
  camera: "Camera behind it",
  feed: "Camera's size",
  chroma: "Key colour",
};
const WORDS = {
  auto: "Follow the game",
  night: "The look's own",
  small: "Up to 960 pixels",
  full: "Its own",
};
// What to choose in OBS's Chroma Key filter.
const KEYS = {
  green: "Green",
  magenta: "Magenta",
  blue: "Custom, #0000ff (its own Blue erases the picture)",
};
const KEPT = "throwdown-setup";
const part = Object.fromEntries([...document.querySelectorAll("[id]")].map((each) => [each.id, each]));

function control(name) {
  if (name in NUMBERS) {
    const min = name === "scale" ? 0.1 : 0;
    return Object.assign(el("input", ""), { type: "number", name, min, step: 0.05, value: NUMBERS[name][0] });
  }
  const spelt = (value) => value[0].toUpperCase() + value.slice(1).replace("-", " ");
  const text = (value) => (name === "layout" ? LAYOUTS[value][0] : (WORDS[value] ?? spelt(value)));
  return Object.assign(
    el(
      "select",
      "",
      CHOICES[name].map((value) => new Option(text(value), value)),
    ),
    { name },
  );
}

function advice({ layout, camera, chroma, scenery, delay }, sample) {
  const keyed = chroma !== "off";
  return [
    keyed && `Add a Chroma Key filter set to ${KEYS[chroma]}. Or turn it off: a browser source needs none.`,
    keyed && scenery === "on" && "The key colour takes the backdrop's place.",
    (layout === "camera" || camera !== "off") &&
      "The camera shows once “Camera feed for OBS” is on in the window's V menu.",
    sample && delay > 0 && "Samples play here without the delay.",
  ]
    .filter(Boolean)
    .join(" ");
}

function update() {
  for (const field of part.choices.querySelectorAll("[type=number]"))
    field.value = inRange(field.name, field.valueAsNumber);
  const chosen = new FormData(part.choices);
  const usual = (name) => String((CHOICES[name] ?? NUMBERS[name])[0]);
  const changed = [...chosen].filter(([name, value]) => value !== "" && value !== usual(name));
  const address = (pairs) =>
    `${location.origin}/overlay${pairs.length > 0 ? "?" : ""}${new URLSearchParams(pairs)}`;
  const sample = part.samples.querySelector(":checked").value;
  const [, width, height] = LAYOUTS[chosen.get("layout")];
  part.address.value = address(changed);
  part.css.value = `:root { ${changed.map(([name, value]) => `--${name}: ${value}; `).join("")}}`;
  part.size.textContent = `${width} × ${height}`;
  part.choices.corner.parentElement.hidden = chosen.get("layout") !== "corner";
  Object.assign(part.preview.style, { width: `${width / 19.2}%`, height: `${height / 10.8}%` });
  const sampled = [...changed.filter(([name]) => name !== "delay"), ["sample", sample]];
  part.preview.contentWindow.location.replace(address(sample ? sampled : changed));
  part.advice.textContent = advice(Object.fromEntries(chosen), sample);
  part.said.textContent = "";
  localStorage.setItem(KEPT, new URLSearchParams([...changed, ["sample", sample]]));
}

/** Whatever is no longer an option, or no longer one of its values, keeps its default. */
function recall() {
  for (const [name, value] of new URLSearchParams(localStorage.getItem(KEPT) ?? "")) {
    if (name === "sample") [...part.samples.elements].find((each) => each.value === value)?.click();
    else if (Object.hasOwn(NUMBERS, name) || CHOICES[name]?.includes(value)) part.choices[name].value = value;
  }
}

async function copy(field) {
  field.select();
  part.said.textContent = await navigator.clipboard.writeText(field.value).then(
    () => "Copied.",
    () => "It is selected. Press Ctrl+C or ⌘C to copy it.",
  );
}

part.choices.append(
  ...Object.entries(LABELS).map(([name, label]) => el("label", "", el("span", "", label), control(name))),
);
part.samples.append(
  ...Object.entries({ ...SAMPLES, "": "Your game, live" }).map(([value, label], index) =>
    el(
      "label",
      "",
      Object.assign(el("input", ""), { type: "radio", name: "sample", value, checked: index === 0 }),
      label,
    ),
  ),
);
part.choices.layout.addEventListener("change", ({ target }) => {
  // No other sample has anything for that source to show.
  const live = part.samples.querySelector(":checked").value === "";
  if (target.value === "narration" && !live) part.samples.querySelector("[value=narration]").checked = true;
});
part.choices.addEventListener("change", update);
part.samples.addEventListener("change", update);
part.copy.addEventListener("click", () => copy(part.address));
part["copy-css"].addEventListener("click", () => copy(part.css));
recall();
update();
