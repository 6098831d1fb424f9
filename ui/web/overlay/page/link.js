// The socket to Throwdown. It reconnects, and holds each message back by the streamer's delay.

const RETRY_MS = 500;
const STALE_AFTER_MS = 4000; // a quick restart goes unseen; after a real stop, old scores leave the stream

export class Link {
  #listener;
  #socket;
  #address;
  #delayMs;
  #retryTimer;
  #staleTimer;
  #tuning = 0; // what was held back under an earlier choice is dropped

  /** The listener has `arrived(show)`, called at once, `due(show, previous)`, after the delay, and `lost()`. */
  constructor(listener) {
    this.#listener = listener;
  }

  /** The server paints each page in its own look, so a new choice of look needs a new socket. */
  tune({ look, theme, chroma, sample, delayS }) {
    const path = sample === "none" ? "ws" : `sample/${sample}`;
    const address = `ws://${location.host}/${path}?${new URLSearchParams({ look, theme, chroma })}`;
    if (address === this.#address && delayS * 1000 === this.#delayMs) return;
    this.#address = address;
    this.#delayMs = delayS * 1000;
    this.#tuning += 1;
    this.#connect();
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = new WebSocket(this.#address);
    const tuning = this.#tuning;
    let last = null;
    this.#socket.onmessage = (event) => {
      const [show, previous] = [JSON.parse(event.data), last];
      last = show;
      clearTimeout(this.#staleTimer);
      this.#listener.arrived(show);
      const due = () => tuning === this.#tuning && this.#listener.due(show, previous);
      if (this.#delayMs > 0) setTimeout(due, this.#delayMs);
      else due();
    };
    this.#socket.onclose = () => {
      if (last) this.#staleTimer = setTimeout(this.#listener.lost, STALE_AFTER_MS + this.#delayMs);
      this.#retryTimer = setTimeout(() => this.#connect(), RETRY_MS);
    };
  }
}
