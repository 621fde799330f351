// The page's own menu, and the ways in which a save or a replay reaches the game.

import { isPlaying } from "./events.js";
import { fetched, manifest } from "./loading.js";
import { element, say } from "./notices.js";
import { toggleFullscreen } from "./screen.js";

const LARGEST_FILE = 257 << 20;
const IDLE_MILLISECONDS = 2500;

/** @typedef {import("./main.js").Driver} Driver */

/**
 * @param {Driver} driver
 * @param {File | undefined} file
 */
async function open(driver, file) {
  if (!file) return;
  if (file.size > LARGEST_FILE) return say(`${file.name} is too large to be a save or a replay.`);
  const data = await file.arrayBuffer().catch(() => null);
  if (!data) say(`${file.name} cannot be read.`);
  else if (isPlaying()) driver.open(file.name, new Uint8Array(data));
}

/** Fetch the replay that the address names, which must lie in the page's folder or below it. */
export async function namedReplay() {
  const name = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("replay");
  if (!name) return undefined;
  const parts = (/\.replay$/i.test(name) ? name : `${name}.replay`).split("/");
  try {
    if (parts.some((each) => /^\.*$/.test(each)))
      throw new Error(`${name} does not lie beside this page.`);
    const response = await fetched(parts.map(encodeURIComponent).join("/"));
    return new File([await response.blob()], parts[parts.length - 1]);
  } catch (error) {
    say(/** @type {Error} */ (error).message);
    return undefined;
  }
}

/** @param {Driver} driver */
export function offerMenu(driver) {
  const menu = /** @type {HTMLDetailsElement} */ (element("menu"));
  const chooser = /** @type {HTMLInputElement} */ (element("file"));
  const choices = {
    fullscreen: toggleFullscreen,
    online: () => driver.go_online(""),
    save: () => driver.download("save"),
    replay: () => driver.download("replay"),
    open: () => chooser.click(),
    home: () => location.assign(manifest.home ?? ""),
  };
  for (const [id, choose] of Object.entries(choices)) {
    element(id).onclick = () => {
      menu.open = false;
      choose();
    };
  }
  element("online").hidden = !driver.can_go_online;
  element("home").hidden = !manifest.home;
  menu.ontoggle = () => menu.open || menu.querySelector("summary")?.blur(); // keys are the game's again
  addEventListener("pointerdown", ({ target }) => {
    if (!menu.contains(/** @type {Node} */ (target))) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") menu.open = false;
  });

  chooser.onchange = () => open(driver, chooser.files?.[0]).then(() => (chooser.value = ""));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(driver, event.dataTransfer?.files[0]);
  });
  const offerInvitation = () => {
    const address = new URLSearchParams(location.hash.slice(1)).get("join");
    if (address && isPlaying()) driver.go_online(address);
  };
  queueMicrotask(offerInvitation); // once the game is playing
  addEventListener("hashchange", offerInvitation);
  addEventListener("hashchange", async () => open(driver, await namedReplay()));

  // The menu's button fades while the mouse rests, so that it hides nothing of the game.
  let timer = 0;
  const wake = () => {
    document.body.classList.remove("idle");
    clearTimeout(timer);
    timer = window.setTimeout(() => document.body.classList.add("idle"), IDLE_MILLISECONDS);
  };
  addEventListener("pointermove", wake);
  wake();
}
