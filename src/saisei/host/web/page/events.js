// What has happened since the last frame, for host/web/platform.py and devices.py.

/** @type {unknown[][]} */
const queue = [];

/**
 * @param {string} kind
 * @param {unknown[]} details
 */
export function send(kind, ...details) {
  queue.push([kind, ...details]);
}

export function takeEvents() {
  return JSON.stringify(queue.splice(0));
}

export function isPlaying() {
  return document.body.dataset.state === "playing";
}
