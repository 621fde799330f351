// Starts the game, offers Python the page's services, and gives it a turn in each frame.

import { isPlaying, takeEvents } from "./events.js";
import { bindKeys, listenToKeyboard, readText, releaseEverything } from "./keyboard.js";
import { downloadFiles, manifest, startPython } from "./loading.js";
import { Media } from "./media.js";
import { namedReplay, offerMenu } from "./menu.js";
import { crash, download, say, stop, Trouble } from "./notices.js";
import { readPads, rumble } from "./pads.js";
import * as painting from "./painting.js";
import { Pictures } from "./pictures.js";
import { listenToPointer } from "./pointer.js";
import { fit, openScreen, toggleFullscreen } from "./screen.js";
import { connect, whenHeardWhileHidden } from "./socket.js";
import { Sound } from "./sound.js";
import { keepFiles, openStorage } from "./storage.js";
import { listenToTouch, showControls } from "./touch.js";
import { webglDevice } from "./webgl.js";

/**
 * @typedef {object} Driver That of host/web/driver.py.
 * @property {boolean} is_running
 * @property {(events: string, isHidden?: boolean) => number | undefined} turn
 * @property {boolean} can_go_online
 * @property {(invitation: string) => void} go_online
 * @property {() => void} pause
 * @property {() => void} resume
 * @property {(kind: "save" | "replay") => void} download
 * @property {(name: string, contents: Uint8Array) => void} open
 */

const { dataset } = document.body;

async function prepareFiles() {
  const media = new Media(await downloadFiles());
  const pictures = new Pictures(media);
  await Promise.all([pictures.prepare(), painting.loadFonts(media.files)]);
  return { media, pictures };
}

async function start() {
  const gl = openScreen();
  const sound = new Sound(async (path) => (await preparing).media.blob(path));
  const [starting, preparing] = [startPython(), prepareFiles()];
  const [pyodide, { media, pictures }, stored, replay] = await Promise.all([
    starting,
    preparing,
    openStorage(manifest.name),
    namedReplay(),
  ]);
  media.install(pyodide.FS);
  keepFiles(pyodide.FS, stored);
  pyodide.registerJsModule("saisei_page", {
    webgl: webglDevice(gl, () => /** @type {any} */ (pyodide)._module.HEAPU8),
    painting: { ...painting },
    ...{ pictures, sound, toggleFullscreen, say, download, crash, bind, readText, rumble, connect },
    fail: stop,
    ended: () =>
      manifest.home ? location.assign(manifest.home) : stop("The game has ended.", "ended"),
    /** @param {string} state */
    showReplayState: (state) => (dataset.replay = state),
  });

  /** @type {Driver} */
  const driver = pyodide.pyimport("saisei.tools.web.entry").start(manifest.game);
  Object.assign(globalThis, { saisei: { pyodide, driver, sound } }); // for the browser's console
  if (!driver.is_running) return;
  if (replay) driver.open(replay.name, new Uint8Array(await replay.arrayBuffer()));
  listen(driver, sound);
  offerMenu(driver);
  dataset.state = "playing";
  driver.resume();
  frame(driver, gl);
  media.fetchTheRest();
}

/** @param {string} json the sources that the game listens to, and its on-screen controls */
function bind(json) {
  const [sources, controls] = JSON.parse(json);
  bindKeys(sources);
  showControls(controls);
}

/**
 * @param {Driver} driver
 * @param {Sound} sound
 */
function listen(driver, sound) {
  listenToKeyboard();
  listenToPointer();
  listenToTouch();
  whenHeardWhileHidden(() => isPlaying() && driver.turn(takeEvents(), true)); // the others play on
  document.addEventListener("visibilitychange", () => {
    if (!isPlaying()) return;
    releaseEverything();
    if (document.hidden) {
      sound.context?.suspend();
      driver.pause();
    } else {
      sound.context?.resume();
      driver.resume();
    }
  });
}

/**
 * @param {Driver} driver
 * @param {WebGL2RenderingContext} gl
 */
function frame(driver, gl) {
  if (!isPlaying()) return;
  try {
    if (document.hidden || gl.isContextLost()) {
      driver.resume(); // the player sees nothing, so no tick falls due
    } else {
      fit();
      readPads();
      const tick = driver.turn(takeEvents());
      if (tick !== undefined) dataset.tick = `${tick}`;
    }
    requestAnimationFrame(() => frame(driver, gl));
  } catch (error) {
    report(error);
  }
}

/** @param {unknown} error */
function report(error) {
  if (error instanceof Trouble) stop(error.message);
  else crash(String(error));
}

start().catch(report);
