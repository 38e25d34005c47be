// A list of cards with a search above it, beside the details of the selected one.
//
// It comes in pages, so that its length does not matter to the browser, and it always says which part is shown.

import { bind, get, go, link } from './address.js';
import { byId, complaint, counted, element, fill, image, isNewIn, stillShown } from './dom.js';

/** @import { Picture } from './types.js' */

const PAGE_LENGTH = 60;
/** The room for a picture on a card. */
const CARD_WIDTH = 168,
  CARD_HEIGHT = 96;

/** The list and the details then take turns. The style sheet has the same width. */
const narrow = matchMedia('(max-width: 760px)');

/**
 * @template Thing
 * @typedef {object} Contents
 * @property {unknown} filter Differs whenever `find` would give something else.
 * @property {() => Thing[]} find
 * @property {(thing: Thing) => {key: string, title: string, note: string}} describe
 * @property {(things: Thing[]) => Promise<(?Picture)[]>} pictures
 * @property {(key: string) => Thing | undefined} byKey
 * @property {(thing: Thing) => Thing[]} standIns What is marked in the list for a thing that has no card there.
 * @property {(thing: Thing, pane: HTMLElement) => void} showDetails
 */

/**
 * @param {string} title
 * @param {string} note
 */
export function cardContents(title, note) {
  return [element('span', { className: 'frame' }), element('b', { title }, title), element('small', {}, note)];
}

/**
 * Puts pictures on the cards in an element, once they have come.
 * @param {HTMLElement} parent
 * @param {Promise<(?Picture)[]>} coming
 */
export async function illustrate(parent, coming) {
  const frames = parent.querySelectorAll('.frame');
  const isWanted = stillShown(parent);
  try {
    const pictures = await coming;
    if (!isWanted()) return;
    pictures.forEach((picture, at) => {
      const fits = picture ? Math.min(2, CARD_WIDTH / picture.width, CARD_HEIGHT / picture.height) : 0;
      fill(frames[at], picture && image(picture, fits < 1 ? fits : Math.floor(fits)));
    });
  } catch (error) {
    if (isWanted()) parent.prepend(complaint(error));
  }
}

/** @template Thing */
export class List {
  /** @type {Thing[]} */
  found = [];
  /** @type {Contents<Thing> | undefined} */
  contents;
  /** @type {Map<string, number>} How far each page that has been shown was scrolled. */
  places = new Map();
  page = 0;
  /** @type {string | undefined} The id of the card that the focus goes back to. */
  lastChosen;

  /**
   * @param {string} noun It is also the name that the address has for what is selected.
   * @param {{query: string, page: string}} names The address's names for the search and for the page.
   * @param {string} hint
   */
  constructor(noun, names, hint) {
    this.noun = noun;
    this.names = names;
    /** The changes that take the list back to its start. */
    this.restart = { [noun]: null, [names.page]: null };
    const search = element('input', { type: 'search', placeholder: hint, ariaLabel: `Search the ${noun}s` });
    this.search = bind(search, names.query, '', this.restart);
    this.filters = element('span', { className: 'filters' });
    this.count = element('output', {});
    this.pager = element('span', { className: 'pager' });
    this.cards = element('div', { className: 'cards', role: 'listbox', ariaLabel: `${noun}s`, tabIndex: -1 });
    this.pane = element('div', { className: 'pane' });
    const back = Object.assign(element('button', { className: 'back' }, `‹ All ${noun}s`), {
      onclick: () => this.leave(),
    });
    this.details = element('section', { className: 'details', tabIndex: 0, ariaLabel: 'Details' }, back, this.pane);
    const bar = element('div', { className: 'bar' }, this.search, this.filters, this.count, this.pager);
    this.element = element(
      'div',
      { id: `${noun}s`, className: 'browser', hidden: true },
      element('div', { className: 'list' }, bar, this.cards),
      this.details,
    );
    byId('main').append(this.element);

    this.cards.onscroll = () => this.cards.offsetParent && this.places.set(this.placeName(), this.cards.scrollTop);
    this.cards.onkeydown = event => this.onKey(event);
    this.details.onkeydown = event => {
      if (event.key === 'Escape' && !event.defaultPrevented) this.leave();
    };
    this.search.onkeydown = event => {
      if (!['ArrowDown', 'Enter'].includes(event.key)) return;
      event.preventDefault();
      this.focusCard();
    };
  }

  placeName() {
    return JSON.stringify([get(this.names.query), this.found.length, this.page]);
  }

  /** @param {Contents<Thing>} contents */
  show(contents) {
    this.contents = contents;
    if (isNewIn(this.element, contents.filter)) this.found = contents.find();
    const key = get(this.noun);
    const chosen = contents.byKey(key);
    const marked = chosen === undefined ? [] : [chosen, ...contents.standIns(chosen)];
    const position = marked.map(thing => this.found.indexOf(thing)).find(at => at >= 0) ?? -1;
    const pages = Math.max(1, Math.ceil(this.found.length / PAGE_LENGTH));
    const wanted = parseInt(get(this.names.page)) - 1;
    this.page = Math.max(0, Math.min(pages - 1, Number.isNaN(wanted) ? Math.floor(position / PAGE_LENGTH) : wanted));

    const hadFocus = this.element.contains(document.activeElement) && document.activeElement !== this.search;
    this.element.classList.toggle('open', key !== '');
    if (isNewIn(this.cards, [contents.filter, this.page])) this.showCards(contents, pages);
    this.cards.scrollTop = this.places.get(this.placeName()) ?? 0;
    this.mark(key ? position - this.page * PAGE_LENGTH : this.page ? -1 : 0);

    const shown = key ? chosen : this.found[0];
    if (shown !== undefined) {
      if (isNewIn(this.details, contents.describe(shown).key)) this.details.scrollTop = 0;
      contents.showDetails(shown, this.pane);
    } else if (isNewIn(this.pane, key)) {
      fill(this.pane, key && complaint(`There is no ${this.noun} “${key}” here.`));
    }
    // What had the focus may be gone or hidden now.
    if (hadFocus && !document.activeElement?.closest('.browser :is(.list, .details)')?.clientWidth) {
      if (key) this.details.focus();
      else this.focusCard();
    }
  }

