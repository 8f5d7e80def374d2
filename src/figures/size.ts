// How large each figure is drawn, in CSS pixels, live or static.
import type { DrawingFigure, PlotFigure } from './figure.js';

export interface Size {
  width: number;
  height: number;
}

/** The longest side of an image as shown whole. Larger ones are reduced. */
export const maxShownSide = 1024;

/** Small images grow by a whole factor, so that their pixels stay square and equal. */
export function pictureSize(image: Size, wanted?: number): Size {
  if (image.height === 1) return { width: wanted ?? 560, height: 32 };
  const longest = Math.max(image.width, image.height);
  const usual = longest > 480 ? 1 / Math.ceil(longest / maxShownSide) : Math.floor(480 / longest);
  const zoom = wanted === undefined ? usual : wanted / image.width;
  return { width: Math.ceil(image.width * zoom), height: Math.ceil(image.height * zoom) };
}

export function drawingSize({ min, max, width }: Pick<DrawingFigure, 'min' | 'max' | 'width'>): Size {
  const aspect = (max[0] - min[0]) / (max[1] - min[1]);
  const across = width ?? Math.min(560, 400 * aspect);
  return { width: Math.ceil(across), height: Math.ceil(across / aspect) };
}

export function plotSize({ width, height, lower }: PlotFigure): Size {
  return { width: width ?? 560, height: height ?? (lower ? 400 : 340) };
}
