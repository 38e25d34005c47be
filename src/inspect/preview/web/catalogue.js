// The page that needs no server. All that it shows lies in elements of its own, which are read when they are needed.

import { chosenScale, follow, get, scaleChoice } from './address.js';
import { complaint, counted, element, factTable, fill, image, isNewIn, stillShown } from './dom.js';
import { showTabs } from './tabs.js';

/** @import { Details, Entry, Index, Picture, Sprites } from './types.js' */
/** @typedef {Details & {views: [string, number][], moreViews: number}} Sheet An item, with its pictures' titles and numbers. */
/** @typedef {{index: Index, thumbnails: (?number)[], batchLength: number}} Front */

/**
 * @template Value
 * @param {(number: number) => Value} make
 * @returns {(number: number) => Value}
 */
function remembered(make) {
  const known = new Map();
  return number => known.get(number) ?? known.set(number, make(number)).get(number);
}

/**
 * @param {string} kind
 * @param {number} number
 */
function heldText(kind, number) {
  return document.getElementsByClassName(`held-${kind}`)[number].textContent ?? '';
}

/**
 * Reads JSON that is deflated and in Base64.
 * @param {string} kind
 */
function unpack(kind, number = 0) {
  const text = atob(heldText(kind, number));
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}

/** @type {Front} */
const front = await unpack('front');
const placeOf = new Map(front.index.items.map((item, at) => [item, at]));
/** @type {(number: number) => Picture[]} */
const pictureBatch = remembered(number => JSON.parse(heldText('pictures', number)));
/** @type {(number: number) => Promise<Sheet[]>} */
const sheetBatch = remembered(number => unpack('sheets', number));
/** @type {(number: number) => Promise<{sprites: Sprites, pictures: (?number)[]}>} */
const spriteData = remembered(() => unpack('sprites'));

/**
 * @param {?number} number
 * @returns {?Picture}
 */
function heldPicture(number) {
  if (number === null) return null;
  return pictureBatch(Math.floor(number / front.batchLength))[number % front.batchLength];
}

/**
 * @param {Sheet} sheet
 * @param {string} listedName
 */
function sheetContents({ name, text, facts, views, moreViews }, listedName) {
  const pictures = views.map(([, number]) => /** @type {Picture} */ (heldPicture(number)));
  const usual = pictures.every(picture => picture.width <= 256) ? 2 : 1;
  // A small picture at the top would look lost.
  const usualAt = (/** @type {number} */ at) =>
    at === 0 && pictures[0].width <= 100 && pictures[0].height <= 64 ? 4 : usual;
  const figures = pictures.map((picture, at) =>
    element(
      'figure',
      {},
      element('div', { className: 'stage' }, image(picture, chosenScale(usualAt(at)), `${name}: ${views[at][0]}`)),
      element('figcaption', {}, views[at][0]),
    ),
  );
  const gallery = element('div', { className: get('scale') ? 'gallery' : 'gallery fitted' }, figures.slice(1));
  return [
    element('div', { className: `${gallery.className} lead` }, figures[0]),
    name !== listedName && element('p', {}, `Once bought, it is called “${name}”.`),
    factTable(facts),
    text && element('p', { className: 'text' }, text),
    figures.length > 0 &&
      element(
        'div',
        { className: 'heading' },
        element('h3', {}, figures.length > 1 && 'Views'),
        scaleChoice(String(usual)),
      ),
    gallery,
    moreViews > 0 &&
      element('p', {}, element('small', {}, `It has ${counted(moreViews, 'more view')} than this page holds.`)),
  ];
}

/**
 * @param {Entry} item
 * @param {HTMLElement} body
 */
async function showSheet(item, body) {
  if (!isNewIn(body, [item.key, get('scale')])) return;
  const [at, isWanted] = [placeOf.get(item) ?? 0, stillShown(body)];
  const contents = await sheetBatch(Math.floor(at / front.batchLength)).then(
    sheets => sheetContents(sheets[at % front.batchLength], item.name),
    error => [complaint(error)],
  );
  if (isWanted()) fill(body, contents);
}

follow(() =>
  showTabs({
    index: front.index,
    isLive: false,
    thumbnails: async items => items.map(item => heldPicture(front.thumbnails[placeOf.get(item) ?? 0])),
    sprites: async () => (await spriteData(0)).sprites,
    spritePictures: rows => spriteData(0).then(({ pictures }) => rows.map(row => heldPicture(pictures[row]))),
    showItem: showSheet,
  }),
);
