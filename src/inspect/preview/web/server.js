// The workbench's side of the talk with grfc.

import { get, getAll } from './address.js';

/** @typedef {{id: number, build: number, errors: string, warnings: string}} Status `build` is 0 until one has succeeded. */

/** The build that the page is showing. */
export const seen = { build: 0 };

/** What the address says of the game to start. */
export function chosenGame() {
  return { climate: get('climate'), year: get('year'), settings: getAll('setting.') };
}

/**
 * @param {unknown} question A `Question` of the workbench, or the server's own `align`.
 * @param {number} build The one that the question is about.
 * @returns {Promise<any>}
 */
export async function ask(question, build = seen.build) {
  const body = JSON.stringify({ build, game: chosenGame(), question });
  const response = await fetch('/ask', { method: 'POST', headers: { 'Content-Type': 'application/json' }, body });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Wraps a job so that one run of it is under way at a time. Of the calls that come meanwhile, only the last is run.
 * @param {() => Promise<void>} job
 */
export function oneAtATime(job) {
  let [isRunning, isWaiting] = [false, false];
  return async () => {
    isWaiting = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWaiting) {
        isWaiting = false;
        await job();
      }
    } finally {
      isRunning = false;
    }
  };
}

/**
 * Never ends. The server holds each answer back until it has something new.
 * @param {(status: ?Status) => void} onStatus It gets `null` while the server cannot be reached.
 */
export async function watchBuilds(onStatus) {
  let waiting = new AbortController();
  // A browser has only a few connections to one server, so tabs in the background must not keep theirs.
  document.addEventListener('visibilitychange', () => waiting.abort());
  for (let id = 0; ;) {
    waiting = new AbortController();
    const { signal } = waiting;
    if (document.hidden && id) await new Promise(resolve => (signal.onabort = resolve));
    /** @type {?Status} */
    const status = await fetch(`/status/${id}`, { signal })
      .then(response => response.json())
      .catch(() => null);
    if (signal.aborted) continue;
    id = status?.id ?? 0;
    onStatus(status);
    if (!status) await new Promise(resolve => setTimeout(resolve, 1000));
  }
}
