// The tab of the single sprites.

import { leftOutNote } from './about.js';
import { chosenScale, get, link, scaleChoice } from './address.js';
import { complaint, element, fill, image, isNewIn, place, stillShown } from './dom.js';
import { viewOf } from './items.js';
import { List } from './list.js';
import { findSprites } from './search.js';

/** @import { Picture, Sprites, Store } from './types.js' */
/** @import { ItemSearch } from './search.js' */

/** More users of a sprite than this are folded away. */
const SHOWN_USERS = 20;
const SPRITE_SCALE = 2;

/** @type {List<number>} Each sprite is there by the row of one of its pictures. */
export const spriteList = new List(
  'sprite',
  { query: 'find', page: 'from' },
  "An item's name, 17, 100-200, 32x16, 32bpp, 4x",
);

/**
 * @param {Sprites} sprites
 * @param {number} row
 */
function measures({ widths, heights, xs, ys }, row) {
  return `${widths[row]}x${heights[row]} at ${xs[row]}, ${ys[row]}`;
}

/**
 * A picture beside the point that its offsets are measured from.
 * @param {Sprites} sprites
 * @param {number} row
 * @param {?Picture} picture
 */
function spriteFigure(sprites, row, picture) {
  const { name, magnification } = sprites.kindNames[sprites.kinds[row]];
  const [x, y, scale] = [sprites.xs[row], sprites.ys[row], chosenScale(SPRITE_SCALE) / magnification];
  const [left, top] = [Math.min(x, 0), Math.min(y, 0)];
  const scene = element(
    'div',
    { className: 'scene' },
    picture &&
      place(image(picture, scale), {
        left: (-picture.origin[0] - left) * scale,
        top: (-picture.origin[1] - top) * scale,
      }),
    place(element('span', { className: 'origin' }), { left: -left * scale, top: -top * scale }),
  );
  const [right, bottom] = [Math.max(x + sprites.widths[row], 0), Math.max(y + sprites.heights[row], 0)];
  place(scene, { width: (right - left) * scale, height: (bottom - top) * scale });
  return element(
    'figure',
    {},
    element('div', { className: 'stage' }, scene),
    element('figcaption', {}, `${name}, ${measures(sprites, row)}`),
  );
}

/**
 * @param {Sprites} sprites
 * @param {ItemSearch} search
 * @param {number} number
 */
function usersOf(sprites, search, number) {
  const users = search.items.filter((_, at) =>
    sprites.uses[at]?.some(([first, end]) => number >= first && number < end),
  );
  const links = (/** @type {typeof users} */ some) =>
    element(
      'ul',
      { className: 'users' },
      some.map(item => element('li', {}, link(viewOf(item), item.name))),
    );
  const rest = element('details', {}, element('summary', {}, `and ${users.length - SHOWN_USERS} more`));
  rest.addEventListener('toggle', () => rest.append(links(users.slice(SHOWN_USERS))), { once: true });
  return users.length
    ? [element('h3', {}, 'Used by'), links(users.slice(0, SHOWN_USERS)), users.length > SHOWN_USERS && rest]
    : [];
}

/**
 * @param {Store} store
 * @param {ItemSearch} search
 * @param {number} edition Counts the times that the data have changed.
 */
export async function showSprites(store, search, edition) {
  isNewIn(spriteList.count, edition);
  const isWanted = stillShown(spriteList.count);
  const sprites = await store.sprites().catch(error => fill(spriteList.pane, complaint(error)));
  if (!sprites || !isWanted()) return;
  const { numbers, kinds, kindNames } = sprites;
  const { leftOut } = store.index;
  const owner = search.byKey.get(get('of'));
  if (isNewIn(spriteList.filters, [owner?.key, leftOut])) {
    fill(
      spriteList.filters,
      leftOut > 0 && leftOutNote(leftOut),
      owner && link({ of: null, ...spriteList.restart }, `Of ${owner.name} ✕`),
    );
  }
  const rowsOf = (/** @type {number} */ number) => {
    const first = numbers.indexOf(number);
    return first < 0 ? [] : Array.from({ length: numbers.lastIndexOf(number) + 1 - first }, (_, at) => first + at);
  };
  spriteList.show({
    filter: [edition, get('find'), owner?.key],
    find: () => findSprites(sprites, search, get('find'), owner?.key ?? ''),
    describe: row => ({
      key: String(numbers[row]),
      title: `${numbers[row]} · ${kindNames[kinds[row]].name}`,
      note: measures(sprites, row),
    }),
    pictures: rows => store.spritePictures(rows),
    byKey: key => (key ? rowsOf(Number(key))[0] : undefined),
    standIns: row => rowsOf(numbers[row]),
    async showDetails(first, pane) {
      if (!isNewIn(pane, [edition, first, get('scale')])) return;
      const [rows, isStillWanted] = [rowsOf(numbers[first]), stillShown(pane)];
      const figures = await store.spritePictures(rows).then(
        pictures => pictures.map((picture, at) => spriteFigure(sprites, rows[at], picture)),
        error => [complaint(error)],
      );
      if (!isStillWanted()) return;
      fill(
        pane,
        element('h2', {}, `Sprite ${numbers[first]}`),
        element('p', {}, scaleChoice(String(SPRITE_SCALE))),
        figures,
        usersOf(sprites, search, numbers[first]),
      );
    },
  });
}
