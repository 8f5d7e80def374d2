import * as z from 'zod';
import type { Figure, PlotFigure, PointSeries } from '../figures/figure.js';
import { formatNumber } from '../figures/format.js';
import { Showable } from '../figures/showable.js';
import { check, fields } from '../support/input.js';
import { drawPaths, recordPaths } from './paths.js';
import { exactPlates } from './plates-exact.js';
import { type FlatRender, type FlatRenderOptions, render, renderFields } from './render.js';
import { plates as platesScene } from './scenes.js';
import { stripPicture, stripPlot } from './strip.js';
import { World } from './world.js';

export interface PlatesOptions extends Omit<FlatRenderOptions, 'layers' | 'maxBounces'> {
  /** The standard deviation of the plate's lobe, in radians. Default 0.08. */
  sigma?: number;
}

const optionsSchema = fields({
  ...z.object(renderFields).omit({ layers: true, maxBounces: true }).shape,
  pixels: renderFields.pixels.unwrap().default(72),
  sigma: z.number().min(1e-4).max(2).default(0.08),
});

/** Veach's plates as traced, beside their exact answer. */
export class Plates extends Showable {
  /** Each pixel's radiance, as traced, and its standard error. */
  readonly mean: Float64Array;
  readonly stderr: Float64Array;
  /** The root mean square of `mean` − `exact`. */
  readonly rmse: number;
  /** The technique that carries more of each pixel's light: 0 for `hit`, 1 for `connect`, −1 where there is none. */
  readonly winner: Int8Array;

  /** `image` has the techniques' layers, and `exact` is each pixel by quadrature. */
  constructor(
    readonly image: FlatRender,
    readonly exact: Float64Array,
  ) {
    super();
    ({ mean: this.mean, stderr: this.stderr } = image);
    this.rmse = Math.sqrt(exact.reduce((sum, value, i) => sum + (value - image.mean[i]!) ** 2, 0) / exact.length);
    const { hit, connect } = image.techniques!;
    const faintest = 1e-4 * Math.max(...exact);
    this.winner = Int8Array.from(exact, (value, i) =>
      value < faintest || image.mean[i] === 0 ? -1 : hit.weighted.mean[i]! > connect.weighted.mean[i]! ? 0 : 1,
    );
  }

  figure(): Figure {
    const { image, exact } = this;
    const { hit, connect } = image.techniques!;
    const world = new World(image.scene);
    const drawing = drawPaths(world, recordPaths(world, { ...image.options, count: 12 }));
    const traced: PointSeries = { ...image.series('traced'), mark: 'points', color: 2 };
    const film: PlotFigure = {
      ...stripPlot([
        hit.weighted.series('hit, weighted'),
        connect.weighted.series('connect, weighted'),
        { mark: 'line', name: 'exact', x: traced.x, y: exact, color: 'ink' },
        traced,
      ]),
      height: 260,
      caption: [
        `${image.spp} spp. RMSE against the exact answer ${formatNumber(this.rmse, 3)}.`,
        ...image.warnings,
      ].join(' '),
    };
    const strip = stripPicture(image);
    const categories = { names: ['hit wins', 'connect wins'], index: this.winner };
    return { kind: 'column', children: [drawing, strip, { ...strip, categories }, film] };
  }
}

/**
 * Traces Veach's plates in the flat world, on 72 pixels by default, and works out their exact answer.
 * @example await flat.plates({ sigma: 0.08, heuristic: { type: 'power', exponent: 3 } });
 */
export async function plates(options: PlatesOptions = {}): Promise<Plates> {
  const { sigma, ...settings } = check(optionsSchema, options, 'options');
  const scene = platesScene({ sigma });
  const image = await render(scene, { ...settings, layers: 'techniques' });
  return new Plates(image, exactPlates(scene, settings.pixels, settings.jitter));
}
