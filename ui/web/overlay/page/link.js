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
  #queue = Promise.resolve();

  /** The listener has `arrived(show)`, called at once, `due(show, previous)`, after the delay, and `lost()`. */
  constructor(listener) {
    this.#listener = listener;
  }

  /** The server paints each page in its own look, so a new choice of look needs a new socket. */
  tune({ look, theme, chroma, sample, delayS }) {
    const path = sample ? `sample/${encodeURIComponent(sample)}` : "ws";
    const address = `ws://${location.host}/${path}?${new URLSearchParams({ look, theme, chroma })}`;
    this.#delayMs = delayS * 1000;
    if (address === this.#address) return;
    this.#address = address;
    this.#connect();
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = new WebSocket(this.#address);
    let last = null;
    this.#socket.onmessage = (event) => {
      const [show, previous] = [JSON.parse(event.data), last];
      last = show;
      clearTimeout(this.#staleTimer);
      this.#listener.arrived(show);
      const waited = this.#delayMs > 0 && new Promise((done) => setTimeout(done, this.#delayMs));
      this.#queue = Promise.all([this.#queue, waited])
        .then(() => this.#listener.due(show, previous))
        .catch(reportError);
    };
    this.#socket.onclose = () => {
      if (last) this.#staleTimer = setTimeout(this.#listener.lost, STALE_AFTER_MS + this.#delayMs);
      this.#retryTimer = setTimeout(() => this.#connect(), RETRY_MS);
    };
  }
}
