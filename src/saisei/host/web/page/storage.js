// Keeps the player's folder in IndexedDB, and in step between a game's tabs.

import { download, say } from "./notices.js";
import { install } from "./packs.js";

const HOME = "/player/";
const PATIENCE_MILLISECONDS = 20_000;
const ADVICE = "To keep your place, download a save from the menu.";
const BLOCKED = `This browser blocks storage here, so saves last only until the page closes. ${ADVICE}`;
const FULL = `This browser's storage is full, so that was not kept. ${ADVICE}`;

/** @typedef {{database: IDBDatabase | null, files: [string, Uint8Array][]}} Stored */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE_MILLISECONDS);
  });
}

/**
 * @param {string} game
 * @returns {Promise<Stored>}
 */
export async function openStorage(game) {
  try {
    const opening = indexedDB.open(`saisei:${game}`, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await answer(opening);
    const store = database.transaction("files").objectStore("files");
    const [paths, contents] = await Promise.all([
      answer(store.getAllKeys()),
      answer(store.getAll()),
    ]);
    return { database, files: paths.map((path, index) => [String(path), contents[index]]) };
  } catch {
    return { database: null, files: [] };
  }
}

/**
 * The engine writes each file under another name, and then renames it. So a rename is a save.
 * @param {import("./packs.js").Pyodide["FS"]} system
 * @param {Stored} stored
 */
export function keepFiles(system, { database, files }) {
  install(system, files);
  const tabs = database && new BroadcastChannel(database.name);
  const { rename, unlink } = system;
  if (!tabs) say(BLOCKED);
  tabs?.addEventListener("message", ({ data: [gone, path, data] }) => {
    if (system.analyzePath(gone).exists) unlink(gone);
    if (path) install(system, [[path, data]]);
  });

  system.unlink = (path) => {
    unlink(path);
    if (!database || !path.startsWith(HOME)) return;
    write(database, path);
    tabs?.postMessage([path]);
  };
  system.rename = (from, to) => {
    rename(from, to);
    if (!to.startsWith(HOME)) return;
    const data = /** @type {Uint8Array<ArrayBuffer>} */ (system.readFile(to));
    if (to.includes("/screenshots/")) {
      download(to.slice(to.lastIndexOf("/") + 1), data);
      unlink(to);
    } else if (database) {
      write(database, from, to, data);
      tabs?.postMessage([from, to, data]);
    } else if (to.includes("/slots/")) {
      say(BLOCKED);
    }
  };
}

/**
 * @param {IDBDatabase} database
 * @param {string} from the path that is gone
 * @param {string} [to]
 * @param {Uint8Array} [data]
 */
function write(database, from, to, data) {
  /** @param {unknown} error */
  const complain = (error) =>
    say(error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : BLOCKED);
  try {
    const transaction = database.transaction("files", "readwrite");
    transaction.onabort = () => complain(transaction.error);
    transaction.objectStore("files").delete(from);
    if (to) transaction.objectStore("files").put(data, to);
    transaction.commit(); // at once, since the page may be closing
  } catch (error) {
    complain(error);
  }
}
