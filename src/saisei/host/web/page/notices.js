// What the page itself says to the player. All of it is set as text, never as markup.

const NOTICE_MILLISECONDS = 8000;
let noticeTimer = 0;

/** A failure whose message is a sentence for the player. */
export class Trouble extends Error {}

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Show a sentence for a while, over a game that goes on.
 * @param {string} sentence
 */
export function say(sentence) {
  const notice = element("notice");
  notice.textContent = sentence;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
}

/**
 * Show a sentence in the game's place.
 * @param {string} sentence
 * @param {"failed" | "ended"} state
 */
export function stop(sentence, state = "failed") {
  document.body.dataset.state = state;
  element("sentence").textContent = sentence;
  element("again").hidden = false;
  element("again").textContent = state === "ended" ? "Play again" : "Start again";
  element("again").onclick = () => location.reload();
}

/**
 * @param {string} lines
 * @param {string} [name] of the replay that leads to the crash
 * @param {Uint8Array<ArrayBuffer>} [replay]
 */
export function crash(lines, name, replay) {
  stop("The game stopped with an error.");
  element("lines").textContent = lines;
  element("lines").hidden = false;
  if (name && replay) {
    element("crash-replay").hidden = false;
    element("crash-replay").onclick = () => download(name, replay);
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} data
 */
export function download(name, data) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
