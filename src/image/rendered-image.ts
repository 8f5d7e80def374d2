import type { PictureFigure, Rect } from '../figures/figure.js';
import { formatNumber } from '../figures/format.js';
import { Showable, Shown } from '../figures/showable.js';
import { glowOverlay } from '../glow/overlay.js';
import { type SaveOptions, saveImage } from '../io/save-image.js';
import { check, fields } from '../support/input.js';
import { controlFields, type RenderBudget, type RenderControls, type Technique } from '../tracer/options.js';
import { GENERATION, renderWith } from '../tracer/render.js';
import { type PathQuery, pathsBehind, type TracedPaths } from '../tracer/trace-paths.js';
import { mergeData } from './merge.js';
import { type RegionEstimate, regionEstimate } from './replicates.js';
import { type TechniqueImages, techniquesOf, winners } from './techniques.js';
import type { ImageData } from './types.js';

const refineSchema = fields(controlFields).partial();

const BIAS_NOTES = {
  unbiased: '',
  consistent: 'Biased, but consistent.',
  partial: 'Partial: not an estimate of the whole image.',
  'non-physical': 'Depth fog is not physical.',
};

// The class has every field of its data, which the constructor copies in.
// eslint-disable-next-line @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unsafe-declaration-merging
export interface RenderedImage extends ImageData {}

/** What `render` returns: linear radiance with its errors, and all that made it. It shows itself in a notebook. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export class RenderedImage extends Showable {
  constructor(data: ImageData) {
    super();
    Object.assign(this, data);
  }

  /**
   * The mean luminance of a rectangle, by default the whole image, with its error from the replicates.
   * @example const { mean, stderr } = image.region({ x: 10, y: 20, width: 8, height: 8 });
   */
  region(rect: Rect = { x: 0, y: 0, width: this.width, height: this.height }): RegionEstimate {
    return regionEstimate(this, this.replicates, rect);
  }

  /** The root mean square of the pixels' standard errors, over the image's mean. NaN for a black image. */
  get relativeError(): number {
    let [sum, squares] = [0, 0];
    for (let i = 0; i < this.mean.length; i++) {
      sum += this.mean[i]!;
      squares += this.stderr[i]! ** 2;
    }
    return Math.sqrt(squares * this.mean.length) / sum;
  }

  /** With `layers: 'techniques'`: each technique's images, mean weight and variance. */
  get techniques(): Partial<Record<Technique, TechniqueImages>> {
    return techniquesOf(this);
  }

  /** With `layers: 'techniques'`: a colour map of the technique that brings the most light to each pixel. */
  showTechniques(): Showable {
    return new Shown({ ...this.figure(), categories: winners(this) });
  }

  /** The picture with the glow grid's boxes and the targets over it: those of `glow.history[step]`, by default the last. */
  showGlow(step?: number): Showable {
    return new Shown({ ...this.figure(), ...glowOverlay(this, step) });
  }

  /** Traces this image's samples again, and returns the `count` brightest paths behind a pixel. Default: 16. */
  paths(pixel: PathQuery): Promise<TracedPaths> {
    return pathsBehind(this, pixel);
  }

  /** A new result with `spp` more samples (by default as many again), none of which this one has used. */
  async refine(more: number | ({ spp?: number } & RenderBudget & RenderControls) = {}): Promise<RenderedImage> {
    const given = check(refineSchema, typeof more === 'number' ? { spp: more } : more, 'options');
    const generation = 1 + this.streams.reduce((last, stream) => Math.max(last, Math.floor(stream / GENERATION)), 0);
    const spp = given.spp ?? ((given.seconds ?? given.relativeError) ? undefined : this.spp);
    const extras = {
      stream: this.options.seed + GENERATION * generation,
      finish: (added: RenderedImage) => merge(this, added),
    };
    return renderWith(this.scene, { ...this.options, ...given, spp }, extras);
  }

  /** Saves `.png` to look at, `.exr` or `.npy` for linear radiance, `.ffr` for the whole result, or the figure as `.svg`. */
  override async save(path: string, options?: SaveOptions): Promise<void> {
    await (path.toLowerCase().endsWith('.svg') ? super.save(path) : saveImage(this, path, options));
  }

  figure(): PictureFigure {
    const { width, height, spp, estimator, seconds, adapter } = this;
    const facts = `${width} × ${height}, ${spp} spp, ${estimator}, ${formatNumber(seconds)} s on ${adapter.name}.`;
    const notes = [facts, this.cancelled ? 'Stopped early.' : '', BIAS_NOTES[this.bias], ...this.warnings];
    return {
      kind: 'picture',
      pixels: this,
      caption: notes.filter(Boolean).join(' '),
      layers: this.layers,
      region: (rect) => this.region(rect),
      onPick: (x, y) => this.paths({ x, y, count: 4 }),
    };
  }
}

/**
 * Results of one scene, from different seeds or machines, as one result with the right errors.
 * Refuses results of different scenes or settings, and any that share samples.
 */
export function merge(first: ImageData, ...others: ImageData[]): RenderedImage {
  return new RenderedImage(others.reduce(mergeData, { ...first }));
}
