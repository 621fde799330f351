// Carries out the orders of render/opengl/webgl.py.

import { forEachCorner, instancesAreSlow, quadDrawer } from "./instances.js";

/** @typedef {[number, number, number, number]} Box */
/** @typedef {[buffer: number, stride: number, name: string, length: number, kind: string, offset: number]} Attribute */

/**
 * @param {WebGL2RenderingContext} gl
 * @param {() => Uint8Array} memory Python's, which moves as it grows
 */
export function webglDevice(gl, memory) {
  /** @type {Record<string, [inner: number, format: number, type: number]>} by moderngl's names */
  const textureKinds = {
    "1f1": [gl.R8, gl.RED, gl.UNSIGNED_BYTE],
    "4f1": [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE],
    "1f4": [gl.R32F, gl.RED, gl.FLOAT],
    "2f4": [gl.RG32F, gl.RG, gl.FLOAT],
    "4f4": [gl.RGBA32F, gl.RGBA, gl.FLOAT],
  };
  /** @type {Record<string, number>} */
  const attributeKinds = { f4: gl.FLOAT, f1: gl.UNSIGNED_BYTE, i4: gl.INT, u2: gl.UNSIGNED_SHORT };
  /** @type {Record<number, (place: WebGLUniformLocation | null, values: number[]) => void>} */
  const setters = {
    [gl.FLOAT]: gl.uniform1fv,
    [gl.FLOAT_VEC2]: gl.uniform2fv,
    [gl.FLOAT_VEC3]: gl.uniform3fv,
    [gl.FLOAT_VEC4]: gl.uniform4fv,
    [gl.INT_VEC2]: gl.uniform2iv,
    [gl.INT_VEC3]: gl.uniform3iv,
    [gl.INT_VEC4]: gl.uniform4iv,
    [gl.FLOAT_MAT2]: (place, values) => gl.uniformMatrix2fv(place, false, values),
    [gl.FLOAT_MAT3]: (place, values) => gl.uniformMatrix3fv(place, false, values),
    [gl.FLOAT_MAT4]: (place, values) => gl.uniformMatrix4fv(place, false, values),
  };
  /** @type {Record<number, number>} how many numbers a uniform has, if not one */
  const widths = {
    [gl.FLOAT_VEC2]: 2,
    [gl.FLOAT_VEC3]: 3,
    [gl.FLOAT_VEC4]: 4,
    [gl.INT_VEC2]: 2,
    [gl.INT_VEC3]: 3,
    [gl.INT_VEC4]: 4,
    [gl.FLOAT_MAT2]: 4,
    [gl.FLOAT_MAT3]: 9,
    [gl.FLOAT_MAT4]: 16,
  };
  /** @type {Map<number, {thing: any, free: (thing: any) => void}>} */
  const things = new Map();
  /** @type {WeakMap<WebGLProgram, Map<string, (values: number[]) => void>>} */
  const uniforms = new WeakMap();
  /** @type {WeakMap<WebGLBuffer, number>} */
  const strides = new WeakMap();
  /** @type {((quads: number) => void) | null} in place of instanced draws */
  let drawQuads = null;
  const SPARE_UNIT = gl.TEXTURE15; // for filling textures, so that no shader's unit is disturbed

  /** @param {number} number */
  const get = (number) => things.get(number)?.thing ?? null;

  /**
   * @param {number} number
   * @param {number} unit
   */
  function bindTexture(number, unit) {
    gl.activeTexture(unit);
    gl.bindTexture(gl.TEXTURE_2D, get(number));
  }

  const orders = {
    /** @param {number} number */
    free(number) {
      things.get(number)?.free.call(gl, get(number));
      things.delete(number);
    },

    /** @param {number} number */
    newBuffer(number) {
      things.set(number, { thing: gl.createBuffer(), free: gl.deleteBuffer });
    },

    /** @type {(number: number, address: number, length: number) => void} */
    fillBuffer(number, address, length) {
      gl.bindBuffer(gl.ARRAY_BUFFER, get(number));
      const records = memory().subarray(address, address + length);
      const stride = drawQuads && strides.get(get(number));
      gl.bufferData(
        gl.ARRAY_BUFFER,
        stride ? forEachCorner(records, stride) : records,
        gl.STREAM_DRAW,
      );
    },

    /** @type {(number: number, kind: string, width: number, height: number) => void} */
    newTexture(number, kind, width, height) {
      things.set(number, { thing: gl.createTexture(), free: gl.deleteTexture });
      bindTexture(number, SPARE_UNIT);
      gl.texStorage2D(gl.TEXTURE_2D, 1, textureKinds[kind][0], width, height);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    },

    /** @type {(number: number, shrinking: number, growing: number) => void} */
    filter(number, shrinking, growing) {
      bindTexture(number, SPARE_UNIT);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, shrinking);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, growing);
    },

    /** @type {(number: number, kind: string, box: Box, address: number, length: number) => void} */
    fillTexture(number, kind, box, address, length) {
      const [, format, type] = textureKinds[kind];
      const bytes = memory().subarray(address, address + length);
      const values = type === gl.FLOAT ? new Float32Array(bytes.slice().buffer) : bytes;
      bindTexture(number, SPARE_UNIT);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, ...box, format, type, values);
    },

    /** @type {(number: number, unit: number) => void} */
    bind(number, unit) {
      bindTexture(number, gl.TEXTURE0 + unit);
    },

    /** @type {(number: number, texture: number) => void} */
    newFramebuffer(number, texture) {
      const before = gl.getParameter(gl.FRAMEBUFFER_BINDING);
      things.set(number, { thing: gl.createFramebuffer(), free: gl.deleteFramebuffer });
      gl.bindFramebuffer(gl.FRAMEBUFFER, get(number));
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, get(texture), 0);
      gl.bindFramebuffer(gl.FRAMEBUFFER, before);
    },

    /** @type {(number: number, program: number, attributes: Attribute[]) => void} */
    newVertexArray(number, program, attributes) {
      things.set(number, { thing: gl.createVertexArray(), free: gl.deleteVertexArray });
      gl.bindVertexArray(get(number));
      for (const [buffer, stride, name, length, kind, offset] of attributes) {
        const place = gl.getAttribLocation(get(program), name);
        const type = attributeKinds[kind];
        if (place < 0) continue;
        gl.bindBuffer(gl.ARRAY_BUFFER, get(buffer));
        gl.enableVertexAttribArray(place);
        if (kind[0] === "f")
          gl.vertexAttribPointer(place, length, type, kind === "f1", stride, offset);
        else gl.vertexAttribIPointer(place, length, type, stride, offset);
        gl.vertexAttribDivisor(place, drawQuads ? 0 : 1);
        strides.set(get(buffer), stride);
      }
    },

    /** @type {(program: number, name: string, value: number | number[]) => void} */
    uniform(program, name, value) {
      gl.useProgram(get(program));
      uniforms.get(get(program))?.get(name)?.([value].flat(2).map(Number));
    },

    /** @type {(target: number, viewport: Box, scissor: Box | null, blend: number[] | null) => void} */
    aim(target, viewport, scissor, blend) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, get(target));
      gl.viewport(...viewport);
      gl[scissor ? "enable" : "disable"](gl.SCISSOR_TEST);
      if (scissor) gl.scissor(...scissor);
      gl[blend ? "enable" : "disable"](gl.BLEND);
      if (!blend) return;
      gl.blendFunc(blend[0], blend[1]);
      gl.blendEquation(blend[2]);
    },

    /** @type {(...color: Box) => void} */
    clear(...color) {
      gl.clearColor(...color);
      gl.clear(gl.COLOR_BUFFER_BIT);
    },

    /** @type {(array: number, program: number, mode: number, vertices: number, instances: number) => void} */
    draw(array, program, mode, vertices, instances) {
      gl.useProgram(get(program));
      gl.bindVertexArray(get(array));
      if (drawQuads && vertices === 4) drawQuads(instances);
      else gl.drawArraysInstanced(mode, 0, vertices, instances);
    },
  };

  return {
    /** Start with a context that holds nothing, and return the longest side of a texture. */
    begin() {
      things.clear();
      drawQuads = instancesAreSlow(gl) ? quadDrawer(gl) : null;
      gl.getExtension("EXT_color_buffer_float"); // these two are for shadows
      gl.getExtension("EXT_float_blend");
      gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
      // An input that a pass leaves unfed must still be of the right type, and ours are integers.
      for (let place = 0; place < 8; place++) gl.vertexAttribI4i(place, 0, 0, 0, 0);
      return gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity;
    },

    /** @param {string} queue in JSON */
    run(queue) {
      if (gl.isContextLost()) return;
      const byName = /** @type {Record<string, (...values: any[]) => void>} */ (orders);
      for (const [name, ...values] of JSON.parse(queue)) byName[name](...values);
    },

    /**
     * Make a program, and return its uniforms, each as name:width:length.
     * @param {number} number
     * @param {string[]} sources of its vertex and fragment shaders
     */
    compile(number, ...sources) {
      if (gl.isContextLost()) return "";
      const program = gl.createProgram();
      const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, index) => {
        const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
        gl.shaderSource(shader, sources[index]);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        return shader;
      });
      gl.linkProgram(program);
      if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
        const logs = shaders.map((each) => gl.getShaderInfoLog(each));
        throw new Error(
          `A shader did not compile: ${logs.join("")}${gl.getProgramInfoLog(program)}`,
        );
      }
      const own = new Map();
      const shapes = [];
      for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
        const info = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, index));
        const [name, type] = [info.name.replace(/\[0\]$/, ""), info.type];
        shapes.push(`${name}:${widths[type] ?? 1}:${info.size}`);
        own.set(
          name,
          (setters[type] ?? gl.uniform1iv).bind(gl, gl.getUniformLocation(program, name)),
        );
      }
      things.set(number, { thing: program, free: gl.deleteProgram });
      uniforms.set(program, own);
      return shapes.join(" ");
    },

    /** @type {(width: number, height: number) => Uint8Array} */
    read(width, height) {
      const pixels = new Uint8Array(4 * width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return pixels;
    },
  };
}
