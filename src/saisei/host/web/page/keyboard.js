// Keys, under the names that bindings use, and typed text, from an input method too.

import { isPlaying, send } from "./events.js";
import { element } from "./notices.js";

/** @type {Record<string, string>} */
const NAMES = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
  ShiftLeft: "left shift", ShiftRight: "right shift", AltLeft: "left alt", AltRight: "right alt",
  ControlLeft: "left ctrl", ControlRight: "right ctrl", MetaLeft: "left meta", MetaRight: "right meta",
  Enter: "return", Space: "space", PageUp: "page up", PageDown: "page down", Pause: "break",
  CapsLock: "caps lock", NumLock: "numlock", ScrollLock: "scroll lock", PrintScreen: "print screen",
  ContextMenu: "menu", NumpadEnter: "enter", NumpadEqual: "equals", NumpadDecimal: "[.]",
  NumpadAdd: "[+]", NumpadSubtract: "[-]", NumpadMultiply: "[*]", NumpadDivide: "[/]",
};
/** @type {Record<string, string>} for when a modifier or an input method hides a key's own sign */
const SIGNS = {
  Backquote: "`", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\",
  Semicolon: ";", Quote: "'", Comma: ",", Period: ".", Slash: "/",
};
const SCROLLING = ["left", "right", "up", "down", "space", "page up", "page down", "home", "end"];
const FILLER = "\u200b"; // a phone's keyboard sends no backspace to an empty field

const field = /** @type {HTMLTextAreaElement} */ (element("typing"));
/** @type {Map<string, string>} the name under which each key that is held went down */
const held = new Map();
/** @type {Set<string>} */
let bound = new Set();

/** @param {string[]} names that the game or the host listens to */
export function bindKeys(names) {
  bound = new Set(names);
}

/** Send typing to the game. On a phone, this brings up the keyboard. */
export function focusTyping() {
  field.value = FILLER;
  field.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function nameOf({ code, key, shiftKey, altKey }) {
  if (code in NAMES) return NAMES[code];
  if (/^Numpad\d$/.test(code)) return `[${code.at(-1)}]`;
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  if (/^Digit/.test(code)) return code.slice(-1);
  if (key.length === 1 && key < "\u0250" && !shiftKey && !altKey) return key.toLowerCase();
  return SIGNS[code] ?? (code || key).replace(/^Key/, "").toLowerCase();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const inMenu = event.target instanceof Element && event.target.closest("#menu[open]");
  if (!isPlaying() || inMenu || event.isComposing || (event.altKey && event.key === "Tab")) return;
  const name = nameOf(event);
  if (event.code && !held.has(event.code)) {
    held.set(event.code, name);
    send("source", name, 1, 0);
  }
  if (event.keyCode === 229 || event.key === "Dead") return; // an input method has taken it
  const isShortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
  const text = name === "backspace" ? "\b" : [...event.key].length === 1 ? event.key : "";
  if (text && !isShortcut) send("text", text);
  const isGames = bound.has(name) && (!isShortcut || (event.ctrlKey && bound.has("left ctrl")));
  if (isGames || SCROLLING.includes(name) || (!isShortcut && (text || name === "return"))) {
    event.preventDefault();
  }
}

/** @param {KeyboardEvent} event */
function release({ code, key }) {
  // macOS tells of no key that goes up while Command is down.
  for (const each of key === "Meta" ? [...held.keys()] : [code]) {
    if (held.has(each)) send("source", held.get(each), 0, 0);
    held.delete(each);
  }
}

function takeTyped() {
  const text = field.value ? field.value.replaceAll(FILLER, "").replace(/[\r\n]/g, "") : "\b";
  if (text) send("text", new TextDecoder().decode(new TextEncoder().encode(text))); // no lone halves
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
  field.addEventListener("compositionstart", () => field.classList.add("composing"));
  field.addEventListener("compositionend", () => {
    field.classList.remove("composing");
    takeTyped();
  });
  field.addEventListener("input", () => field.classList.contains("composing") || takeTyped());
}
