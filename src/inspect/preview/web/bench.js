// One item on the bench: its picture, its values, and the lines of the source that chose them.

import { bind, chosenScale, get, getAll, go, scaleChoice } from './address.js';
import { alignPanel, nudges, onNudgeKey, showAlignment } from './align.js';
import { controlPanel, showControls, trainUnits } from './controls.js';
import { complaint, element, factTable, fill, isNewIn } from './dom.js';
import { ask, chosenGame, oneAtATime, seen } from './server.js';
import { showDrawing, stage } from './stage.js';

/** @import { Entry, Fact, Step, Study } from './types.js' */

/** The names of the address that the server needs to know for a picture. It offers a control for those that apply. */
const LOOKS = [
  'view',
  'zoom',
  'overlay',
  'depth',
  'colour',
  'second',
  'size',
  'cargo',
  'load',
  'loading',
  'stage',
  'frame',
  'terrain',
  'slope',
];

const [notePanel, toolPanel, wayPanel, valuePanel] = [0, 1, 2, 3].map(() => element('div', {}));
toolPanel.className = 'row';
wayPanel.id = 'way';
stage.onkeydown = onNudgeKey;
const bench = element(
  'div',
  { className: 'bench' },
  element('div', {}, stage, toolPanel, notePanel, alignPanel, wayPanel),
  controlPanel,
  valuePanel,
);

/** @type {{item: Entry, items: Entry[]} | undefined} */
let onBench;
/** @type {Study | undefined} */
let study;
let studied = '';
let usualScale = 1;

/** @param {Step[]} way */
function sourceLines(way) {
  return element(
    'ol',
    { className: 'way' },
    way.map(({ file, line, text, value, depth, read = [] }) => {
      const outcome = [...read, value !== null && read.length > 0 && `gives ${value}`].filter(Boolean).join(', ');
      const code = element('code', {}, text, outcome && element('em', {}, outcome));
      code.style.marginLeft = `${Math.min(depth, 8)}em`;
      return element('li', {}, element('small', {}, text ? `${file}:${line}` : `${file}, sprite ${line}`), code);
    }),
  );
}

/** @param {Fact} fact */
function selectable({ label, value, way }) {
  if (!way?.length) return value;
  const isOpen = get('why') === label;
  const onclick = () => go({ why: isOpen ? null : label }, false);
  const button = element(
    'button',
    { id: `why-${label}`, className: 'value', ariaExpanded: String(isOpen), onclick },
    value,
  );
  return element('div', {}, button, isOpen && sourceLines(way));
}

/** @param {Study} shown */
function showValues({ details, callbacks }) {
  if (!isNewIn(valuePanel, [details, callbacks, get('why')])) return;
  fill(
    valuePanel,
    details.facts.length > 0 && [element('h3', {}, 'Values'), factTable(details.facts, selectable)],
    details.text && element('p', { className: 'text' }, details.text),
    callbacks.length > 0 && [element('h3', {}, 'Callbacks, with these controls'), factTable(callbacks, selectable)],
  );
}

/**
 * The address has the place of the selected sprite in the picture and its row, which together tell that it is the same.
 * @param {Study} shown
 */
function picks({ drawing }) {
  return (drawing?.placed ?? []).map(({ row }, at) => `${at}-${row ?? ''}`);
}

/**
 * @param {Study} shown
 * @param {Entry} item
 * @param {number} build The one that it comes from.
 */
function showPicture(shown, item, build) {
  const { drawing, overlay, way } = shown;
  stage.hidden = toolPanel.hidden = !drawing;
  const picked = picks(shown).indexOf(get('pick'));
  const sprite = drawing?.placed[picked];
  showAlignment(sprite?.row ?? null, build, refresh);
  if (isNewIn(wayPanel, [sprite?.name, way])) {
    fill(wayPanel, sprite && way.length > 0 && [element('h3', {}, 'What chose this sprite'), sourceLines(way)]);
  }
  if (!drawing) return;
  // It depends on the size of the picture without a nudge, so that the scale does not change under the arrow keys.
  if (!nudges([]).length)
    usualScale =
      [4, 3, 2].find(
        scale => drawing.picture.width * scale <= stage.clientWidth - 24 && drawing.picture.height * scale <= 480,
      ) ?? 1;
  if (isNewIn(toolPanel, [drawing.placed.map(each => each.name), picks(shown), usualScale])) {
    const options = drawing.placed.map(({ name }, at) => element('option', { value: picks(shown)[at] }, name));
    const select = element(
      'select',
      { ariaLabel: 'Selected sprite' },
      element('option', { value: '' }, 'Select a sprite…'),
      options,
    );
    const box = (/** @type {string} */ name, /** @type {string} */ text) =>
      element('label', {}, bind(element('input', { type: 'checkbox' }), name, '0'), text);
    fill(
      toolPanel,
      bind(select, 'pick'),
      box('grid', 'Tile grid'),
      box('boxes', 'Bounding boxes'),
      scaleChoice(String(usualScale)),
    );
    if (picked < 0) select.value = '';
  }
  showDrawing({
    subject: [item.key, situation()],
    drawing,
    overlay,
    picked,
    scale: chosenScale(usualScale),
    async onClick(point) {
      const { hits } = await ask({ study: { ...wanted(item), point } }).catch(() => ({ hits: [] }));
      // Another click takes the next of the sprites that lie there.
      go({ pick: picks(shown)[hits[(hits.indexOf(picked) + 1) % hits.length]] ?? null }, false);
    },
  });
}

function situation() {
  const looks = Object.fromEntries(LOOKS.filter(get).map(name => [name, get(name)]));
  return { looks, variables: getAll('set.'), consist: trainUnits().map(([key, cargo = '']) => [key, cargo]) };
}

/** @param {Entry} item */
function wanted(item) {
  const visible = study?.drawing?.placed.map(sprite => sprite.row) ?? [];
  return { item: item.key, ...situation(), picked: parseInt(get('pick')), nudges: nudges(visible) };
}

const refresh = oneAtATime(async () => {
  if (!onBench) return;
  const { item, items } = onBench;
  const [question, build] = [{ study: wanted(item) }, seen.build];
  const asked = JSON.stringify([seen.build, chosenGame(), question]);
  try {
    if (asked !== studied) study = await ask(question);
    studied = asked;
  } catch (error) {
    bench.ariaBusy = 'false';
    return fill(notePanel, complaint(error));
  }
  if (!study || onBench.item !== item) return;
  bench.ariaBusy = 'false';
  fill(
    notePanel,
    study.notes.map(note => element('p', { className: 'condition' }, note)),
  );
  showControls(study, item, items);
  showValues(study);
  showPicture(study, item, build);
});

/**
 * @param {Entry} item
 * @param {Entry[]} items
 * @param {HTMLElement} body
 */
export async function showOnBench(item, items, body) {
  // The last item's picture stays until the next is there.
  if (onBench?.item.key !== item.key) bench.ariaBusy = 'true';
  onBench = { item, items };
  if (!body.contains(bench)) fill(body, bench);
  await refresh();
}