  /**
   * @param {Contents<Thing>} contents
   * @param {number} pages
   */
  showCards(contents, pages) {
    const first = this.page * PAGE_LENGTH;
    const things = this.found.slice(first, first + PAGE_LENGTH);
    const before = new Map([...this.cards.children].map(card => [card.id, card.querySelector('img')]));
    fill(
      this.cards,
      things.length === 0 && element('p', {}, 'Nothing is found.'),
      things.map(thing => {
        const { key, title, note } = contents.describe(thing);
        const card = link({ [this.noun]: key, [this.names.page]: null }, cardContents(title, note));
        Object.assign(card, { id: `${this.noun}-${key}`, className: 'card', role: 'option' });
        // The old picture stays until the new one is there, so that saving a file does not make the list flicker.
        card.firstElementChild?.append(before.get(card.id) ?? '');
        return card;
      }),
    );
    illustrate(this.cards, contents.pictures(things));
    this.showPager(things.length, pages);
  }

  /**
   * @param {number} length Of this page.
   * @param {number} pages
   */
  showPager(length, pages) {
    const first = this.page * PAGE_LENGTH;
    const range = `${(first + 1).toLocaleString('en')}–${(first + length).toLocaleString('en')} of `;
    this.count.value = (pages > 1 ? range : '') + counted(this.found.length, this.noun);
    const turnTo = (/** @type {number} */ page) => go({ [this.names.page]: String(page) });
    const button = (/** @type {string} */ text, /** @type {string} */ ariaLabel, /** @type {number} */ page) =>
      element(
        'button',
        {
          id: `${this.noun} ${ariaLabel}`,
          ariaLabel,
          disabled: page < 1 || page > pages,
          onclick: () => turnTo(page),
        },
        text,
      );
    const number = element('input', { type: 'number', min: '1', max: String(pages), ariaLabel: 'Page' });
    Object.assign(number, { id: `${this.noun} page`, onchange: () => turnTo(number.valueAsNumber || 1) });
    fill(
      this.pager,
      pages > 1 && [button('‹', 'Previous page', this.page), number, button('›', 'Next page', this.page + 2)],
    );
    number.valueAsNumber = this.page + 1;
    const more = link({ [this.names.page]: String(this.page + 2) }, 'Next page ›');
    if (this.page + 1 < pages) this.cards.append(Object.assign(more, { className: 'more', tabIndex: -1 }));
  }

  allCards() {
    return [.../** @type {NodeListOf<HTMLElement>} */ (this.cards.querySelectorAll('.card'))];
  }

  /**
   * Only one card takes the Tab key, so that the details are the next stop.
   * @param {number} selected The place on this page.
   */
  mark(selected) {
    const cards = this.allCards();
    const stop = cards[selected] ?? cards.find(card => card.tabIndex === 0) ?? cards[0];
    const isChosen = get(this.noun) !== '';
    cards.forEach((card, at) => Object.assign(card, { ariaSelected: String(at === selected), tabIndex: -1 }));
    const target = isChosen ? stop : (cards.find(card => card.id === this.lastChosen) ?? stop);
    if (target) target.tabIndex = 0;
    if (isChosen && cards[selected] && this.lastChosen !== stop.id) stop.scrollIntoView({ block: 'nearest' });
    if (isChosen) this.lastChosen = stop?.id;
  }

  focusCard() {
    this.allCards()
      .find(card => card.tabIndex === 0)
      ?.focus();
  }

  /** From the details back to the list. */
  leave() {
    if (narrow.matches) go({ [this.noun]: null, [this.names.page]: this.page ? String(this.page + 1) : null });
    this.focusCard();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const cards = this.allCards();
    const here = cards.findIndex(card => card === document.activeElement);
    if (here < 0 || !this.contents || event.altKey || event.ctrlKey || event.metaKey) return;
    const columns = cards.filter(card => card.offsetTop === cards[0].offsetTop).length;
    /** @type {Record<string, number>} */
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -PAGE_LENGTH,
      PageDown: PAGE_LENGTH,
      Home: -Infinity,
      End: Infinity,
    };
    if (event.key === 'Enter') {
      cards[here].click();
      this.details.focus();
    } else if (event.key in steps) {
      const next = Math.max(0, Math.min(this.found.length - 1, this.page * PAGE_LENGTH + here + steps[event.key]));
      const { key } = this.contents.describe(this.found[next]);
      const page = String(Math.floor(next / PAGE_LENGTH) + 1);
      // On a narrow screen, selecting would hide the list.
      go(narrow.matches ? { [this.names.page]: page } : { [this.noun]: key, [this.names.page]: null }, false);
      this.allCards()[next % PAGE_LENGTH]?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}
