// Decodes images for assets/images.py, which asks again until the answer is not "waiting".

import { drawingContext } from "./painting.js";

const KEPT_BYTES = 96 << 20;

/** @typedef {{data: Uint8Array, width: number, height: number}} Pixels */

export class Pictures {
  /** @type {Map<string, Pixels | "waiting" | "damaged">} the least recently wanted is first */
  #known = new Map();
  #bytes = 0;

  /** @param {import("./media.js").Media} media */
  constructor(media) {
    this.media = media;
  }

  /** @param {string} path */
  ofFile(path) {
    return this.#answer(path, () => this.media.blob(path));
  }

  /**
   * @param {string} key
   * @param {Uint8Array<ArrayBuffer>} data
   */
  ofBytes(key, data) {
    return this.#answer(key, async () => new Blob([data]));
  }

  /** Decode the images that came with the game, so that its first frame is whole. */
  async prepare() {
    const { files } = this.media;
    /** @type {Record<string, [[number, number]]>} */
    const measures = JSON.parse(new TextDecoder().decode(files.get("/saisei/measures.json")));
    let room = KEPT_BYTES / 2;
    const chosen = Object.entries(measures).filter(([path, [[width, height]]]) => {
      if (files.has(path)) room -= 4 * width * height;
      return files.has(path) && room > 0;
    });
    await Promise.all(chosen.map(([path]) => this.#decode(path, this.media.blob(path))));
  }

  /**
   * @param {string} key
   * @param {() => Promise<Blob>} read
   */
  #answer(key, read) {
    const known = this.#known.get(key);
    this.#known.delete(key);
    this.#known.set(key, known ?? "waiting");
    if (!known) this.#decode(key, read());
    return known ?? "waiting";
  }

  /**
   * @param {string} key
   * @param {Promise<Blob>} file
   */
  async #decode(key, file) {
    const pixels = await decoded(await file).catch(() => null);
    this.#bytes += pixels?.data.length ?? 0;
    for (const [oldest, known] of this.#known) {
      if (this.#bytes <= KEPT_BYTES) break;
      if (typeof known === "string") continue;
      this.#bytes -= known.data.length;
      this.#known.delete(oldest);
    }
    this.#known.set(key, pixels ?? "damaged");
  }
}

/** @param {Blob} file */
async function decoded(file) {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = drawingContext(width, height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return {
    data: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer),
    width,
    height,
  };
}
