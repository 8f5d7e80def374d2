import { extname } from 'node:path';
import { writeWhole } from '../io/write.js';
import { InputError } from '../support/input.js';
import type { Figure } from './figure.js';
import { rasterize } from './png.js';
import { staticBundle } from './static.js';
import { figureSvg } from './svg/figure.js';

const display: unique symbol = Symbol.for('Jupyter.display');

/** A result that shows itself: as a live widget in our kernel, and as a static picture in other hosts. */
export abstract class Showable {
  /** What to draw. */
  abstract figure(): Figure;

  /** The figure as an SVG document. */
  toSvg(): string {
    return figureSvg(this.figure());
  }

  /** The figure as a PNG file's bytes, at twice its size on screen. */
  toPng(): Uint8Array {
    return rasterize(this.toSvg(), 2);
  }

  /** Saves the figure as `.svg` or `.png`, whole or not at all. */
  async save(path: string): Promise<void> {
    const format = extname(path).toLowerCase();
    if (format !== '.svg' && format !== '.png') {
      throw new InputError(`Cannot save a figure as "${path}": the name must end in .svg or .png.`);
    }
    await writeWhole(path, format === '.svg' ? this.toSvg() : this.toPng());
  }

  /** The static picture by MIME type, for Jupyter hosts. */
  [display](): Record<string, string> {
    return staticBundle(this.figure());
  }
}

/** Shows a figure that is already described. */
export class Shown<Described extends Figure = Figure> extends Showable {
  readonly #figure: Described;

  constructor(figure: Described) {
    super();
    this.#figure = figure;
  }

  figure(): Described {
    return this.#figure;
  }
}
