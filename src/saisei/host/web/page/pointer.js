// The mouse, and a finger anywhere but on a control.

import { isPlaying, send } from "./events.js";
import { focusTyping } from "./keyboard.js";
import { placeOf } from "./screen.js";

const BUTTONS = { left: 1, right: 2, middle: 4 };
const WHEEL_STEP = [100, 3, 1]; // in pixels, lines and pages

let buttons = 0;
let turned = 0;
/** @type {number | null} the finger that is the pointer */
let finger = null;

/** @param {Event} event */
function isForGame({ target }) {
  return isPlaying() && !(target instanceof Element && target.closest("#menu, #touch, button"));
}

/** @param {PointerEvent} event */
function follow(event) {
  if (event.type === "pointerdown" && isForGame(event)) {
    finger ??= event.pointerId;
    window.focus();
    if (event.pointerType === "mouse") focusTyping();
    /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
  }
  if (
    finger === null
      ? event.pointerType === "touch" || !isForGame(event)
      : finger !== event.pointerId
  )
    return;
  if (event.type !== "pointercancel") send("pointer", ...placeOf(event));
  const now = finger === null || event.type === "pointercancel" ? 0 : event.buttons;
  for (const [name, bit] of Object.entries(BUTTONS)) {
    if ((now ^ buttons) & bit) send("source", `mouse:${name}`, now & bit ? 1 : 0, 0);
  }
  buttons = now;
  if (!now) finger = null;
}

/** @param {WheelEvent} event */
function turn(event) {
  if (!isForGame(event) || event.ctrlKey) return; // with Ctrl, it zooms the page
  event.preventDefault();
  turned -= event.deltaY / WHEEL_STEP[event.deltaMode];
  const steps = Math.round(turned);
  turned -= steps;
  if (steps) send("wheel", steps);
}

export function listenToPointer() {
  for (const kind of /** @type {const} */ ([
    "pointerdown",
    "pointermove",
    "pointerup",
    "pointercancel",
  ])) {
    addEventListener(kind, follow);
  }
  addEventListener("wheel", turn, { passive: false });
  addEventListener("mousedown", (event) => isForGame(event) && event.preventDefault());
  addEventListener("contextmenu", (event) => isPlaying() && event.preventDefault());
}
