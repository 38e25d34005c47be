// Moving a sprite with the arrow keys, and writing its new offsets to the source.

import { complaint, counted, element, fill } from './dom.js';
import { ask, seen } from './server.js';

/** @import { Point, Proposal } from './types.js' */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONG_STEP = 8;
const NAMED_SHARERS = 500;
/** A proposal takes a compilation, so it waits this many milliseconds for more keys. */
const PAUSE = 150;

export const alignPanel = element('div', { id: 'align', ariaLive: 'polite' });

/** @type {{row: ?number, build: number, by: Point, others: Proposal['others']}} */
let nudge = { row: null, build: 0, by: [0, 0], others: [] };
let timer = 0;
let redraw = () => {};
const proposalPanel = element('div', {});
const distance = element('output', {});

/**
 * How far each stored picture is to be drawn from its place: as far as it would be once the nudge is applied.
 * @param {(?number)[]} visible The rows that matter.
 */
export function nudges(visible) {
  const {
    row,
    build,
    by: [x, y],
    others,
  } = nudge;
  if (row === null || build !== seen.build || !(x || y)) return [];
  return [
    [row, x, y],
    ...others.filter(other => visible.includes(other.row)).map(other => [other.row, other.x ? x : 0, other.y ? y : 0]),
  ];
}

/** @param {Proposal['others']} others */
function sharers(others) {
  if (!others.length) return element('p', {}, 'No other sprite uses these numbers.');
  const names = others
    .slice(0, NAMED_SHARERS)
    .map(other => other.name)
    .join(', ');
  const list = element(
    'p',
    { className: 'text' },
    names,
    others.length > NAMED_SHARERS && ` and ${others.length - NAMED_SHARERS} more`,
  );
  const folded = element(
    'details',
    { open: others.length <= 8 },
    element('summary', {}, `This also moves ${counted(others.length, 'other sprite')} with the same numbers`),
    list,
  );
  return folded;
}

/**
 * @param {{row: ?number, by: Point}} asked
 * @param {Proposal} proposal
 */
function proposalContents(asked, { lines, others }) {
  const apply = element('button', { id: 'apply', className: 'primary' }, 'Apply to the source');
  apply.onclick = async () => {
    apply.disabled = true;
    await ask({ align: { ...asked, isApplied: true } }, nudge.build).then(
      () =>
        fill(
          proposalPanel,
          element(
            'p',
            { className: 'condition' },
            `Saved ${lines.map(line => `${line.file}:${line.line}`).join(' and ')}.`,
          ),
        ),
      error => fill(proposalPanel, complaint(error)),
    );
  };
  const change = (/** @type {Proposal['lines'][0]} */ { file, line, before, after }) =>
    element(
      'div',
      { className: 'change' },
      element('small', {}, `${file}:${line}`),
      element('del', {}, before),
      element('ins', {}, after),
    );
  return [...lines.map(change), sharers(others), element('p', {}, apply)];
}

async function propose() {
  const asked = { row: nudge.row, by: nudge.by };
  /** @type {Proposal | Error} */
  const answer = await ask({ align: { ...asked, isApplied: false } }, nudge.build).catch(error => error);
  if (nudge.by !== asked.by) return;
  fill(proposalPanel, answer instanceof Error ? complaint(answer) : proposalContents(asked, answer));
  nudge.others = answer instanceof Error ? [] : answer.others;
  redraw();
}

/** @param {Point} by */
function moveTo(by) {
  nudge.by = by;
  distance.value = by.some(Boolean) ? `Moved by ${by.join(', ')}` : 'Arrow keys move it.';
  clearTimeout(timer);
  // What is shown there is for other numbers now.
  proposalPanel.querySelector('button')?.toggleAttribute('disabled', true);
  if (by.some(Boolean)) timer = window.setTimeout(propose, PAUSE);
  else fill(proposalPanel);
  redraw();
}

/**
 * @param {string} key
 * @param {number} length
 */
function step(key, length) {
  moveTo([nudge.by[0] + ARROWS[key][0] * length, nudge.by[1] + ARROWS[key][1] * length]);
}

/** @param {KeyboardEvent} event */
export function onNudgeKey(event) {
  if (nudge.row === null || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) step(event.key, event.shiftKey ? LONG_STEP : 1);
  else if (event.key === 'Escape' && nudge.by.some(Boolean)) moveTo([0, 0]);
  else return;
  event.preventDefault();
}

/**
 * A nudge lasts until another sprite is selected, or the source is built again.
 * @param {?number} row
 * @param {number} build
 * @param {() => void} onMove
 */
export function showAlignment(row, build, onMove) {
  redraw = onMove;
  if (row === nudge.row && build === nudge.build) return;
  const wasMoved = nudges([]).length > 0;
  const saved = row === nudge.row ? proposalPanel.querySelector('.condition') : null;
  clearTimeout(timer);
  nudge = { row, build, by: [0, 0], others: [] };
  distance.value = 'Arrow keys move it.';
  fill(proposalPanel, saved);
  const arrows = Object.keys(ARROWS).map((key, at) =>
    element(
      'button',
      { id: key, ariaLabel: `Move ${key.slice('Arrow'.length).toLowerCase()}`, onclick: () => step(key, 1) },
      '←→↑↓'[at],
    ),
  );
  const reset = element('button', { id: 'reset', onclick: () => moveTo([0, 0]) }, 'Reset');
  fill(alignPanel, row !== null && [element('div', { className: 'row' }, arrows, reset, distance), proposalPanel]);
  if (wasMoved) redraw();
}
