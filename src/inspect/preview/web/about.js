// The tab of what the NewGRF says of itself, with its settings as the game offers them.

import { bind, choice, get } from './address.js';
import { byId, counted, element, factTable, fill, isNewIn } from './dom.js';

/** @import { Setting, Store } from './types.js' */

/** @param {Setting} setting */
function settingControl({ number, isSwitch, limits: [least, most], valueNames: names, value }) {
  const name = `setting.${number}`;
  if (isSwitch) return bind(element('input', { type: 'checkbox' }), name, String(value));
  // The game shows a list only when every value has a name.
  if (Object.keys(names).length === most - least + 1) return choice(name, Object.entries(names), String(value));
  const field = element('input', { type: 'number', min: String(least), max: String(most) });
  const named = Object.entries(names).map(([number, text]) => `; ${number} is “${text}”`);
  return element('span', {}, bind(field, name, String(value)), element('small', {}, ` ${least} to ${most}`, named));
}

/**
 * @param {Setting[]} settings
 * @param {string} prefix Keeps the ids of the controls apart, where a page has the rows twice.
 */
export function settingRows(settings, prefix = '') {
  const rows = settings.map(setting =>
    element(
      'label',
      { className: 'setting' },
      element('span', {}, setting.name),
      settingControl(setting),
      element('small', {}, setting.description),
    ),
  );
  for (const { control } of rows) if (control) control.id = prefix + control.id;
  return rows;
}

/**
 * The parameters that the chosen settings give.
 * @param {Setting[]} settings
 */
function parameterLine(settings) {
  /** @type {number[]} */
  const parameters = [];
  for (const { number, parameter, firstBit, bits, value } of settings) {
    const mask = (2 ** bits - 1) << firstBit;
    const chosen = Number(get(`setting.${number}`) || value);
    parameters[parameter] = ((parameters[parameter] & ~mask) | ((chosen << firstBit) & mask)) >>> 0;
  }
  return Array.from(parameters, value => value ?? 0).join(' ');
}

const parameterCode = element('code', { id: 'parameters' });

/** @param {number} count */
export function leftOutNote(count) {
  const text = `To stay small, this page leaves out ${counted(count, 'single sprite')}. grfc preview --all-sprites includes them.`;
  return element('p', {}, element('small', {}, text));
}

/** @param {Store} store */
export function showAbout({ index: { description, url, facts, townNames, settings, leftOut }, isLive }) {
  parameterCode.textContent = parameterLine(settings);
  if (!isNewIn(byId('about'), [description, url, facts, townNames, settings])) return;
  // Any other kind of address could run a script.
  const site = /^https?:\/\//i.test(url) ? element('a', { href: url, rel: 'noreferrer' }, url) : url;
  fill(
    byId('about'),
    element('p', { className: 'text' }, description || 'This file has no description.'),
    site && element('p', {}, site),
    factTable(facts),
    townNames.length > 0 && [element('h2', {}, 'Some of its town names'), element('p', {}, townNames.join(', '))],
    settings.length > 0 && [
      element('h2', {}, 'Settings'),
      !isLive && element('p', {}, 'The items are shown with the values that these start with.'),
      ...settingRows(settings),
      element('p', {}, 'As parameters in openttd.cfg: ', parameterCode),
    ],
    leftOut > 0 && leftOutNote(leftOut),
  );
}
