// Turns the page's data into pictures, in the colours that the reader has chosen.

const data = JSON.parse(document.querySelector('script.data').textContent);
const batchTexts = document.querySelectorAll('script.batch');
const byId = id => document.getElementById(id);

const RGB = 1, ALPHA = 2, INDEX = 4;
const KEPT_BATCHES = 128;
// By the number of a zoom level: its name, and how many of its pixels make one at normal zoom.
const ZOOMS = [['normal', 1], ['4x', 4], ['2x', 2], ['1/2x', 1 / 2], ['1/4x', 1 / 4], ['1/8x', 1 / 8]];

function picturesOf([, first, count]) {
  return data.pictures.slice(first, first + count).map(([bitmap, level, x, y]) => {
    const [batch, offset, width, height, channels, visible] = data.bitmaps[bitmap];
    const [zoomName, zoom] = ZOOMS[level];
    const depth = channels === INDEX ? '8bpp' : channels & INDEX ? '32bpp masked' : '32bpp';
    return { batch, offset, width, height, channels, visible, x, y, zoom, kind: `${zoomName} ${depth}` };
  });
}

// The wanted depth if the sprite has it, and then the zoom level nearest to the scale.
function bestPicture(sprite) {
  const wrongDepth = picture => (picture.channels !== INDEX) !== byId('trueColour').checked;
  const distance = picture => 10 * wrongDepth(picture) + Math.abs(Math.log2(picture.zoom / byId('scale').value) - 0.1);
  return picturesOf(sprite).reduce((best, next) => distance(next) < distance(best) ? next : best);
}

const batches = new Map();

function inflate(number) {
  if (!batches.has(number)) {
    const text = atob(batchTexts[number].textContent);
    const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
    batches.set(number, new Response(stream).arrayBuffer());
    if (batches.size > KEPT_BATCHES) batches.delete(batches.keys().next().value);
  }
  return batches.get(number);
}

let palette;

function choosePalette() {
  const colours = [...data.colours];
  [byId('first'), byId('second')].forEach(({ value }, which) => {
    const shades = value === '' ? [] : data.companyColours[value][1];
    shades.forEach((index, shade) => colours[data.companyIndices[which] + shade] = data.colours[index]);
  });
  palette = byId('palette').value === 'DOS' ? colours : data.windowsToDos.map(index => colours[index]);
}

async function paint(canvas, { batch, offset, width, height, channels }) {
  const bytes = new Uint8Array(await inflate(batch), offset);
  const image = new ImageData(width, height), out = image.data;
  for (let from = 0, to = 0; to < out.length; to += 4) {
    if (channels & RGB) for (let part = 0; part < 3; part++) out[to + part] = bytes[from++];
    const alpha = channels & ALPHA ? bytes[from++] : 255;
    const index = channels & INDEX ? bytes[from++] : 0;
    if (index) {
      // Under a mask, the pixel only says how bright the palette's colour is.
      const brightness = channels & RGB ? Math.max(out[to], out[to + 1], out[to + 2]) / 128 || 1 : 1;
      for (let part = 0; part < 3; part++) out[to + part] = palette[index][part] * brightness;
    }
    out[to + 3] = index || channels & RGB ? alpha : 0;
  }
  canvas.getContext('2d').putImageData(image, 0, 0);
}

function canvasOf(picture) {
  const { width, height } = picture, scale = byId('scale').value / picture.zoom;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  Object.assign(canvas.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  if (width && height) paint(canvas, picture);
  return canvas;
}
