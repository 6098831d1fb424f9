// What is wrong with the text on the page, measured word by word, and apart from the page's own fitting.
window.faults = (names) => {
  const LEAST_PX = (18 * parseFloat(getComputedStyle(document.documentElement).fontSize)) / 24;
  const PANELS = ".card, #caption, #title, #narration, #notice, .verdict, .setting, .beat, figcaption";
  const UNBROKEN = /[^\s\-–—/\u2e80-\u9fff\uac00-\ud7af]+|\S/gu;
  const faults = [];
  const within = (a, b) => a.left > b.left - 2 && a.right < b.right + 2 && a.top > b.top - 2 && a.bottom < b.bottom + 2;
  const meet = (a, b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  // A line's box is taller than its letters.
  const inked = ({ left, right, top, bottom }, px) => {
    const middle = (top + bottom) / 2;
    return { left, right, top: middle - 0.35 * px, bottom: middle + 0.35 * px };
  };
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const words = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.getClientRects().length === 0) continue;
    const px = parseFloat(getComputedStyle(node.parentElement).fontSize);
    const frame = node.parentElement.closest(PANELS)?.getBoundingClientRect() ?? screen;
    for (const { 0: word, index } of node.data.matchAll(UNBROKEN)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const boxes = [...range.getClientRects()].filter(({ width }) => width > 0).map((box) => inked(box, px));
      if (px < LEAST_PX) faults.push(`small: ${word}`);
      if (boxes.some(({ top }) => Math.abs(top - boxes[0].top) > px / 2)) faults.push(`split: ${word}`);
      if (!boxes.every((box) => within(box, screen) && within(box, frame))) faults.push(`clipped: ${word}`);
      words.push(...boxes.map((box) => ({ word, node, box })));
    }
  }
  const things = [...document.querySelectorAll(`${PANELS}, .disc, .portrait, .picture`)]
    .filter((thing) => thing.getClientRects().length > 0)
    .map((thing) => ({ thing, box: thing.getBoundingClientRect() }));
  for (const { thing, box } of things) if (!within(box, screen)) faults.push(`off screen: ${thing.className}`);
  words.forEach(({ word, node, box }, index) => {
    const other = words.slice(0, index).find((each) => each.node !== node && meet(each.box, box));
    if (other) faults.push(`overlap: ${word} and ${other.word}`);
    // A caption lies on its own hand by design.
    const own = node.parentElement.closest(".throw");
    const cover = things.find((each) => meet(each.box, box) && !each.thing.contains(node) && !own?.contains(each.thing));
    if (cover) faults.push(`overlap: ${word} and ${cover.thing.id || cover.thing.className}`);
  });
  const shown = [...new Set(words.map(({ node }) => node))].map(({ data }) => data).join("");
  const lost = document.querySelectorAll(".terse-4").length > 0 ? ["details are left out"] : [];
  return [...new Set(faults), ...lost, ...names.filter((name) => !shown.includes(name)).map((name) => `missing: ${name}`)];
};
