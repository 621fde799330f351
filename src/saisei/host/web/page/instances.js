// With no GPU, Chromium spends a fifth of a millisecond on each instance of a draw. There, a quad's
// record is given to each of its four corners, and the quads are drawn as plain triangles.

const CORNERS = [0, 1, 2, 2, 1, 3];

/** @param {WebGL2RenderingContext} gl */
export function instancesAreSlow(gl) {
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  return /SwiftShader/.test(names ? gl.getParameter(names.UNMASKED_RENDERER_WEBGL) : "");
}

let spare = new ArrayBuffer(0);

/**
 * Return each record four times over, in memory that the next call uses again.
 * @param {Uint8Array} bytes
 * @param {number} stride
 */
export function forEachCorner(bytes, stride) {
  if (spare.byteLength < 4 * bytes.length) spare = new ArrayBuffer(8 * bytes.length);
  const Words = (stride | bytes.byteOffset) % 4 ? Uint16Array : Uint32Array;
  const size = Words.BYTES_PER_ELEMENT;
  const buffer = /** @type {ArrayBuffer} */ (bytes.buffer);
  const records = new Words(buffer, bytes.byteOffset, bytes.length / size);
  const spread = new Words(spare, 0, 4 * records.length);
  const step = stride / size;
  for (let first = 0; first < step; first++) {
    for (let from = first, to = first; from < records.length; from += step, to += 4 * step) {
      const word = records[from];
      spread[to] = spread[to + step] = spread[to + 2 * step] = spread[to + 3 * step] = word;
    }
  }
  return spread;
}

/**
 * Return a function that draws so many quads from the vertex array that is bound.
 * @param {WebGL2RenderingContext} gl
 */
export function quadDrawer(gl) {
  const buffer = gl.createBuffer();
  let room = 0;
  return (/** @type {number} */ quads) => {
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer);
    if (quads > room) {
      room = 2 * quads;
      const indices = new Uint32Array(6 * room).map(
        (_, n) => 4 * Math.floor(n / 6) + CORNERS[n % 6],
      );
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    }
    gl.drawElements(gl.TRIANGLES, 6 * quads, gl.UNSIGNED_INT, 0);
  };
}
