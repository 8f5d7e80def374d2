import type { Pixels } from '../image/types.js';
import { InputError } from '../support/input.js';
import { packagePath } from '../support/package.js';
import type { ToneCurve } from './figure.js';
import { load } from './load.js';
import type { Tile } from './shade.js';
import { autoExposure, toneMap } from './tone.js';

/** The most CSS pixels in a figure that is drawn as a PNG. */
const maxArea = 32_000_000;

/** An image as an 8-bit sRGB PNG of its own size. The exposure is chosen from the image unless given. */
export function encodePng(pixels: Pixels, options: { exposure?: number; curve?: ToneCurve } = {}): Uint8Array {
  const { width, height, mean } = pixels;
  return tilePng({ width, height, rgb: toneMap(mean, options.exposure ?? autoExposure(pixels), options.curve) });
}

export function tilePng({ width, height, rgb }: Tile): Uint8Array {
  return load('fast-png').encode({ width, height, data: rgb, channels: 3 });
}

/** Draws an SVG as a PNG, `zoom` times its size. */
export function rasterize(svg: string, zoom: number): Buffer {
  const font = {
    fontFiles: [packagePath('data', 'fonts', 'Inter-Regular.ttf')],
    defaultFontFamily: 'Inter',
    // Searching the system's fonts is slow, and only scripts that Inter lacks need it.
    loadSystemFonts: /(?![−≤≥≈≠√∞∑∏∫∂∆])[\u0530-\u1cff\u2200-\uffff]/.test(svg),
  };
  const { Resvg } = load('@resvg/resvg-js');
  const page = new Resvg(svg, { font, fitTo: { mode: 'zoom', value: zoom }, logLevel: 'off' });
  if (page.width * page.height > maxArea) {
    throw new InputError(`The figure is ${page.width} × ${page.height} pixels, and the limit is ${maxArea} in all.`);
  }
  return page.render().asPng();
}
