// Reads the packs that tools/web/packs.py writes. It runs in a page and in Node.js.

/** @typedef {import("pyodide").PyodideAPI} Pyodide */
/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

/** @param {ReadableStream} stream */
export function inflated(stream) {
  return new Response(stream.pipeThrough(new DecompressionStream("gzip")));
}

/**
 * @param {ReadableStream} stream
 * @returns {Promise<Files>}
 */
export async function unpack(stream) {
  const data = new Uint8Array(await inflated(stream).arrayBuffer());
  let start = data.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(data.subarray(0, start)));
  const files = new Map();
  for (const [path, size] of sizes) {
    files.set(path, data.subarray(start, start + size));
    start += size;
  }
  return files;
}

/**
 * Put files where Python finds them.
 * @param {Pyodide["FS"]} system
 * @param {Iterable<[string, Uint8Array]>} files
 */
export function install(system, files) {
  const made = new Set();
  for (const [path, data] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) system.mkdirTree(folder);
    made.add(folder);
    const file = system.open(path, "w");
    system.write(file, data, 0, data.length, 0, true); // it keeps these bytes, with no copy
    system.close(file);
  }
}
