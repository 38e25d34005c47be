// The tabs, the search, and the details of what is selected.

// An item's details show no more than this; its own list of sprites has the rest.
const SHOWN_SETS = 6, SHOWN_OF_SET = 16;

const spriteByNumber = new Map(data.sprites.map(sprite => [sprite[0], sprite]));
const nameOf = item => item.name ?? item.title;
const uses = (item, number) => item.sets.some(([first, end]) => number >= first && number < end);
const wordsOf = entries => entries.map(({ name, value = '', children = [] }) => `${name} ${value} ${wordsOf(children)}`).join(' ');

function spritesIn([first, end]) {
  return Array.from({ length: end - first }, (_, index) => spriteByNumber.get(first + index)).filter(Boolean);
}

function spritesOf(items) {
  const sets = new Map(items.flatMap(item => item.sets).map(set => [String(set), set]));
  return new Set([...sets.values()].flatMap(spritesIn));
}

// How much of the screen a sprite covers.
const area = sprite => picturesOf(sprite).map(({ visible, zoom }) => visible / zoom ** 2)[0];

// Something typical of an item: the fullest of its sets' second views, which for a vehicle is a diagonal one.
function likeness(item) {
  const views = item.sets.slice(0, 256).map(([first, end]) => spriteByNumber.get(first + (end - first >= 4)));
  return views.filter(Boolean).sort((one, other) => area(other) - area(one))[0];
}

function cell(subject, sprite, title, note) {
  const onclick = () => {
    tab.selected = subject;
    showDetails();
    grid.shown.forEach(other => other.ariaCurrent = other === made);
  };
  const made = element('button', { className: 'cell', title, onclick, ariaCurrent: subject === tab.selected },
    element('span', { className: 'frame' }, sprite ? canvasOf(bestPicture(sprite)) : []),
    element('span', {}, title), element('span', {}, element('small', {}, note)));
  return made;
}

const about = { title: 'About' };

const items = {
  title: 'Items',
  all: data.items,
  query: '',
  hint: 'Search names, kinds and properties',
  find: words => data.items.filter(item => {
    item.words ??= `${item.title} ${item.name ?? ''} ${wordsOf(item.properties)}`.toLowerCase();
    return words.every(word => item.words.includes(word));
  }),
  cell: item => cell(item, likeness(item), nameOf(item), item.name ? item.title : ''),
  details(item) {
    const sets = item.sets.map(spritesIn).filter(set => set.some(area)), count = spritesOf([item]).size;
    const strip = set => element('div', { className: 'strip' }, set.slice(0, SHOWN_OF_SET).map(sprite => canvasOf(bestPicture(sprite))));
    const onclick = () => openTab(sprites, `#${data.items.indexOf(item) + 1}`);
    return [
      element('h2', {}, item.name ? `${item.name} (${item.title})` : item.title),
      count ? element('button', { onclick }, `List its sprites (${count.toLocaleString('en')})`) : '',
      element('div', { className: 'strips' }, sets.slice(0, SHOWN_SETS).map(strip)),
      element('h2', {}, 'Properties'), table(item.properties),
    ];
  },
};

// Which sprites one word of a search stands for.
function spriteTest(word) {
  const [, first, last = first] = word.match(/^(\d+)(?:-(\d+))?$/) ?? [];
  if (first && (last !== first || spriteByNumber.has(+first))) return ([number]) => number >= +first && number <= +last;
  if (/^(\d+x\d+|\d+bpp|masked|normal|(1\/)?\dx)$/.test(word)) {
    return sprite => picturesOf(sprite).some(({ kind, width, height }) => ` ${kind} ${width}x${height} `.includes(` ${word} `));
  }
  const isMeant = (item, index) => word === `#${index + 1}` || `${item.title} ${item.name ?? ''}`.toLowerCase().includes(word);
  const found = spritesOf(data.items.filter(isMeant));
  return sprite => found.has(sprite);
}

const sprites = {
  title: 'Sprites',
  all: data.sprites,
  query: '',
  hint: "Search by an item's name, a number, 100-200, 32x16, 32bpp or 4x",
  find: words => words.reduce((left, word) => left.filter(spriteTest(word)), data.sprites),
  cell(sprite) {
    const { width, height, x, y, kind } = bestPicture(sprite), others = sprite[2] - 1;
    const title = `${sprite[0]}${kind === 'normal 8bpp' ? '' : ` ${kind}`}${others ? ` +${others}` : ''}`;
    return cell(sprite, sprite, title, `${width}x${height} at ${x}, ${y}`);
  },
  details(sprite) {
    const link = item => element('button', { onclick() { items.selected = item; openTab(items); } }, nameOf(item));
    const users = data.items.filter(item => uses(item, sprite[0]));
    return [element('h2', {}, `Sprite ${sprite[0]}`), ...picturesOf(sprite).map(figure),
      users.length ? element('h2', {}, 'Used by') : '', ...users.map(link)];
  },
};

const tabs = [about, items, sprites];
let tab;

function showDetails() {
  byId('details').replaceChildren(...(tab.selected ? tab.details(tab.selected) : []));
}

function search() {
  tab.query = byId('search').value;
  const found = tab.find(tab.query.toLowerCase().split(/\s+/).filter(Boolean));
  byId('count').value = `${found.length.toLocaleString('en')} found`;
  if (!tab.selected || tab.query && !found.includes(tab.selected)) tab.selected = found[0];
  grid.show(found, tab.cell);
  showDetails();
}

function openTab(wanted, query = wanted.query) {
  tab = wanted;
  history.replaceState(null, '', `#${tab.title.toLowerCase()}`);
  tabs.forEach(each => each.button.ariaCurrent = each === tab);
  byId('about').hidden = tab !== about;
  byId('tools').hidden = byId('grid').hidden = byId('details').hidden = tab === about;
  if (tab === about) return;
  Object.assign(byId('search'), { value: query, placeholder: tab.hint });
  search();
}

for (const each of tabs) {
  const count = each.all ? ` (${each.all.length.toLocaleString('en')})` : '';
  each.button = byId('tabs').appendChild(element('button', { onclick: () => openTab(each) }, each.title + count));
}
// Only some sprites take a second colour, and in the others its shades are plain green.
byId('second').append(element('option', { value: '' }, 'No second colour'));
for (const id of ['first', 'second']) {
  byId(id).append(...data.companyColours.map(([name], value) => element('option', { value }, name)));
}
byId('palette').value = data.isWindows ? 'Windows' : 'DOS';
for (const id of ['first', 'second', 'scale', 'palette', 'trueColour']) {
  byId(id).onchange = () => {
    choosePalette();
    grid.redraw();
    showDetails();
  };
}
byId('search').oninput = search;
byId('grid').onscroll = grid.scroll;
onresize = grid.redraw;
choosePalette();
fillAbout();
openTab(tabs.find(each => location.hash === `#${each.title.toLowerCase()}`) ?? about);
