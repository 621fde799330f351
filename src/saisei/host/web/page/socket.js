// A WebSocket to a relay, which opens again if it closes. Python takes its packets once a frame.

const LARGEST_PACKET = 1200;
const MOST_WAITING = 1000;
const MOST_UNSENT = 256 << 10;
const RETRY_MILLISECONDS = 1000;

let wake = () => {};

/** @param {() => void} callback gives the game a turn while the page is hidden, and gets no frames */
export function whenHeardWhileHidden(callback) {
  wake = callback;
}

/**
 * @param {string} host
 * @param {string} relay the host and the port
 * @param {number} port
 */
export function connect(host, relay, port) {
  const isLocal = ["localhost", "127.0.0.1", "::1"].includes(host);
  const isSecure = port === 443 || (location.protocol === "https:" && !isLocal);
  /** @type {Uint8Array[]} */
  const waiting = [];
  /** @type {WebSocket | undefined} */
  let socket;
  let opened = -Infinity;

  function open() {
    opened = performance.now();
    try {
      socket = new WebSocket(`${isSecure ? "wss" : "ws"}://${relay}/`);
    } catch {
      return; // the game says that nobody answers
    }
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      const fits = data instanceof ArrayBuffer && data.byteLength <= LARGEST_PACKET;
      if (fits && waiting.length < MOST_WAITING) waiting.push(new Uint8Array(data));
      if (document.hidden) wake();
    };
  }

  open();
  return {
    /** @param {Uint8Array<ArrayBuffer>} data */
    send(data) {
      const state = socket?.readyState ?? WebSocket.CLOSED;
      if (state === WebSocket.CLOSED && performance.now() - opened > RETRY_MILLISECONDS) open();
      else if (socket && state === WebSocket.OPEN && socket.bufferedAmount < MOST_UNSENT)
        socket.send(data);
    },
    take: () => waiting.splice(0),
    close: () => socket?.close(),
  };
}
