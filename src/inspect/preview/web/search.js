// What a search finds, and in which order.

/** @import { Entry, Sprites } from './types.js' */

/**
 * Without case, accents and odd spaces.
 * @param {string} text
 */
function fold(text) {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/\s+/g, ' ').trim();
}

export class ItemSearch {
  /** @param {Entry[]} items */
  constructor(items) {
    this.items = items;
    this.byKey = new Map(items.map(item => [item.key, item]));
    this.names = items.map(item => fold(item.name));
    this.texts = items.map((item, at) => `${this.names[at]} ${fold(`${item.note} ${item.words}`)}`);
    /** @type {Map<string, Entry[]>} */
    this.variants = new Map(items.map(item => [item.key, []]));
    for (const item of items) this.variants.get(item.parent ?? '')?.push(item);
  }

  /**
   * The groups that a variant is in, the nearest first.
   * @param {Entry} item
   */
  ancestors(item) {
    /** @type {Entry[]} */
    const found = [];
    for (let next = this.byKey.get(item.parent ?? ''); next && !found.includes(next);) {
      found.push(next);
      next = this.byKey.get(next.parent ?? '');
    }
    return found;
  }

  /**
   * The places of the items that have all the words, in groups from the best match to the worst.
   * @param {string} query
   */
  ranked(query) {
    const phrase = fold(query);
    const words = phrase.split(' ');
    /** @type {number[][]} */
    const ranks = [[], [], [], [], []];
    this.names.forEach((name, at) => {
      if (!words.every(word => this.texts[at].includes(word))) return;
      const tests = [
        name === phrase,
        ` ${name} `.includes(` ${phrase} `),
        words.every(word => name.includes(word)),
        `${this.texts[at]} `.includes(` ${phrase} `),
        true,
      ];
      ranks[phrase ? tests.indexOf(true) : 0].push(at);
    });
    return ranks;
  }

  /**
   * A variant is left out if its group matches as well as it does. It is then found under that.
   * @param {string} query
   */
  find(query) {
    const found = new Set();
    return this.ranked(query).flatMap(rank => {
      const items = rank.map(at => this.items[at]);
      items.forEach(item => found.add(item));
      return items.filter(item => !this.ancestors(item).some(group => found.has(group)));
    });
  }
}

/**
 * A test for the rows that a word such as `100-200`, `32x16`, `32bpp` or `4x` means; none for other words.
 * @param {Sprites} sprites
 * @param {string} word
 * @returns {((row: number) => boolean) | undefined}
 */
function rowTest({ numbers, widths, heights, kinds, kindNames }, word) {
  const [, one, between, other] = word.match(/^(\d+)([-x])(\d+)$/) ?? [];
  const [first, second] = [Number(one), Number(other)];
  if (between === '-') return row => numbers[row] >= first && numbers[row] <= second;
  if (between === 'x') return row => widths[row] === first && heights[row] === second;
  if (!/^(\d+bpp|masked|normal|(1\/)?\dx)$/.test(word)) return undefined;
  const fits = kindNames.map(kind => kind.name.split(' ').includes(word));
  return row => fits[kinds[row]];
}

/**
 * The first fitting row of each sprite that a search finds.
 * @param {Sprites} sprites
 * @param {ItemSearch} items
 * @param {string} query
 * @param {string} owner The key of an item whose sprites alone are wanted.
 */
export function findSprites(sprites, items, query, owner) {
  const { numbers, uses } = sprites;
  const usedBy = (/** @type {number[]} */ places) => {
    const isUsed = new Uint8Array((numbers.at(-1) ?? 0) + 1);
    for (const at of places) uses[at]?.forEach(([first, end]) => isUsed.fill(1, first, end));
    return (/** @type {number} */ row) => isUsed[numbers[row]] === 1;
  };
  const words = fold(query).split(' ').filter(Boolean);
  const tests = words.flatMap(word => rowTest(sprites, word) ?? []);
  // Digits are a sprite's number only if they stand alone: in "Class 12" they are part of a name.
  const name = words.filter(word => !rowTest(sprites, word)).join(' ');
  if (/^\d+$/.test(name) && numbers.includes(Number(name))) tests.push(row => numbers[row] === Number(name));
  else if (name) tests.push(usedBy(items.ranked(name).flat()));
  if (owner) tests.push(usedBy([items.items.findIndex(item => item.key === owner)]));

  const rows = [];
  for (let row = 0, last = -1; row < numbers.length; row++) {
    if (numbers[row] === last || !tests.every(test => test(row))) continue;
    rows.push(row);
    last = numbers[row];
  }
  return rows;
}
