// The browser's Back closes one page. Each open page has an entry in the history, made as the answer to the
// tap that opened it: Chrome skips entries that a page adds by itself.

let depth = 0;
let mayAdd = false;
let unwinding = false;

const entries = () => history.state?.depth ?? 0;

/** `goBack` gives whether the table could be asked. */
export function onBack(goBack) {
  history.scrollRestoration = "manual";
  for (const event of ["click", "submit"]) addEventListener(event, () => (mayAdd = true), true);
  addEventListener("popstate", () => {
    if (!unwinding) {
      mayAdd = false;
      while (depth > entries() && goBack()) depth--;
    }
    unwinding = false;
    followDepth(depth);
  });
}

/** Call it when no tap is unanswered. */
export function followDepth(now) {
  depth = now;
  if (unwinding) return;
  while (mayAdd && entries() < depth) history.pushState({ depth: entries() + 1 }, "");
  unwinding = entries() > depth;
  if (unwinding) history.go(depth - entries());
}
