// Gamepads, which a page must ask about in each frame.

import { send } from "./events.js";

// In the order of the standard mapping.
const BUTTONS = [
  "a", "b", "x", "y", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger", "back", "start",
  "left_stick", "right_stick", "dpad_up", "dpad_down", "dpad_left", "dpad_right", "guide",
];
const STICKS = ["left_stick", "right_stick"].map((stick) =>
  ["left", "right", "up", "down"].map((side) => `pad:${stick}_${side}`),
);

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
    const { number, levels, axes } = known.get(pad.index) ?? { number: freeNumber(), levels: [], axes: [] };
    const now = BUTTONS.map((_, index) => pad.buttons[index]?.value ?? 0);
    now.forEach((level, index) => {
      if (level !== (levels[index] ?? 0)) send("source", `pad:${BUTTONS[index]}`, level, number);
    });
    STICKS.forEach((sources, index) => {
      const [x = 0, y = 0] = pad.axes.slice(2 * index);
      if (x !== axes[2 * index] || y !== axes[2 * index + 1]) send("stick", sources, x, y, number);
    });
    known.set(pad.index, { number, levels: now, axes: [...pad.axes] });
  }
}

function freeNumber() {
  const taken = [...known.values()].map((each) => each.number);
  let number = 0;
  while (taken.includes(number)) number++;
  return number;
}
