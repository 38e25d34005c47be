// What both pages share: the name, and the three tabs.

import { showAbout } from './about.js';
import { get, link } from './address.js';
import { byId, element, fill, isNewIn } from './dom.js';
import { itemList, showItems } from './items.js';
import { ItemSearch } from './search.js';
import { showSprites, spriteList } from './sprites.js';

/** @import { Store } from './types.js' */

let itemSearch = new ItemSearch([]);
let editions = 0;

/** @param {Store} store */
export function showTabs(store) {
  const { name, items, spriteCount, townNames } = store.index;
  if (itemSearch.items !== items) {
    itemSearch = new ItemSearch(items);
    editions++;
  }
  const tabs = [
    {
      id: 'items',
      title: 'Items',
      count: items.filter(item => !item.parent).length,
      show: () => showItems(store, itemSearch, editions),
    },
    { id: 'sprites', title: 'Sprites', count: spriteCount, show: () => showSprites(store, itemSearch, editions) },
    { id: 'about', title: 'About', count: undefined, show: () => showAbout(store) },
  ].filter(tab => tab.count !== 0);
  const usual = townNames.length > 0 && items.length === 0 ? 'about' : tabs[0].id;
  const open = tabs.find(tab => tab.id === get('tab'))?.id ?? usual;

  document.title = byId('name').textContent = name;
  if (isNewIn(byId('tabs'), [editions, open])) {
    fill(
      byId('tabs'),
      tabs.map(({ id, title, count }) => {
        const made = link({ tab: id }, title, count !== undefined && element('small', {}, count.toLocaleString('en')));
        return Object.assign(made, { id: `tab-${id}`, ariaCurrent: id === open ? 'page' : null });
      }),
    );
  }
  for (const id of ['items', 'sprites', 'about']) byId(id).hidden = id !== open;
  tabs.find(tab => tab.id === open)?.show();
}

addEventListener('keydown', event => {
  const list = [itemList, spriteList].find(each => !each.element.hidden);
  if (event.key !== '/' || !list || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  list.leave();
  list.search.focus();
  list.search.select();
});
