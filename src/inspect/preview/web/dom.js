// The parts that the pages are made of. Text is appended as text, and never parsed.

/** @import { Fact, Picture } from './types.js' */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...present(children));
  return made;
}

/** @param {(Child | Child[])[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces what an element holds. If the focus was in there, the new element with the same id takes it over.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...present(children));
  const heir = focused?.id ? document.getElementById(focused.id) : null;
  heir?.focus({ preventScroll: true });
  if (heir instanceof HTMLInputElement && focused instanceof HTMLInputElement) heir.value = focused.value;
}

/** @type {WeakMap<Element, string>} */
const shownIn = new WeakMap();

/**
 * Notes what an element is about to show, and tells whether that is something new.
 * @param {Element} parent
 * @param {unknown} subject
 */
export function isNewIn(parent, subject) {
  const before = shownIn.get(parent);
  shownIn.set(parent, JSON.stringify(subject));
  return before !== shownIn.get(parent);
}

/**
 * Gives a test that holds until the element is given something else to show. A late answer is dropped by it.
 * @param {Element} parent
 */
export function stillShown(parent) {
  const now = shownIn.get(parent);
  return () => shownIn.get(parent) === now;
}

/**
 * @template {HTMLElement} Target
 * @param {Target} target
 * @param {Record<string, number>} lengths In pixels.
 */
export function place(target, lengths) {
  for (const [name, length] of Object.entries(lengths)) target.style.setProperty(name, `${length}px`);
  return target;
}

/**
 * @param {Picture} picture
 * @param {number} scale
 */
export function image({ src, width, height }, scale, alt = '') {
  const made = element('img', { src, alt, className: scale < 1 ? 'reduced' : '' });
  return place(made, { width: width * scale, height: height * scale });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {Fact[]} facts
 * @param {(fact: Fact) => Child} valueOf
 */
export function factTable(facts, valueOf = fact => fact.value) {
  const pair = (/** @type {Fact} */ fact) =>
    element('div', {}, element('dt', {}, fact.label), element('dd', {}, valueOf(fact)));
  return element('dl', {}, facts.map(pair));
}

/** @param {unknown} error */
export function complaint(error) {
  return element('p', { className: 'complaint' }, error instanceof Error ? error.message : String(error));
}
