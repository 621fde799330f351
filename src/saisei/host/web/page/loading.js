// Downloads Python and the game, and starts Python.

import { element, Trouble } from "./notices.js";
import { inflated, unpack } from "./packs.js";

/**
 * @typedef {{url: string, size: number}} Download
 * @typedef {object} Manifest What tools/web/pages.py writes into the page.
 * @property {string} name
 * @property {string} game a bundled game's name, or a path
 * @property {[number, number]} size
 * @property {boolean} pixelArt
 * @property {string | null} home the launcher's address, on a site of several games
 * @property {string} lock
 * @property {Download[]} scripts those of Pyodide
 * @property {Download} interpreter
 * @property {Download} standardLibrary
 * @property {Download[]} packs
 */

/** @type {Manifest} */
export const manifest = JSON.parse(element("manifest").textContent ?? "");
const progress = /** @type {HTMLProgressElement} */ (element("progress"));

/** @param {string} url */
export async function fetched(url) {
  const response = await fetch(url).catch(() => null);
  if (!response) throw new Trouble(`${url} could not be downloaded. Check the connection.`);
  if (!response.ok) throw new Trouble(`${url} is missing from the server (${response.status}).`);
  return response;
}

/**
 * Files come compressed already, so that a host need not know their types or compress them.
 * @template T
 * @param {Download} download
 * @param {(stream: ReadableStream) => Promise<T>} read
 */
async function downloaded({ url }, read) {
  const counting = new TransformStream({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  const { body } = await fetched(url);
  return read(/** @type {ReadableStream} */ (body).pipeThrough(counting)).catch(() => {
    throw new Trouble(`${url} is damaged, or its download was cut short.`);
  });
}

/**
 * @param {Download} download
 * @param {string} type
 */
async function localAddress(download, type) {
  const data = await downloaded(download, (stream) => inflated(stream).arrayBuffer());
  return URL.createObjectURL(new Blob([data], { type }));
}

/** @returns {Promise<import("./packs.js").Pyodide>} */
export async function startPython() {
  const downloads = [
    ...manifest.scripts,
    manifest.interpreter,
    manifest.standardLibrary,
    ...manifest.packs,
  ];
  progress.max = 1.1 * downloads.reduce((sum, each) => sum + each.size, 0); // and then it starts
  const [[{ loadPyodide }, module], interpreter, standardLibrary] = await Promise.all([
    Promise.all(
      manifest.scripts.map(async (each) => import(await localAddress(each, "text/javascript"))),
    ),
    localAddress(manifest.interpreter, "application/wasm"),
    localAddress(manifest.standardLibrary, "application/zip"),
  ]);
  const pyodide = await loadPyodide({
    indexURL: `${interpreter}#`, // the file's name that Pyodide adds to this then has no effect
    stdLibURL: standardLibrary,
    createPyodideModule: module.default,
    lockFileContents: manifest.lock,
    packageBaseUrl: location.href,
    env: { SAISEI_HOME: "/player", PYTHONDONTWRITEBYTECODE: "1" },
  });
  [interpreter, standardLibrary].forEach(URL.revokeObjectURL);
  return pyodide;
}

/** Return the libraries, the engine, and all of the game that it needs to start. */
export async function downloadFiles() {
  const packs = await Promise.all(manifest.packs.map((each) => downloaded(each, unpack)));
  return new Map(packs.flatMap((files) => [...files]));
}
