// The controls of the item on the bench: how it is seen, its train, and its variables.

import { bind, choice, get, getAll, go, link } from './address.js';
import { element, fill, isNewIn } from './dom.js';
import { viewOf } from './items.js';

/** @import { Control, Entry, Study } from './types.js' */

const [lookPanel, trainPanel, variablePanel] = [0, 1, 2].map(() => element('div', {}));
export const controlPanel = element('aside', { ariaLabel: 'Controls' }, lookPanel, trainPanel, variablePanel);

/** @param {Control} control */
export function labelled({ name, label, options, most, usual }) {
  const number = () => bind(element('input', { type: 'number', min: '0', max: String(most) }), name, usual);
  return element('label', {}, element('span', {}, label), options.length ? choice(name, options, usual) : number());
}

/** Each vehicle of the train is an item's key, and then a cargo's label after `~` if it is refitted. */
export function trainUnits() {
  return get('consist')
    .split(',')
    .filter(Boolean)
    .map(unit => unit.split('~'));
}

/**
 * @param {Entry} item
 * @param {Entry[]} items
 */
function trainContents(item, items) {
  const units = trainUnits();
  const button = (/** @type {string} */ id, /** @type {string} */ text, /** @type {string[][]} */ next) =>
    element(
      'button',
      { id, ariaLabel: id, onclick: () => go({ consist: next.map(unit => unit.join('~')).join(',') }) },
      text,
    );
  const rows = units.map(([key, cargo], at) => {
    const entry = items.find(other => other.key === key);
    const without = units.toSpliced(at, 1);
    return element(
      'li',
      {},
      element(
        'div',
        { className: 'row' },
        element('span', {}, entry ? link(viewOf(entry), entry.name) : key, cargo && ` (${cargo})`),
        at > 0 && button(`Move vehicle ${at + 1} forward`, '↑', without.toSpliced(at - 1, 0, units[at])),
        button(`Remove vehicle ${at + 1}`, '✕', without),
      ),
    );
  });
  const added = [...units, [item.key, get('cargo')].filter(Boolean)];
  return [
    element('h3', {}, 'Train'),
    element('ol', {}, rows),
    element(
      'div',
      { className: 'row' },
      button('Add this vehicle', 'Add this vehicle', added),
      units.length > 0 && button('Clear', 'Clear', []),
    ),
    element('small', {}, 'Select other vehicles in the list to add them.'),
  ];
}

/** @param {Study} study */
function variableContents({ variables, readable }) {
  const usual = new Map(variables.map(([name, value]) => [name, String(value)]));
  const names = [...new Set([...usual.keys(), ...getAll('set.').map(([name]) => name)])];
  const fields = names.map(name =>
    element(
      'label',
      {},
      element('code', {}, name),
      bind(element('input', { placeholder: usual.get(name) ?? '' }), `set.${name}`),
    ),
  );
  const other = element('input', {
    id: 'other-variable',
    placeholder: 'Another variable',
    ariaLabel: 'Another variable',
  });
  other.setAttribute('list', 'readable');
  other.onchange = () => {
    const name = other.value.trim();
    other.value = '';
    if (name) go({ [`set.${name}`]: '0' });
  };
  const known = readable.filter(name => !names.includes(name)).map(value => element('option', { value }));
  return [element('h3', {}, 'Variables'), ...fields, other, element('datalist', { id: 'readable' }, known)];
}

/**
 * @param {Study} study
 * @param {Entry} item
 * @param {Entry[]} items
 */
export function showControls(study, item, items) {
  if (isNewIn(lookPanel, study.controls))
    fill(lookPanel, study.controls.length > 0 && element('h3', {}, 'Picture'), study.controls.map(labelled));
  if (isNewIn(trainPanel, [study.couples, item, get('consist'), get('cargo')]))
    fill(trainPanel, study.couples && trainContents(item, items));
  const given = getAll('set.').map(([name]) => name);
  if (isNewIn(variablePanel, [study.variables, study.readable, given])) fill(variablePanel, variableContents(study));
}
