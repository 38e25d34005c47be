// The whole view stands in the address, as in `#items?q=coach&item=train:117`, so links, reload and Back keep it.

import { element } from './dom.js';

/** @typedef {Record<string, ?string>} Changes A value of `null` takes a name out. `tab` is the part before the `?`. */

let state = stateOf(location.hash);
let onChange = () => {};
let retry = 0;

/** @param {string} hash */
function stateOf(hash) {
  const [tab, ...rest] = hash.slice(1).split('?');
  const read = new URLSearchParams(rest.join('?'));
  if (tab) read.set('tab', tab);
  return read;
}

/** @param {Changes} changes */
function hashWith(changes) {
  const next = new URLSearchParams(state);
  for (const [name, value] of Object.entries(changes)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  const tab = next.get('tab') ?? '';
  next.delete('tab');
  return `#${tab}${next.size ? '?' : ''}${String(next).replaceAll('%3A', ':')}`;
}

/** @param {string} name */
export function get(name) {
  return state.get(name) ?? '';
}

/**
 * The names that start with a prefix, without it, and their values.
 * @param {string} prefix
 * @returns {[string, string][]}
 */
export function getAll(prefix) {
  return [...state]
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, value]) => [name.slice(prefix.length), value]);
}

/**
 * @param {'pushState' | 'replaceState'} method
 * @param {string} hash
 */
function record(method, hash) {
  clearTimeout(retry);
  // Browsers refuse or ignore changes of the address that come as fast as a held key makes them.
  try {
    history[method](null, '', hash);
  } catch {
    // It is tried again below.
  }
  if ((location.hash || '#') !== hash) retry = window.setTimeout(() => record('replaceState', hash), 1000);
}

/**
 * Changes the view. Typing and arrow keys pass `false`, so that Back does not go through each key.
 * @param {Changes} changes
 */
export function go(changes, isStep = true) {
  const hash = hashWith(changes);
  record(isStep && hash !== hashWith({}) ? 'pushState' : 'replaceState', hash);
  state = stateOf(hash);
  onChange();
}

/** @param {() => void} show Is called now, and whenever the view changes. */
export function follow(show) {
  onChange = () => {
    show();
    syncControls();
  };
  addEventListener('popstate', () => {
    clearTimeout(retry);
    state = stateOf(location.hash);
    onChange();
  });
  onChange();
}

/**
 * A link to another view. Its address is worked out when it is used, since the rest of the view may have changed.
 * @param {Changes} changes
 * @param {...(import('./dom.js').Child | import('./dom.js').Child[])} children
 */
export function link(changes, ...children) {
  const made = element('a', { href: hashWith(changes) }, ...children);
  made.onfocus = made.onpointerenter = () => (made.href = hashWith(changes));
  made.onclick = event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
  };
  return made;
}

/** @type {WeakMap<Element, () => void>} */
const syncs = new WeakMap();

/**
 * Makes a control show and change one name of the address.
 * @template {HTMLInputElement | HTMLSelectElement} Control
 * @param {Control} control
 * @param {string} name
 * @param {string} usual What it shows while the address does not have the name.
 * @param {Changes} also What else changes with it.
 */
export function bind(control, name, usual = '', also = {}) {
  const box = control instanceof HTMLInputElement && control.type === 'checkbox' ? control : null;
  const isLive = ['search', 'range'].includes(control.type);
  /** @type {string | undefined} */
  let shown;
  const sync = () => {
    // A field that somebody is typing in is left alone, unless its value has changed in the address.
    if (shown === (get(name) || usual)) return;
    shown = get(name) || usual;
    if (box) box.checked = shown === '1';
    else control.value = shown;
  };
  control.addEventListener(isLive ? 'input' : 'change', () => {
    if (!control.reportValidity()) return;
    const value = box ? String(Number(box.checked)) : control.value;
    shown = value;
    go({ ...also, [name]: value === usual ? null : value }, !isLive);
  });
  // Otherwise the browser puts its own memory of the value back after Back.
  Object.assign(control, { id: `control-${name}`, autocomplete: 'off' });
  syncs.set(control, sync);
  sync();
  return control;
}

function syncControls() {
  document.querySelectorAll('input, select').forEach(control => syncs.get(control)?.());
}

/**
 * @param {string} name
 * @param {[string, string][]} options The value and the text of each.
 * @param {Changes} also
 */
export function choice(name, options, usual = options[0][0], also = {}) {
  const select = element(
    'select',
    {},
    options.map(([value, text]) => element('option', { value }, text)),
  );
  return bind(select, name, usual, also);
}

/** @param {string} usual */
export function scaleChoice(usual) {
  return element(
    'label',
    {},
    'Scale',
    choice(
      'scale',
      ['1', '2', '3', '4', '8'].map(it => [it, `${it}×`]),
      usual,
    ),
  );
}

/** @param {number} usual */
export function chosenScale(usual) {
  return Math.min(Math.max(Number(get('scale')) || usual, 1), 8);
}
