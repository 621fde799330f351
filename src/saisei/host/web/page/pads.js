// Gamepads, which a page must ask about in each frame.

import { send } from "./events.js";

// In the order of the standard mapping.
const BUTTONS = [
  "a",
  "b",
  "x",
  "y",
  "left_shoulder",
  "right_shoulder",
  "left_trigger",
  "right_trigger",
  "back",
  "start",
  "left_stick",
  "right_stick",
  "dpad_up",
  "dpad_down",
  "dpad_left",
  "dpad_right",
  "guide",
];
const AXES = 4;

/** @type {Map<number, {number: number, levels: number[], axes: readonly number[]}>} by index */
const known = new Map();

function connected() {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // the page that frames this one forbids them
  }
}

export function readPads() {
  const pads = connected();
  for (const [index, { number }] of known) {
    if (pads[index]?.connected) continue;
    known.delete(index);
    send("unplugged", number);
  }
  for (const pad of pads) {
    if (!pad?.connected) continue;
    const { number, levels, axes } = known.get(pad.index) ?? {
      number: freeNumber(),
      levels: [],
      axes: [],
    };
    if (!known.has(pad.index)) send("plugged", number);
    const now = BUTTONS.map((_, index) => pad.buttons[index]?.value ?? 0);
    now.forEach((level, index) => {
      if (level !== (levels[index] ?? 0)) send("source", `pad:${BUTTONS[index]}`, level, number);
    });
    pad.axes.slice(0, AXES).forEach((value, axis) => {
      if (value !== (axes[axis] ?? 0)) send("axis", axis, value, number);
    });
    known.set(pad.index, { number, levels: now, axes: [...pad.axes] });
  }
}

/**
 * @param {number} number
 * @param {number} strength
 * @param {number} duration in milliseconds
 */
export function rumble(number, strength, duration) {
  const pad = connected().find((each) => each && known.get(each.index)?.number === number);
  const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
  pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {}); // not every pad can
}

function freeNumber() {
  const taken = [...known.values()].map((each) => each.number);
  let number = 0;
  while (taken.includes(number)) number++;
  return number;
}
