// The page that `grfc preview --serve` gives. It asks the server for all that it shows, and again after each build.

import { settingRows } from './about.js';
import { follow, get, go } from './address.js';
import { showOnBench } from './bench.js';
import { labelled } from './controls.js';
import { byId, element, fill, isNewIn } from './dom.js';
import { ask, chosenGame, oneAtATime, seen, watchBuilds } from './server.js';
import { showTabs } from './tabs.js';

/** @import { Control, Index, Picture, Sprites, Store } from './types.js' */
/** @import { Status } from './server.js' */
/** @typedef {{index: Index, controls: Control[], messages: string[], isDisabled: boolean}} Overview */

const [gameControls, gameMessages, buildWarnings] = [0, 1, 2].map(() => element('span', { className: 'row' }));
byId('game').append(gameControls, gameMessages, buildWarnings);
document.body.classList.add('workbench');

/** @type {Store | undefined} */
let store;
let loaded = '';
const troubles = { build: '', game: '' };

function showTroubles() {
  const text = troubles.build || troubles.game;
  byId('errors').hidden = !text;
  const names = ['climate', 'year', ...chosenGame().settings.map(([number]) => `setting.${number}`)].filter(get);
  const onclick = () => go(Object.fromEntries(names.map(name => [name, null])));
  const reset = !troubles.build && names.length > 0 && element('button', { onclick }, 'Go back to the usual game');
  if (isNewIn(byId('errors'), [text, names])) fill(byId('errors'), element('pre', {}, text), reset);
}

/**
 * @param {string} title
 * @param {import('./dom.js').Child[]} contents
 */
function dropDown(title, contents) {
  const made = element('details', { name: 'drop-down' }, element('summary', {}, title), element('div', {}, contents));
  made.onkeydown = event => {
    if (event.key === 'Escape') made.open = false;
  };
  return made;
}

addEventListener('pointerdown', ({ target }) => {
  const open = byId('game').querySelector('details[open]');
  if (target instanceof Node && !open?.contains(target)) open?.removeAttribute('open');
});

/** @param {Overview} overview */
function showGame({ index: { settings }, controls, messages }) {
  byId('game').hidden = false;
  if (isNewIn(gameControls, [controls, settings])) {
    const usual = Object.fromEntries(settings.map(setting => [`setting.${setting.number}`, null]));
    const reset = element('button', { onclick: () => go(usual) }, 'Reset the settings');
    const rows = settingRows(settings, 'game-');
    fill(gameControls, controls.map(labelled), settings.length > 0 && dropDown('Settings', [...rows, reset]));
  }
  if (isNewIn(gameMessages, messages)) {
    fill(
      gameMessages,
      messages.length > 0 &&
        dropDown(`Messages of the game (${messages.length})`, [element('pre', {}, messages.join('\n'))]),
    );
  }
}

/**
 * @param {Index} index
 * @returns {Store}
 */
function storeOf(index) {
  /** @type {Promise<Sprites> | undefined} */
  let sprites;
  /** @type {Map<string, Promise<?Picture>>} Each is asked for once, however often a search shows it again. */
  const thumbnails = new Map();
  return {
    index,
    isLive: true,
    thumbnails(items) {
      const keys = items.map(item => item.key).filter(key => !thumbnails.has(key));
      const batch = keys.length > 0 && ask({ thumbnails: keys });
      if (batch)
        keys.forEach((key, at) =>
          thumbnails.set(
            key,
            batch.then(pictures => pictures[at]),
          ),
        );
      return Promise.all(items.map(item => thumbnails.get(item.key) ?? null));
    },
    sprites: () => (sprites ??= ask('sprites')),
    spritePictures: rows => ask({ spritePictures: rows }),
    showItem: (item, body) => showOnBench(item, index.items, body),
  };
}

const wantedGame = () => JSON.stringify([seen.build, chosenGame()]);

const load = oneAtATime(async () => {
  if (!seen.build || loaded === wantedGame()) return;
  loaded = wantedGame();
  try {
    /** @type {Overview} */
    const overview = await ask('overview');
    troubles.game = overview.isDisabled ? overview.messages.join('\n') : '';
    store = storeOf(overview.index);
    showGame(overview);
    showTabs(store);
  } catch (error) {
    troubles.game = error instanceof Error ? error.message : String(error);
  }
  showTroubles();
});

/** @param {?Status} status */
function onStatus(status) {
  troubles.build = status?.errors ?? 'grfc has stopped. This page goes on when it is started again.';
  showTroubles();
  if (!status) return;
  if (isNewIn(buildWarnings, status.warnings))
    fill(buildWarnings, status.warnings && dropDown('Warnings', [element('pre', {}, status.warnings)]));
  seen.build = status.build;
  load();
}

follow(() => (store && loaded === wantedGame() ? showTabs(store) : load()));
watchBuilds(onStatus);
