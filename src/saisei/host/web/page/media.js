// The game's files, among which large pictures and sounds arrive after the first frame.

import { fetched } from "./loading.js";
import { say } from "./notices.js";
import { install } from "./packs.js";

const RETRY_MILLISECONDS = 4000;

/** @typedef {[url: string, start: number, size: number]} Part */

export class Media {
  /** @type {Map<string, Promise<Blob>>} */
  #bundles = new Map();
  /** @type {Map<string, Blob>} */
  #arrived = new Map();

  /** @param {import("./packs.js").Files} files */
  constructor(files) {
    this.files = files;
    const listed = JSON.parse(new TextDecoder().decode(files.get("/saisei/later.json")));
    /** @type {Map<string, Part>} */
    this.later = new Map(Object.entries(listed));
  }

  /**
   * Python sees every file from the start. If it reads one that has not arrived, it waits,
   * so that the simulation never depends on the network.
   * @param {import("./packs.js").Pyodide["FS"]} system
   */
  install(system) {
    install(system, this.files);
    install(
      system,
      [...this.later.keys()].map((path) => [path, new Uint8Array()]),
    );
    for (const [path, part] of this.later) {
      /** @type {Uint8Array | undefined} */
      let contents;
      Object.defineProperties(system.lookupPath(path, {}).node, {
        usedBytes: { value: part[2], writable: true },
        contents: { get: () => (contents ??= this.#readNow(part)) },
      });
    }
  }

  /** @param {string} path */
  async blob(path) {
    const part = this.later.get(path);
    if (!part) return new Blob([this.files.get(path) ?? ""]);
    const [url, start, size] = part;
    return (await this.#bundle(url)).slice(start, start + size);
  }

  /** One at a time, so that what the game asks for meanwhile comes soon. */
  async fetchTheRest() {
    for (const [url] of this.later.values()) await this.#bundle(url);
  }

  /** @param {string} url */
  #bundle(url) {
    const bundle = this.#bundles.get(url) ?? patientlyFetched(url);
    this.#bundles.set(url, bundle);
    bundle.then((blob) => this.#arrived.set(url, blob));
    return bundle;
  }

  /** @param {Part} part */
  #readNow([url, start, size]) {
    const blob = this.#arrived.get(url)?.slice(start, start + size);
    if (!blob) return fetchedNow([url, start, size]);
    const local = URL.createObjectURL(blob);
    const bytes = fetchedNow([local, 0, size]);
    URL.revokeObjectURL(local);
    return bytes;
  }
}

/** @param {string} url */
async function patientlyFetched(url) {
  for (let wait = RETRY_MILLISECONDS; ; wait *= 2) {
    try {
      return await (await fetched(url)).blob();
    } catch (error) {
      say(`Some pictures or sounds have not arrived. ${/** @type {Error} */ (error).message}`);
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}

/** @param {Part} part */
function fetchedNow([url, start, size]) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined"); // a character for each byte
  request.send();
  if (request.status !== 200) throw new Error(`${url} is missing from the server.`);
  const text = request.responseText;
  return new Uint8Array(size).map((_, index) => text.charCodeAt(start + index));
}
