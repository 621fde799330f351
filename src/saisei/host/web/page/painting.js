// Glyphs, polygons and PNG files, by the browser's 2D canvas.

export { breakChances, graphemeStarts, placesAcross } from "./typesetting.js";

const DEFAULT_FONT = "/saisei/default-font";

/** @type {Map<string, string>} each font file's path, and the family that stands for it */
const families = new Map();
const pen = drawingContext(256, 256);
let penFont = "";

/**
 * @param {number} width
 * @param {number} height
 */
export function drawingContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
}

/** @param {import("./packs.js").Files} files */
export async function loadFonts(files) {
  const fonts = [...files].filter(
    ([path]) => path === DEFAULT_FONT || /\.(ttf|otf|ttc|otc|woff2?)$/i.test(path),
  );
  const loading = fonts.map(async ([path, data], index) => {
    const weight = path === DEFAULT_FONT ? "bold" : "normal";
    const face = await new FontFace(`saisei${index}`, data, { weight }).load();
    document.fonts.add(face);
    families.set(path, `saisei${index}`);
  });
  await Promise.allSettled(loading); // a damaged one is reported when the game uses it
}

/** @param {string} path */
export function hasFont(path) {
  return families.has(path);
}

/** @param {string} font as CSS spells it, but with paths among its families */
function useFont(font) {
  if (font === penFont) return;
  penFont = font;
  pen.font = font.replace(/"(?:[^"\\]|\\.)*"/g, (name) => families.get(JSON.parse(name)) ?? name);
}

/**
 * Return how much of each pixel `paint` covers.
 * @param {number} width
 * @param {number} height
 * @param {() => void} paint
 */
function coverOf(width, height, paint) {
  const cover = new Uint8Array(width * height);
  if (!cover.length) return cover;
  const { canvas } = pen;
  if (width > canvas.width || height > canvas.height) {
    canvas.width = Math.max(width, canvas.width);
    canvas.height = Math.max(height, canvas.height);
    penFont = "";
  }
  pen.clearRect(0, 0, width, height);
  pen.fillStyle = pen.strokeStyle = "white";
  pen.lineJoin = "round";
  paint();
  const { data } = pen.getImageData(0, 0, width, height);
  for (let index = 0; index < cover.length; index++) cover[index] = data[4 * index + 3];
  return cover;
}

/**
 * @param {string} font
 * @param {string} text
 */
export function advance(font, text) {
  useFont(font);
  return pen.measureText(text).width;
}

/**
 * @param {string} font
 * @param {string} text
 * @param {number} stroke
 * @param {boolean} inColor to give RGBA, for an emoji
 */
export function glyph(font, text, stroke, inColor) {
  useFont(font);
  const ink = pen.measureText(text);
  const margin = Math.ceil(stroke) + 1;
  const left = Math.floor(-ink.actualBoundingBoxLeft) - margin;
  const top = Math.floor(-ink.actualBoundingBoxAscent) - margin;
  const width = Math.max(Math.ceil(ink.actualBoundingBoxRight) + margin - left, 0);
  const height = Math.max(Math.ceil(ink.actualBoundingBoxDescent) + margin - top, 0);
  const cover = coverOf(width, height, () => {
    useFont(font);
    pen.fillText(text, -left, -top);
    pen.lineWidth = 2 * stroke;
    if (stroke) pen.strokeText(text, -left, -top);
  });
  if (!inColor || !cover.length) return { cover, width, height, left, top };
  return {
    cover: new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer),
    width,
    height,
    left,
    top,
  };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {string} corners in JSON
 * @param {number} stroke 0 to fill it
 * @param {boolean} closed
 */
export function polygon(width, height, corners, stroke, closed) {
  return coverOf(width, height, () => {
    pen.beginPath();
    for (const [x, y] of JSON.parse(corners)) pen.lineTo(x, y);
    if (closed) pen.closePath();
    pen.lineWidth = stroke;
    if (stroke) pen.stroke();
    else pen.fill("evenodd");
  });
}

/**
 * @param {Uint8Array<ArrayBuffer>} pixels
 * @param {number} width
 * @param {number} height
 * @param {number} longest the side to which it is shrunk
 */
export function png(pixels, width, height, longest) {
  const whole = drawingContext(width, height);
  whole.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
  const scale = Math.min(longest / Math.max(width, height), 1);
  const small = drawingContext(Math.ceil(width * scale), Math.ceil(height * scale));
  small.imageSmoothingQuality = "high";
  small.drawImage(whole.canvas, 0, 0, small.canvas.width, small.canvas.height);
  const text = atob(small.canvas.toDataURL("image/png").split(",")[1]);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}
