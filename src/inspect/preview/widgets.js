// The parts that the page is made of. Text is appended as text, never parsed.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  children.flat().forEach(child => made.append(child));
  return made;
}

function place(target, lengths) {
  for (const [name, length] of Object.entries(lengths)) target.style[name] = `${length}px`;
  return target;
}

function table(entries) {
  return element('table', {}, entries.map(({ name, value = '', children }) =>
    element('tr', {}, element('th', {}, name), element('td', {}, value, children ? table(children) : ''))));
}

// A picture beside the point that its offsets are measured from.
function figure(picture) {
  const { width, height, x, y, kind } = picture, scale = byId('scale').value / picture.zoom;
  const [left, top] = [Math.min(x, 0), Math.min(y, 0)];
  const scene = element('div', {},
    place(canvasOf(picture), { left: (x - left) * scale, top: (y - top) * scale }),
    place(element('span', { className: 'origin' }), { left: -left * scale, top: -top * scale }));
  place(scene, { width: (Math.max(x + width, 0) - left) * scale, height: (Math.max(y + height, 0) - top) * scale });
  return element('figure', {}, element('div', { className: 'stage' }, scene),
    element('figcaption', {}, `${kind}, ${width}x${height}, offsets ${x}, ${y}`));
}

// Only the cells in view exist, so that the length of the list does not matter.
const grid = {
  list: [],
  shown: new Map(),

  show(list, cellOf) {
    Object.assign(grid, { list, cellOf });
    byId('grid').scrollTop = 0;
    grid.redraw();
  },

  redraw() {
    grid.shown.clear();
    byId('cells').replaceChildren();
    grid.scroll();
  },

  scroll() {
    const view = byId('grid'), side = Math.max(2, byId('scale').value) * 64 + 12, height = side * 0.75 + 44;
    const columns = Math.max(1, Math.floor(view.clientWidth / side)), width = Math.floor(view.clientWidth / columns);
    place(byId('cells'), { height: Math.ceil(grid.list.length / columns) * height });
    const first = Math.max(0, Math.floor(view.scrollTop / height) - 1) * columns;
    const end = Math.min(grid.list.length, Math.ceil((view.scrollTop + view.clientHeight) / height + 1) * columns);
    for (const [index, cell] of grid.shown) {
      if (index < first || index >= end) {
        cell.remove();
        grid.shown.delete(index);
      }
    }
    for (let index = first; index < end; index++) {
      if (grid.shown.has(index)) continue;
      const [left, top] = [index % columns * width, Math.floor(index / columns) * height];
      grid.shown.set(index, byId('cells').appendChild(place(grid.cellOf(grid.list[index]), { left, top, width, height })));
    }
  },
};
