// The data that grfc gives the page. The structs of the same names in the folder above write them.

/** @typedef {{src: string, width: number, height: number, origin: Point}} Picture */

/**
 * @typedef {object} Setting
 * @property {number} number
 * @property {string} name
 * @property {string} description
 * @property {boolean} isSwitch
 * @property {number} parameter
 * @property {number} firstBit
 * @property {number} bits
 * @property {[number, number]} limits
 * @property {Record<number, string>} valueNames
 * @property {number} value As the command line has it.
 */

/**
 * @typedef {object} Entry An item in the list.
 * @property {string} key What the address knows it by.
 * @property {string} name
 * @property {string} kind
 * @property {string} note
 * @property {string} words What else a search finds it by.
 * @property {string} [parent] The key of the vehicle that it is a variant of.
 * @property {string} [condition] When a game has it, or why this one does not.
 */

/** @typedef {{label: string, value: string, way?: Step[]}} Fact */

/**
 * @typedef {object} Index
 * @property {string} name
 * @property {string} description
 * @property {string} url
 * @property {Fact[]} facts
 * @property {string[]} townNames
 * @property {Setting[]} settings
 * @property {Entry[]} items
 * @property {number} spriteCount
 * @property {number} leftOut How many more sprites the NewGRF has than the page.
 */

/** @typedef {{name: string, text: string, facts: Fact[]}} Details */

/**
 * @typedef {object} Sprites Each of the first six arrays has an element for each picture, in the order of the sprites.
 * @property {number[]} numbers
 * @property {number[]} widths
 * @property {number[]} heights
 * @property {number[]} xs
 * @property {number[]} ys
 * @property {number[]} kinds Places in `kindNames`.
 * @property {{name: string, magnification: number}[]} kindNames
 * @property {[number, number][][]} uses For each item, the runs of sprites that it can show: the first, and the end.
 */

/**
 * @typedef {object} Store Where the page gets its data: from within itself, or from the workbench's server.
 * @property {Index} index
 * @property {boolean} isLive Whether what it gives follows the settings.
 * @property {(items: Entry[]) => Promise<(?Picture)[]>} thumbnails
 * @property {() => Promise<Sprites>} sprites
 * @property {(rows: number[]) => Promise<(?Picture)[]>} spritePictures
 * @property {(item: Entry, place: HTMLElement) => Promise<void>} showItem
 */

/** @typedef {{file: string, line: number, text: string, value: ?number, depth: number, read?: string[]}} Step */

/** @typedef {[number, number]} Point */

/**
 * @typedef {object} Placed A sprite in a picture.
 * @property {string} name
 * @property {?number} row Its stored picture, if it is the NewGRF's own.
 * @property {[number, number, number, number]} area Left, top, width and height.
 */

/**
 * @typedef {object} Drawing
 * @property {Picture} picture
 * @property {number} magnification How many of its pixels make one at normal zoom.
 * @property {Placed[]} placed
 * @property {Point[][]} tiles The four corners of each.
 * @property {Point[][]} boxes The four corners of the bottom of each, and then those above them.
 */

/**
 * @typedef {object} Control A choice that an item offers. Without options, it is a number from 0 to `most`.
 * @property {string} name
 * @property {string} label
 * @property {[string, string][]} options
 * @property {number} most
 * @property {string} usual
 */

/**
 * @typedef {object} Study An item in the situation that the controls describe.
 * @property {Details} details
 * @property {Fact[]} callbacks
 * @property {?Drawing} drawing
 * @property {?Drawing} overlay The same at another zoom level.
 * @property {Step[]} way What chose the selected sprite.
 * @property {number[]} hits The places of the sprites that cover the point that was asked about, from the top.
 * @property {Control[]} controls
 * @property {[string, number][]} variables Those that were read, with their values.
 * @property {string[]} readable All that it can read.
 * @property {boolean} couples
 * @property {string[]} notes
 */

/**
 * @typedef {object} Proposal What a nudge would change in the source.
 * @property {{file: string, line: number, before: string, after: string}[]} lines
 * @property {{row: number, name: string, x: boolean, y: boolean}[]} others The sprites that would move with it.
 */

export {};
