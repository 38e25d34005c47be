// The page of `grfc preview`, used as a reader would.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MARKUP, Project, eventually, shows } from './support.js';

/** @import { Page } from 'playwright-core' */

const title = (/** @type {Page} */ page) => page.locator('.browser:visible h2');
const details = (/** @type {Page} */ page) => page.locator('.browser:visible .details');
const search = (/** @type {Page} */ page) => page.locator('[type=search]:visible');
const count = (/** @type {Page} */ page) => page.locator('.browser:visible output');
const firstCard = (/** @type {Page} */ page) => page.locator('.browser:visible .card b').first();

test('an item has its name, its pictures and the values that players see', async context => {
  const page = await new Project(context).catalogue('#items?item=engine');
  await shows(title(page), 'Héron');
  // The property says 0, and a callback says otherwise.
  await shows(details(page), /Cost\s+£18,750\s[^]*Speed\s+110 km\/h\s+Power\s+1,200 hp/);
  const widths = await details(page)
    .locator('img')
    .evaluateAll(images =>
      Promise.all(
        images.map(image => image instanceof HTMLImageElement && image.decode().then(() => image.naturalWidth)),
      ),
    );
  assert.equal(widths.filter(width => Number(width) > 10).length, 10);
});

test("a NewGRF's text stays text, and an item of another climate is there", async context => {
  const page = await new Project(context).catalogue('#items?item=plough');
  await shows(title(page), MARKUP);
  await shows(details(page).locator('.condition'), /arctic climate/);
  await page.click('#tab-about');
  await shows(page.locator('#about .text'), MARKUP);
  await page.getByLabel('Fast engines').check();
  await shows(page.locator('#parameters'), '4');
});

test('links, reload and Back keep the view, and the controls agree with it', async context => {
  const page = await new Project(context).catalogue();
  await search(page).fill('class 7');
  await page.click('#item-wagon_70');
  await page.click('#tab-sprites');
  await search(page).fill('heron');
  await shows(count(page), '8 sprites');
  await page.goBack();
  await shows(title(page), 'Class 70');
  await page.reload();
  await shows(title(page), 'Class 70');
  assert.equal(await search(page).inputValue(), 'class 7');
  await page.goForward();
  await shows(count(page), '8 sprites');
  assert.equal(await search(page).inputValue(), 'heron');
});

test('a search puts the exact name first, and finds digits and the strings of the game', async context => {
  const page = await new Project(context).catalogue();
  for (const [query, first] of [
    ['Class 12', 'Class 12'],
    ['hotel', 'Hotel'],
    ['HERON', 'Héron'],
  ]) {
    await search(page).fill(query);
    await shows(firstCard(page), first);
    await shows(title(page), first);
  }
  await page.click('#tab-sprites');
  await search(page).fill('Class 12');
  await shows(count(page), '1 sprite');
  await search(page).fill('32x26 8bpp');
  await shows(count(page), '9 sprites');
});

test('a link under "Used by" opens that item, whatever was searched for', async context => {
  const page = await new Project(context).catalogue('#sprites?q=class&find=heron');
  await page.locator('.users a', { hasText: 'Héron' }).click();
  await shows(page.locator('#items [aria-selected=true] b'), 'Héron');
  await shows(title(page), 'Héron');
});

test('arrow keys go through the list, and the details are one Tab away', async context => {
  const page = await new Project(context).catalogue();
  await shows(count(page), '1–60 of 153 items');
  for (const key of ['/', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
  await shows(title(page), MARKUP);
  await page.keyboard.press('End');
  await shows(title(page), 'Hotel');
  await shows(count(page), '121–153 of 153 items');
  await page.keyboard.press('Tab');
  await page.waitForSelector('.details:focus');
  await page.keyboard.press('Escape');
  await page.waitForSelector('#item-hotel:focus');
});

test('a list keeps its place', async context => {
  const page = await new Project(context).catalogue();
  const top = () => page.locator('#items .cards').evaluate(cards => cards.scrollTop);
  await page.getByLabel('Next page').click();
  await page.click('#item-wagon_50');
  const before = await top();
  assert(before > 0);
  await page.click('#tab-about');
  await page.click('#tab-items');
  await shows(count(page), '61–120 of 153 items');
  assert.equal(await top(), before);
});

test('at 400 pixels the values are on the screen, at any scale', async context => {
  const page = await new Project(context).catalogue('#items?scale=8', 400);
  await page.click('#item-engine');
  await eventually(async () => {
    const box = await page.locator('dd', { hasText: 'km/h' }).boundingBox();
    assert(box && box.x >= 0 && box.x + box.width <= 400);
  });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
  await page.getByText('All items').click();
  await page.waitForSelector('#item-engine:focus');
});

test('a set without items shows its sprites', async context => {
  const page = await new Project(context, 'parameters').catalogue();
  await shows(count(page), '1 sprite');
  await page.waitForSelector('#sprites .details img');
});
