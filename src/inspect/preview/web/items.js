// The tab of the items.

import { choice, get, link } from './address.js';
import { counted, element, fill, isNewIn } from './dom.js';
import { List, cardContents, illustrate } from './list.js';

/** @import { Entry, Store } from './types.js' */
/** @import { ItemSearch } from './search.js' */

/** @type {List<Entry>} */
export const itemList = new List('item', { query: 'q', page: 'page' }, 'Name, kind, year or cargo');

/**
 * The changes of the address that show an item, whatever has been searched for.
 * @param {Entry} item
 */
export function viewOf(item) {
  return { tab: 'items', item: item.key, q: null, kind: null, page: null };
}

/**
 * @param {Entry} item
 * @param {ItemSearch} search
 */
function noteOf(item, search) {
  const variants = search.variants.get(item.key)?.length;
  return [item.note, variants && counted(variants, 'variant')].filter(Boolean).join(' · ');
}

/**
 * @param {Entry} item
 * @param {ItemSearch} search
 * @param {Store} store
 */
function relatives(item, search, store) {
  const variants = search.variants.get(item.key) ?? [];
  const cards = element(
    'div',
    { className: 'variants' },
    variants.map(variant => {
      const card = link({ item: variant.key }, cardContents(variant.name, noteOf(variant, search)));
      return Object.assign(card, { className: 'card' });
    }),
  );
  if (variants.length) illustrate(cards, store.thumbnails(variants));
  const sprites = link({ tab: 'sprites', of: item.key, find: null, from: null, sprite: null }, 'Its sprites');
  return [
    variants.length > 0 && element('h3', {}, 'Variants'),
    cards,
    store.index.spriteCount > 0 && !store.index.leftOut && element('p', {}, sprites),
  ];
}

/**
 * @param {Store} store
 * @param {ItemSearch} search
 * @param {number} edition Counts the times that the data have changed.
 */
export function showItems(store, search, edition) {
  const kinds = [...new Set(search.items.map(item => item.kind))];
  if (isNewIn(itemList.filters, kinds)) {
    const select = choice(
      'kind',
      [['', 'All kinds'], ...kinds.map(kind => /** @type {[string, string]} */ ([kind, kind]))],
      '',
      itemList.restart,
    );
    fill(itemList.filters, kinds.length > 1 && Object.assign(select, { ariaLabel: 'Kind' }));
  }
  itemList.show({
    filter: [edition, get('q'), get('kind')],
    find: () => search.find(get('q')).filter(item => [item.kind, ''].includes(get('kind'))),
    describe: item => ({ key: item.key, title: item.name, note: noteOf(item, search) }),
    pictures: items => store.thumbnails(items),
    byKey: key => search.byKey.get(key),
    standIns: item => search.ancestors(item),
    showDetails(item, pane) {
      if (!pane.contains(body)) fill(pane, heading, body, footing);
      if (isNewIn(pane, [edition, item.key])) {
        const groups = search
          .ancestors(item)
          .reverse()
          .flatMap(group => [' › ', link({ item: group.key }, group.name)]);
        fill(
          heading,
          element('p', { className: 'trail' }, item.kind, groups),
          element('h2', {}, item.name),
          item.condition && element('p', { className: 'condition' }, item.condition),
        );
        fill(footing, relatives(item, search, store));
      }
      store.showItem(item, body);
    },
  });
}

const [heading, body, footing] = [element('div', {}), element('div', {}), element('div', {})];
