// What the tests share: a browser, a scratch project, and the real program.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { after } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

/** @import { TestContext } from 'node:test' */
/** @import { Locator } from 'playwright-core' */

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
const GRFC = process.env.GRFC ?? path.join(REPOSITORY, 'target/debug/grfc');
/** It only turns a hang into a failure. */
const PATIENCE = 60_000;

const onPath = (process.env.PATH ?? '').split(path.delimiter).map(folder => path.join(folder, 'chromium'));
const executablePath = process.env.CHROMIUM || onPath.find(fs.existsSync);
assert(executablePath, 'install Chromium, or name a browser in the variable CHROMIUM');
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
after(() => browser.close());

export const MARKUP = '</script><img src=x onerror=alert(1)>';

/** 150 wagons, so that the list has several pages. The ones that are looked for come last. */
const WAGONS = Array.from({ length: 150 }, (_, index) => 150 - index);

const SOURCE = `
grf {
    grfid: "GC\\09\\01"; name: string(STR_NAME); desc: string(STR_MARKUP); version: 3; min_compatible_version: 1;
    param 0 { is_fast { type: bool; name: string(STR_FAST); def_value: 0; bit: 2; } }
}
cargotable { PASS, COAL }

template views(top) {
    [2, top, 32, 26, -15, -14]
    [36, top, 32, 26, -21, -11]
    [70, top, 32, 26, -15, -13]
    [104, top, 32, 26, -11, -12]
}
spriteset(engine_sprites, "sheet.png") { views(2) }
spriteset(old_sprites, "sheet.png") { views(30) }
spriteset(wagon_sprites, "sheet.png") { [2, 30, 32, 26, -15 * 1, -14] }

switch (FEAT_TRAINS, SELF, by_age, age_in_days) { 0..999: engine_sprites; old_sprites; }

item(FEAT_TRAINS, engine, 116) {
    property {
        name: string(STR_ENGINE); climates_available: ALL_CLIMATES; sprite_id: SPRITE_ID_NEW_TRAIN;
        introduction_date: date(1950, 1, 1); power: 1200 hp; cargo_capacity: 0; cost_factor: 0;
        speed: 110 km/h;
    }
    graphics { cost_factor: return 16; default: by_age; }
}
if (is_fast) { item(FEAT_TRAINS, engine) { property { speed: 200 km/h; } } }

item(FEAT_TRAINS, plough, 117) {
    property {
        name: string(STR_MARKUP); climates_available: bitmask(CLIMATE_ARCTIC); sprite_id: SPRITE_ID_NEW_TRAIN;
        power: 500 hp; cargo_capacity: 0;
    }
    graphics { default: engine_sprites; }
}
${WAGONS.map(
  number => `item(FEAT_TRAINS, wagon_${number}) {
    property {
        name: string(STR_WAGON_${number}); climates_available: ALL_CLIMATES; sprite_id: SPRITE_ID_NEW_TRAIN;
        power: 0; cargo_capacity: 20; default_cargo_type: COAL; cargo_allow_refit: [COAL, PASS];
    }
    graphics { default: wagon_sprites; }
}`,
).join('\n')}
item(FEAT_HOUSES, hotel, 0) { property { substitute: 0; name: TTD_STR_TOWN_BUILDING_NAME_HOTEL_1; population: 35; } }
`;

const STRINGS = `##grflangid 0x01
STR_NAME :Test trains
STR_MARKUP :${MARKUP}
STR_FAST :Fast engines
STR_ENGINE :Héron
${WAGONS.map(number => `STR_WAGON_${number} :Class ${number}`).join('\n')}
`;

export class Project {
  /**
   * @param {TestContext} test
   * @param {string} [sample] Without one, it is a set of trains that is made for these tests.
   */
  constructor(test, sample) {
    this.test = test;
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'grfc-'));
    test.after(() => fs.rmSync(this.folder, { recursive: true, maxRetries: 5 }));
    if (sample) {
      fs.cpSync(path.join(REPOSITORY, 'samples', sample), this.folder, { recursive: true });
      return;
    }
    fs.mkdirSync(path.join(this.folder, 'lang'));
    this.write('grfc.toml', '[target.set]\nsource = "set.nml"\n[lint]\nall = "allow"\n');
    this.write('set.nml', SOURCE);
    this.write('lang/english.lng', STRINGS);
    this.write('sheet.png', fs.readFileSync(path.join(REPOSITORY, 'samples/train/train.png')));
  }

  /** @param {string} name */
  read(name) {
    return fs.readFileSync(path.join(this.folder, name), 'utf8');
  }

  /**
   * @param {string} name
   * @param {string | Buffer} contents
   */
  write(name, contents) {
    fs.writeFileSync(path.join(this.folder, name), contents);
  }

  /**
   * @param {string} name
   * @param {string} before
   * @param {string} after
   */
  edit(name, before, after) {
    assert(this.read(name).includes(before));
    this.write(name, this.read(name).replace(before, after));
  }

  /** The page of `grfc preview`. */
  catalogue(hash = '', width = 1280) {
    execFileSync(GRFC, ['preview', '-o', 'page.html'], { cwd: this.folder, stdio: 'pipe' });
    return this.open(pathToFileURL(path.join(this.folder, 'page.html')) + hash, width);
  }

  /** The page of `grfc preview --serve`. */
  async workbench(hash = '', width = 1280) {
    const server = spawn(GRFC, ['preview', '--serve', '--port', '0'], { cwd: this.folder });
    this.test.after(() => server.kill());
    server.stderr.resume();
    const [line] = await once(createInterface(server.stdout), 'line', { signal: AbortSignal.timeout(PATIENCE) });
    return this.open(line.match(/http:\S+/)[0] + hash, width);
  }

  /**
   * The test fails if the page throws, opens a dialog or asks any other place for anything.
   * @param {string} address
   * @param {number} width
   */
  async open(address, width) {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    /** @type {string[]} */
    const faults = [];
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', error => faults.push(String(error)));
    page.on('dialog', dialog => faults.push(dialog.message()));
    page.on('request', request => {
      if (![address.split('#')[0], 'data:'].some(start => request.url().startsWith(start))) faults.push(request.url());
    });
    this.test.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(address);
    return page;
  }
}

/**
 * Tries an assertion until it holds.
 * @param {() => Promise<void>} check
 */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE / 3; Date.now() < end;) {
    if (
      await check().then(
        () => true,
        () => false,
      )
    )
      return;
    await new Promise(resolve => setTimeout(resolve, 25));
  }
  await check();
}

/**
 * @param {Locator} locator
 * @param {RegExp | string} wanted
 */
export function shows(locator, wanted) {
  return eventually(async () => {
    const text = (await locator.innerText()).replaceAll('\u00a0', ' ');
    if (typeof wanted === 'string') assert.equal(text, wanted);
    else assert.match(text, wanted);
  });
}
