// The on-screen sticks and buttons that host/web/touch.py chooses.

import { send } from "./events.js";
import { element } from "./notices.js";

const DEAD_ZONE = 0.15;
const REACH = 0.7; // the share of a stick's radius at which it leans fully

/** @typedef {{action: string, sources: string[], place: [number, number] | string}} Control */

/** @type {Record<string, string>} what prompts call each source that a control presses */
let captions = {};

/** @param {boolean} shown */
function reveal(shown) {
  element("touch").hidden = !shown;
  document.body.classList.toggle("touching", shown);
  send("captions", shown ? captions : {});
}

/** @param {Control} control */
function captionOf({ action, sources }) {
  const words = sources.length > 1 ? "stick" : action.replace(/[_.]/g, " ");
  return words.replace(/^./, (first) => first.toUpperCase());
}

export function listenToTouch() {
  reveal(matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", (event) => reveal(event.pointerType !== "mouse"));
}

/** @param {Control[]} controls */
export function showControls(controls) {
  const corners = new Map(["left", "right", "top"].map((name) => [name, block(`corner ${name}`)]));
  // What is removed under a finger never hears it lift.
  for (const each of element("touch").querySelectorAll(".held"))
    each.dispatchEvent(new Event("pointercancel"));
  element("touch").replaceChildren(...corners.values());
  captions = { "mouse:left": "Tap" };
  for (const control of controls) {
    for (const source of control.sources) captions[source] = captionOf(control);
    const made = control.sources.length > 1 ? stick(control) : button(control);
    made.dataset.action = control.action;
    if (typeof control.place === "string") {
      corners.get(control.place)?.append(made);
    } else {
      made.classList.add("placed");
      made.style.setProperty("--x", `${control.place[0]}`);
      made.style.setProperty("--y", `${control.place[1]}`);
      element("touch").append(made);
    }
  }
  reveal(!element("touch").hidden);
}

/** @param {string} className */
function block(className) {
  return Object.assign(document.createElement("div"), { className });
}

/**
 * @param {HTMLElement} control
 * @param {(finger: PointerEvent | null) => void} change
 */
function onTouch(control, change) {
  control.onpointerdown = (event) => {
    control.setPointerCapture(event.pointerId);
    control.classList.add("held");
    change(event);
  };
  control.onpointermove = (event) => control.classList.contains("held") && change(event);
  control.onpointerup = control.onpointercancel = () => {
    control.classList.remove("held");
    change(null);
  };
  return control;
}

/** @param {Control} control */
function button(control) {
  const made = block("button");
  made.textContent = captionOf(control);
  return onTouch(made, (finger) => send("source", control.sources[0], finger ? 1 : 0, 0));
}

/** @param {Control} control */
function stick({ sources }) {
  const made = block("stick");
  return onTouch(made, (finger) => {
    const { left, top, width } = made.getBoundingClientRect();
    const offsets = finger
      ? [finger.clientX - left - width / 2, finger.clientY - top - width / 2]
      : [0, 0];
    const [x, y] = offsets.map(
      (each) => each / Math.max(Math.hypot(...offsets), (REACH * width) / 2),
    );
    made.style.setProperty("--across", `${x}`);
    made.style.setProperty("--down", `${y}`);
    for (const [side, lean] of [-x, x, -y, y].entries()) {
      send("source", sources[side], lean > DEAD_ZONE ? lean : 0, 0);
    }
  });
}
