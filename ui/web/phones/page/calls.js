// Requests of a page's own, beside its line.

import { keys } from "./keys.js";

/** As `fetch`, with this page's key. A browser keeps a key for each campaign, so it may have to try several. */
export async function call(address, init = {}) {
  let answer;
  for (const key of keys().length ? keys() : [""]) {
    answer = await fetch(address, { ...init, headers: { ...init.headers, Authorization: `Bearer ${key}` } });
    if (answer.status !== 401) break;
  }
  return answer;
}
