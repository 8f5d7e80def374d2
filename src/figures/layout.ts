import { inspect } from 'node:util';
import type { Pixels } from '../image/types.js';
import type { Figure, LayoutFigure } from './figure.js';
import { Showable, Shown } from './showable.js';

/** The figures that stand for a whole result, as against a part of one. */
export const wholeResults = new WeakSet<Figure>();

/** Whether a value has the fields of an image. */
export function isPixels(value: unknown): value is Pixels {
  const { width, height, mean } = (value ?? {}) as Pixels;
  return mean instanceof Float32Array && mean.length === width * height * 3;
}

/** The figure for any value: a result's own, a picture for an image, a column for a list of those, and else text. */
export function figureOf(value: unknown): Figure {
  if (value instanceof Showable) {
    const figure = value.figure();
    wholeResults.add(figure);
    return figure;
  }
  if (isPixels(value)) return { kind: 'picture', pixels: value };
  if (Array.isArray(value) && value.some((item) => item instanceof Showable || isPixels(item)))
    return column(...value).figure();
  if (typeof value === 'string') return { kind: 'text', text: value };
  return { kind: 'text', tone: 'code', text: inspect(value, { maxArrayLength: 20, maxStringLength: 2000 }) };
}

/** The figures inside all the rows and columns, each with its path: '' for the whole, '/1/0' for a child's child. */
export function leaves(figure: Figure, path = ''): [Figure, string][] {
  return 'children' in figure ? figure.children.flatMap((child, i) => leaves(child, `${path}/${i}`)) : [[figure, path]];
}

/**
 * Results, images, controls and text from left to right. The row wraps where the page ends.
 * @example row(image, plot.histogram(image.mean))
 */
export function row(...items: unknown[]): Shown<LayoutFigure> {
  return new Shown({ kind: 'row', children: items.flat().map(figureOf) });
}

/** Results, images, controls and text from top to bottom. */
export function column(...items: unknown[]): Shown<LayoutFigure> {
  return new Shown({ kind: 'column', children: items.flat().map(figureOf) });
}
