import type { DrawingFigure } from '../figure.js';
import { darkTheme, lightTheme } from '../palette.js';
import { tilePng } from '../png.js';
import {
  colorize,
  type ImageFigure,
  imagesOf,
  initialLook,
  type Scale,
  scaleLabels,
  shade,
  type Tile,
} from '../shade.js';
import { drawingSize, maxShownSide, pictureSize, type Size } from '../size.js';
import { marksSvg, planePlacement } from './marks.js';
import { type Box, clipped, flow, legend, moved, paragraph, stack, tag, text, textWidth } from './markup.js';

/** A tile stretched to a size, with crisp pixels unless `smooth`. */
export function tileSvg(tile: Tile, { width, height }: Size, smooth = width < tile.width): string {
  const href = `data:image/png;base64,${Buffer.from(tilePng(tile)).toString('base64')}`;
  const crisp = smooth ? {} : { 'image-rendering': 'optimizeSpeed' };
  return tag('image', { width, height, preserveAspectRatio: 'none', ...crisp, href });
}

/** A scale's colours from its low end to its high end, as a single row. */
export function rampTile({ map }: Scale): Tile {
  const steps = Array.from({ length: 256 }, (_, i) => i);
  return { width: 256, height: 1, rgb: colorize(steps, { label: '', map, min: 0, max: 255, log: false }) };
}

/** The marks over a picture that is drawn at `size`. */
export function overlaySvg(figure: ImageFigure, size: Size): string {
  if (figure.kind !== 'picture' || !figure.overlay) return '';
  const scale: [number, number] = [size.width / figure.pixels.width, size.height / figure.pixels.height];
  return marksSvg(figure.overlay, { scale, offset: [0, 0] }, darkTheme);
}

/** A comparison that would be a wipe is drawn side by side. */
export function imageBox(figure: ImageFigure): Box {
  const look = initialLook(figure);
  const { tiles, scale } = shade(figure, look, maxShownSide);
  const [image] = imagesOf(figure);
  const size = pictureSize(image, figure.width);
  const overlay = clipped(size, overlaySvg(figure, size));
  const names = figure.kind === 'picture' ? [] : scale ? [figure.names.join(' − ')] : figure.names;
  const panes = tiles.map((tile, i) => {
    const name = names[i] === undefined ? undefined : paragraph(names[i], size.width, 12, lightTheme.ink);
    return stack([name, { ...size, svg: tileSvg(tile, size) + overlay }], 2);
  });
  const categories = figure.kind === 'picture' && look.mode === 'categories' ? figure.categories : undefined;
  const key = legend(
    categories?.names.map((name, color) => ({ name, color })),
    size.width,
  );
  return stack([flow(panes, Infinity, 8, 0), scale && scaleBox(scale, size.width), key], 6);
}

function scaleBox(scale: Scale, available: number): Box {
  const width = Math.min(240, available);
  const ticks = scaleLabels(scale).map((label, i) =>
    text((i * width) / 2, 23, label, {
      'text-anchor': ['start', 'middle', 'end'][i],
      'font-size': 11,
    }),
  );
  const svg =
    tileSvg(rampTile(scale), { width, height: 10 }) + ticks.join('') + moved(width + 8, 0, text(0, 9, scale.label));
  return { width: width + 8 + textWidth(scale.label), height: 26, svg };
}

export function drawingBox(figure: DrawingFigure): Box {
  const { backdrop, marks, min, max } = figure;
  const size = drawingSize(figure);
  const under = backdrop ? tileSvg(shade(backdrop, initialLook(backdrop), maxShownSide).tiles[0]!, size) : '';
  const over = marksSvg(marks, planePlacement(min, max, size.width), backdrop ? darkTheme : lightTheme);
  return stack([{ ...size, svg: clipped(size, under + over) }, legend(figure.legend, size.width)], 6);
}
