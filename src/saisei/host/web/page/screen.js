// The canvas: its size in the window, its context, and full screen.

import { send } from "./events.js";
import { manifest } from "./loading.js";
import { element, say, Trouble } from "./notices.js";

const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
let fittedTo = "";

export function openScreen() {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) {
    throw new Trouble(
      "This game needs WebGL2, which this browser lacks or has switched off. " +
        "Switch on its graphics acceleration, or try another browser.",
    );
  }
  // Preventing the default asks the browser for the context back.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => send("restored"));
  document.addEventListener("fullscreenchange", () =>
    send("fullscreen", !!document.fullscreenElement),
  );
  return gl;
}

/** Give the canvas the largest area of the game's aspect, in whole pixels of the screen. */
export function fit() {
  const room = [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio));
  if (fittedTo === `${room} ${devicePixelRatio}`) return;
  fittedTo = `${room} ${devicePixelRatio}`;
  let ratio = Math.min(room[0] / manifest.size[0], room[1] / manifest.size[1]);
  if (manifest.pixelArt && ratio > 1) ratio = Math.floor(ratio); // so its pixels are all one size
  const [width, height] = manifest.size.map((side) => Math.max(Math.round(side * ratio), 1));
  const box = { width, height, left: (room[0] - width) >> 1, top: (room[1] - height) >> 1 };
  for (const [name, pixels] of Object.entries(box)) {
    canvas.style.setProperty(name, `${pixels / devicePixelRatio}px`);
  }
  Object.assign(canvas, { width, height });
  send("resized", width, height);
}

/**
 * Return where an event is on the game's canvas.
 * @param {MouseEvent} event
 */
export function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const shares = [(clientX - left) / width, (clientY - top) / height];
  return shares.map((share, axis) => Math.floor(share * manifest.size[axis]));
}

/**
 * Undo `placeOf`.
 * @param {number} x
 * @param {number} y
 */
export function inWindow(x, y) {
  const { left, top, width } = canvas.getBoundingClientRect();
  return [left + (x * width) / manifest.size[0], top + (y * width) / manifest.size[0]];
}

export function toggleFullscreen() {
  const refused = () => say("This browser does not allow full screen here.");
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(refused);
  else refused();
}
