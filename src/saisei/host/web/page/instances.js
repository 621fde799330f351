// With no GPU, Chromium spends a fifth of a millisecond on each instance of a draw. There, a quad's
// record is given to each of its four corners, and the quads are drawn as plain triangles.

const CORNERS = [0, 1, 2, 2, 1, 3];

/** @param {WebGL2RenderingContext} gl */
export function instancesAreSlow(gl) {
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  return /SwiftShader/.test(names ? gl.getParameter(names.UNMASKED_RENDERER_WEBGL) : "");
}

/**
 * Return each record four times over.
 * @param {Uint8Array} records
 * @param {number} stride
 */
export function forEachCorner(records, stride) {
  const spread = new Uint8Array(4 * records.length);
  for (let from = 0, to = 0; from < records.length; from += stride) {
    for (let corner = 0; corner < 4; corner++) {
      for (let byte = 0; byte < stride; byte++) spread[to++] = records[from + byte];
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
