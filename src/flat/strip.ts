import * as z from 'zod';
import type { Figure, PictureFigure, PlotFigure, PointSeries } from '../figures/figure.js';
import { Showable } from '../figures/showable.js';
import type { Estimate } from '../stats/estimate.js';
import type { Moments } from '../stats/moments.js';
import { check, fields } from '../support/input.js';
import { greyPixels } from './draw.js';

/** A picture of the flat world: one row of grey pixels, each with its error. */
export class Strip extends Showable {
  readonly spp: number;
  /** The radiance of each pixel, from the viewer's left. */
  readonly mean: Float64Array;
  /** The standard error of each pixel. NaN with a single sample. */
  readonly stderr: Float64Array;
  /** The variance of one sample of each pixel. */
  readonly variance: Float64Array;

  /** Takes row number `layer` of `moments`. */
  constructor(
    readonly pixels: number,
    { count, mean, squares }: Moments,
    layer = 0,
  ) {
    super();
    this.spp = count;
    this.mean = mean.slice(layer * pixels, (layer + 1) * pixels);
    this.variance = squares.slice(layer * pixels, (layer + 1) * pixels).map((sum) => sum / (count - 1));
    this.stderr = this.variance.map((variance) => Math.sqrt(variance / count));
  }

  /**
   * The mean of `width` pixels from index `x`. Default: from there to the end.
   * @example image.region({ x: 15, width: 11 }); // the 16th to the 26th pixel
   */
  region(part: { x?: number; width?: number } = {}): Estimate {
    const index = z.int().min(0);
    const room = this.pixels - (part.x ?? 0);
    const schema = fields({ x: index.max(this.pixels - 1).default(0), width: index.min(1).max(room).default(room) });
    const { x, width } = check(schema, part, 'region');
    let [sum, variance, fourth] = [0, 0, 0];
    for (let i = x; i < x + width; i++) {
      sum += this.mean[i]!;
      variance += this.stderr[i]! ** 2;
      fourth += this.stderr[i]! ** 4;
    }
    // Pixels are independent. Welch and Satterthwaite give the degrees of freedom of their sum.
    const dof = (this.spp - 1) * (fourth > 0 ? variance ** 2 / fourth : width);
    return { mean: sum / width, stderr: Math.sqrt(variance) / width, dof };
  }

  /** The pixels as a line with its error band, for a plot. */
  series(name?: string): PointSeries {
    return { mark: 'line', name, x: this.mean.map((_, i) => i), y: this.mean, error: this.stderr };
  }

  figure(): Figure {
    return { kind: 'column', children: [stripPicture(this), stripPlot([this.series()])] };
  }
}

export function stripPicture({ pixels, mean, stderr }: Strip): PictureFigure {
  return { kind: 'picture', pixels: greyPixels(pixels, mean, stderr), width: 560 };
}

export function stripPlot(series: PointSeries[]): PlotFigure {
  return { kind: 'plot', x: { label: 'pixel' }, y: { label: 'radiance' }, series, height: 220 };
}
