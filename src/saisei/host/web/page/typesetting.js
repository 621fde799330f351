// Unicode's rules for text, read from where the browser's own layout puts each character.
// Places count code points, as Python does, and results go back as JSON.

/**
 * Return each grapheme's place, and its range in UTF-16.
 * @param {string} text
 */
function graphemesIn(text) {
  let place = 0;
  return Array.from(new Intl.Segmenter().segment(text), ({ segment, index }) => {
    const found = { place, start: index, end: index + segment.length };
    place += [...segment].length;
    return found;
  });
}

/**
 * Lay a text out where nobody sees it, and return each grapheme's place and box.
 * @param {string} text
 * @param {string} style
 */
function boxesOf(text, style) {
  const block = document.createElement("div");
  // The spacing gives even an invisible character a place of its own.
  block.style.cssText = `all: initial; position: fixed; visibility: hidden; font: 16px/40px sans-serif;
    letter-spacing: 2px; line-break: strict; ${style}`;
  const node = block.appendChild(document.createTextNode(text));
  document.body.append(block);
  const range = document.createRange();
  const boxes = graphemesIn(text).map(({ place, start, end }) => {
    range.setStart(node, start);
    range.setEnd(node, end);
    const parts = range.getClientRects(); // an empty one may be left at the end of the line before
    return {
      place,
      box: [...parts].findLast((each) => each.width) ?? range.getBoundingClientRect(),
    };
  });
  block.remove();
  return boxes;
}

/** @param {string} text */
export function graphemeStarts(text) {
  return JSON.stringify(graphemesIn(text).map(({ place }) => place));
}

/**
 * With no room at all, the browser takes every chance to break.
 * @param {string} text
 */
export function breakChances(text) {
  const boxes = boxesOf(text, "width: 0; white-space: pre-wrap");
  const starts = boxes.filter(({ box }, index) => index && box.top > boxes[index - 1].box.top + 20);
  return JSON.stringify(starts.map(({ place }) => place));
}

/**
 * @param {string} text
 * @param {boolean} isRightToLeft
 */
export function placesAcross(text, isRightToLeft) {
  const places = Array.from(text, () => 0);
  for (const { place, box } of boxesOf(
    text,
    `white-space: pre; direction: ${isRightToLeft ? "rtl" : "ltr"}`,
  )) {
    places[place] = box.left + box.width / 2;
  }
  return JSON.stringify(places);
}
