// Keys, under the names that bindings use, and typed text, from an input method too.

import { isPlaying, send } from "./events.js";
import { element } from "./notices.js";
import { inWindow } from "./screen.js";

/** @type {Record<string, string>} */
const NAMES = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  ShiftLeft: "left shift",
  ShiftRight: "right shift",
  AltLeft: "left alt",
  AltRight: "right alt",
  ControlLeft: "left ctrl",
  ControlRight: "right ctrl",
  MetaLeft: "left meta",
  MetaRight: "right meta",
  Enter: "return",
  Space: "space",
  PageUp: "page up",
  PageDown: "page down",
  Pause: "break",
  CapsLock: "caps lock",
  NumLock: "numlock",
  ScrollLock: "scroll lock",
  PrintScreen: "print screen",
  ContextMenu: "menu",
  NumpadEnter: "enter",
  NumpadEqual: "equals",
  NumpadDecimal: "[.]",
  NumpadAdd: "[+]",
  NumpadSubtract: "[-]",
  NumpadMultiply: "[*]",
  NumpadDivide: "[/]",
};
/** @type {Record<string, string>} on a US keyboard */
const SIGNS = {
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
};
const SCROLLING = ["left", "right", "up", "down", "space", "page up", "page down", "home", "end"];
const FILLER = "\u200b"; // a phone's keyboard sends no backspace to an empty field

const field = /** @type {HTMLTextAreaElement} */ (element("typing"));
/** @type {Map<string, [position: string, letter: string]>} the keys that are down, by code */
const held = new Map();
const { classList } = document.body;
/** @type {Set<string>} */
let bound = new Set();

/** @param {string[]} names that the game or the host listens to */
export function bindKeys(names) {
  bound = new Set(names);
}

/** Send typing to the game, if it reads any. On a phone, this brings up the keyboard. */
export function focusTyping() {
  if (!classList.contains("reading") || document.activeElement === field) return;
  field.value = FILLER;
  field.focus({ preventScroll: true });
}

/**
 * Take typing, with an input method's candidates by a box of the canvas. With no box, stop,
 * or the input method would take the game's keys.
 * @param {number[]} box
 */
export function readText(...box) {
  if (!classList.toggle("reading", box.length > 0)) return field.blur();
  const [left, top] = inWindow(box[0], box[1] + box[3]);
  Object.assign(field.style, { left: `${left}px`, top: `${top - field.offsetHeight}px` });
  if (!classList.contains("touching") && document.hasFocus()) focusTyping();
}

/**
 * Return a key's name on a US keyboard, and on this one.
 * @param {KeyboardEvent} event
 * @returns {[string, string]}
 */
function namesOf({ code, key, shiftKey, altKey }) {
  const plain = (code || key).replace(/^(Key|Digit)/, "").replace(/^Numpad(\d)$/, "[$1]");
  const position = NAMES[code] ?? SIGNS[code] ?? plain.toLowerCase();
  const showsLetter = key.length === 1 && !altKey && (!shiftKey || key !== key.toLowerCase());
  return [position, position.length === 1 && showsLetter ? key.toLowerCase() : position];
}

/** @param {KeyboardEvent} event */
function press(event) {
  const inMenu = event.target instanceof Element && event.target.closest("#menu[open]");
  const isInputMethods = event.isComposing || event.keyCode === 229;
  if (!isPlaying() || inMenu || isInputMethods || (event.altKey && event.key === "Tab")) return;
  const [position, letter] = namesOf(event);
  if (!held.has(event.code)) {
    held.set(event.code, [position, letter]);
    send("key", position, letter, true);
  }
  const isShortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
  if (classList.contains("reading") && !isShortcut) {
    if (event.key === "Dead") return; // an accent, which the field will join to the next letter
    if ([...event.key].length === 1) send("text", event.key);
    if (event.repeat && letter === "backspace") send("text", "\b");
  }
  const isBound = [position, letter, `at:${position}`].some((name) => bound.has(name));
  const isGames = isShortcut
    ? isBound && event.ctrlKey && bound.has("left ctrl")
    : isBound || [...event.key].length === 1 || ["return", "backspace"].includes(letter);
  if (isGames || SCROLLING.includes(letter)) event.preventDefault();
}

/** @param {KeyboardEvent} event */
function release({ code, key }) {
  // macOS tells of no key that goes up while Command is down.
  for (const [each, names] of held) {
    if (each !== code && key !== "Meta") continue;
    held.delete(each);
    send("key", ...names, false);
  }
}

function takeTyped() {
  const text = field.value ? field.value.replaceAll(FILLER, "").replace(/[\r\n]/g, "") : "\b";
  send("text", new TextDecoder().decode(new TextEncoder().encode(text))); // no lone halves
  field.value = FILLER;
}

export function releaseEverything() {
  held.clear();
  send("blur");
}

export function listenToKeyboard() {
  addEventListener("keydown", press);
  addEventListener("keyup", release);
  addEventListener("blur", releaseEverything);
  addEventListener("focus", () => classList.contains("touching") || focusTyping());
  field.addEventListener("compositionupdate", ({ data }) => send("composing", data));
  field.addEventListener("compositionend", takeTyped);
  field.addEventListener(
    "input",
    (event) => /** @type {InputEvent} */ (event).isComposing || takeTyped(),
  );
  element("keyboard").onclick = focusTyping;
}
