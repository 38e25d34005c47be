// The page of `grfc preview --serve`, used as an author would.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Project, REPOSITORY, eventually, shows } from './support.js';

/** @import { Page } from 'playwright-core' */

const bench = (/** @type {Page} */ page) => page.locator('.bench');
const picture = (/** @type {Page} */ page) => page.locator('#stage img').first().getAttribute('src');

/**
 * Does something, and waits for the picture to become another.
 * @param {Page} page
 * @param {() => unknown} action
 */
async function redraws(page, action) {
  const before = await picture(page);
  await action();
  await eventually(async () => assert.notEqual(await picture(page), before));
}

/**
 * @param {Page} page
 * @param {string} label
 * @param {string} text
 */
async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press('Enter');
}

test('saving a source or a sheet updates the page in place, and errors lie over the last picture', async context => {
  const project = new Project(context);
  const page = await project.workbench('#items?item=engine');
  await shows(bench(page), /110 km\/h/);
  await page.evaluate(() => (document.body.dataset.same = 'yes'));
  project.edit('set.nml', '110 km/h', '95 km/h');
  await shows(bench(page), /95 km\/h/);
  await redraws(page, () =>
    project.write('sheet.png', fs.readFileSync(`${REPOSITORY}/samples/road-vehicle/lorry.png`)),
  );

  const good = await picture(page);
  project.edit('set.nml', 'default: by_age', 'default: by_aeg');
  await shows(page.locator('#errors'), /by_aeg[^]*set\.nml:\d+/);
  assert.equal(await picture(page), good);
  project.edit('set.nml', 'by_aeg', 'old_sprites');
  await page.waitForSelector('#errors', { state: 'hidden' });
  await eventually(async () => assert.notEqual(await picture(page), good));
  assert.equal(await page.evaluate(() => document.body.dataset.same), 'yes');
});

test('settings, the year, the climate and variables are controls', async context => {
  const page = await new Project(context).workbench('#items?item=engine');
  await page.click('#game summary');
  await page.locator('#game').getByLabel('Fast engines').check();
  await shows(bench(page), /200 km\/h/);
  await page.goBack();
  await shows(bench(page), /110 km\/h/);
  assert(!(await page.locator('#game').getByLabel('Fast engines').isChecked()));
  await page.keyboard.press('Escape');

  await redraws(page, () => enter(page, 'age_in_days', '2000'));
  await enter(page, 'Year', '1940');
  await shows(page.locator('#items .details'), /Not on sale: it is introduced on 1950/);
  await enter(page, 'Year', '2000');
  await page.click('#item-plough');
  await shows(page.locator('#items .details'), /only in another climate/);
  await page.getByLabel('Climate').selectOption('arctic');
  await page.waitForSelector('#items .details :text("another climate")', { state: 'detached' });
});

test('a NewGRF that the game disables says why', async context => {
  const project = new Project(context);
  project.edit(
    'set.nml',
    'cargotable',
    'if (climate != CLIMATE_ARCTIC) { error(FATAL, string(STR_FAST)); }\ncargotable',
  );
  const page = await project.workbench();
  await shows(page.locator('#errors'), /the game disables the NewGRF: Fast engines/);
  await page.getByLabel('Climate').selectOption('arctic');
  await shows(bench(page), /110 km\/h/);
  assert(await page.locator('#errors').isHidden());
});

test('a train can be put together', async context => {
  const page = await new Project(context).workbench('#items?item=engine');
  await page.getByText('Add this vehicle').click();
  await redraws(page, () => page.click('#item-wagon_150'));
  await redraws(page, () => page.getByText('Add this vehicle').click());
  await page.reload();
  await shows(page.getByLabel('Selected sprite'), /engine_sprites[^]*wagon_sprites|wagon_sprites[^]*engine_sprites/);
  await redraws(page, () => page.getByLabel('Remove vehicle 1').click());
});

test('a value and a sprite show the lines that chose them', async context => {
  const page = await new Project(context).workbench('#items?item=engine');
  await page.click('#why-Speed');
  await shows(page.locator('dd .way'), /set\.nml:\d+\s+speed: 110 km\/h;/);
  await page.click('#why-Cost');
  await shows(page.locator('dd .way'), /cost_factor: return 16/);
  await page.click('#stage');
  await shows(page.locator('#way'), /0\.\.999: engine_sprites[^]*age_in_days = 0[^]*\[36, top, 32, 26, -21, -11\]/);
});

test('a sprite is nudged with the arrow keys, and its new offsets are applied on request', async context => {
  const project = new Project(context);
  const before = project.read('set.nml');
  const page = await project.workbench('#items?item=engine');
  await page.getByLabel('Tile grid').check();
  await page.getByLabel('Bounding boxes').check();
  await page.getByLabel('Overlay').selectOption({ index: 1 });
  for (const overlay of ['.tile', '.box', '.overlay'])
    await page.waitForSelector(`#stage ${overlay}`, { state: 'attached' });
  await page.click('#stage');
  await page.waitForSelector('#align button');
  await redraws(page, () => page.keyboard.press('ArrowRight'));
  for (const key of ['ArrowRight', 'ArrowUp']) await page.keyboard.press(key);
  await shows(page.locator('#align ins'), '[36, top, 32, 26, -19, -12]');
  await shows(page.locator('#align'), /also moves 1 other sprite[^]*old_sprites\(1\)/);
  assert.equal(project.read('set.nml'), before);

  await page.click('#apply');
  await shows(page.locator('#way'), /-19, -12/);
  assert.equal(project.read('set.nml'), before.replace('-21, -11', '-19, -12'));
  await shows(page.locator('#align'), /Arrow keys move it/);
});

test('an offset that is calculated is left to the author', async context => {
  const page = await new Project(context).workbench('#items?item=wagon_1', 400);
  await page.getByLabel('Selected sprite').selectOption({ label: 'wagon_sprites(0)' });
  await page.getByLabel('Move left').click();
  await shows(page.locator('#align .complaint'), /`-15 \* 1`.*offsets -16, -14/);
  assert.equal(await page.locator('#apply').count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
});
