// Places a picture that grfc has drawn, with the overlays that help to align its sprites.

import { get } from './address.js';
import { element, fill, image, isNewIn, place } from './dom.js';

/** @import { Drawing, Point } from './types.js' */

/** Which corners of a bounding box each of its outlines joins. */
const BOX_OUTLINES = [
  [0, 1, 2, 3],
  [4, 5, 6, 7],
  [0, 4],
  [1, 5],
  [2, 6],
  [3, 7],
];

const stageScene = element('div', { className: 'scene' });
export const stage = element('div', { id: 'stage', className: 'stage', tabIndex: 0, role: 'application' }, stageScene);
stage.ariaLabel = 'The picture. Arrow keys move a sprite once it is selected.';

/** The left, top, right and bottom of all that has been shown of this subject, from its origin. */
let extent = [0, 0, 0, 0];

/**
 * @param {string} className
 * @param {Point[]} corners
 */
function outline(className, corners) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', 'polygon');
  made.setAttribute('class', className);
  made.setAttribute('points', corners.join(' '));
  return made;
}

/**
 * @param {Drawing} drawing
 * @param {number} picked
 */
function outlines({ picture, tiles, boxes, placed }, picked) {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.setAttribute('viewBox', `0 0 ${picture.width} ${picture.height}`);
  if (get('grid')) svg.append(...tiles.map(corners => outline('tile', corners)));
  if (get('boxes'))
    svg.append(
      ...boxes.flatMap(box =>
        BOX_OUTLINES.map(joined =>
          outline(
            'box',
            joined.map(at => box[at]),
          ),
        ),
      ),
    );
  if (placed[picked]) {
    const [left, top, width, height] = placed[picked].area;
    svg.append(
      outline('picked', [
        [left, top],
        [left + width, top],
        [left + width, top + height],
        [left, top + height],
      ]),
    );
  }
  return svg;
}

/**
 * @param {object} shown
 * @param {unknown} shown.subject While it stays the same, the picture keeps its place when a sprite moves.
 * @param {Drawing} shown.drawing
 * @param {?Drawing} shown.overlay
 * @param {number} shown.scale How many pixels of the screen make one of `drawing`.
 * @param {number} shown.picked
 * @param {(pixel: Point) => void} shown.onClick
 */
export function showDrawing({ subject, drawing, overlay, scale, picked, onClick }) {
  const layers = [drawing, ...(overlay ? [overlay] : [])].map(({ picture, magnification }) => {
    const own = (scale * drawing.magnification) / magnification;
    const [left, top] = picture.origin.map(along => -along * own);
    return { made: image(picture, own), edges: [left, top, left + picture.width * own, top + picture.height * own] };
  });
  if (isNewIn(stage, [subject, scale])) extent = layers[0].edges;
  for (const { edges } of layers)
    extent = extent.map((edge, side) => (side < 2 ? Math.min : Math.max)(edge, edges[side]));
  for (const { made, edges } of layers) place(made, { left: edges[0] - extent[0], top: edges[1] - extent[1] });
  layers[1]?.made.classList.add('overlay');

  const lines = outlines(drawing, picked);
  lines.style.cssText = layers[0].made.style.cssText;
  fill(
    place(stageScene, { width: extent[2] - extent[0], height: extent[3] - extent[1] }),
    layers.map(layer => layer.made),
    lines,
  );
  stage.onclick = event => {
    const { left, top } = layers[0].made.getBoundingClientRect();
    onClick([Math.floor((event.clientX - left) / scale), Math.floor((event.clientY - top) / scale)]);
  };
}
