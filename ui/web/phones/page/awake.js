// Keeps the screen on during play. A browser allows that only over HTTPS, and ends it when the page is hidden.

let wanted = false;
let held = null; // a promise of the lock

export function stayAwake(on) {
  wanted = on;
  settle();
}

function settle() {
  if (wanted && !held && !document.hidden && navigator.wakeLock) {
    held = navigator.wakeLock.request("screen");
    const forget = () => {
      held = null;
    };
    held.then((lock) => lock.addEventListener("release", forget), forget);
  } else if (!wanted) held?.then((lock) => lock.release()).catch(() => {});
}

// Safari grants it only after a tap.
for (const event of ["visibilitychange", "click"]) addEventListener(event, settle);
