import * as z from 'zod';
import type { Pixels } from '../image/types.js';
import type { Estimate } from '../stats/estimate.js';
import { check, fields, InputError } from '../support/input.js';
import { Interrupted, surroundings } from '../work/task.js';
import type { ComparisonFigure, PictureFigure, Rect } from './figure.js';
import { isPixels } from './layout.js';
import { Showable, Shown } from './showable.js';

type Shared = 'title' | 'caption' | 'exposure' | 'curve' | 'width' | 'mode';
export type ViewOptions = Pick<PictureFigure, Shared | 'overlay' | 'onPick' | 'onRegion'>;
export type CompareOptions = Partial<Pick<ComparisonFigure, Shared | 'names'>>;

/** An image to look at: a render, or `mean` alone with 1 (grey) or 3 (RGB) values a pixel. */
export type ImageLike = Pixels | { width: number; height: number; mean: ArrayLike<number>; stderr?: ArrayLike<number> };

const shared = (): z.ZodRawShape => ({
  title: z.string(),
  caption: z.string(),
  exposure: z.number().positive(),
  curve: z.enum(['reinhard', 'linear', 'filmic', 'log']),
  width: z.number().min(16).max(4096),
});

/** An image in the viewer, which remembers the region that was last dragged over it. */
export class View extends Showable {
  /** The dragged rectangle, with its mean luminance and that mean's error. Undefined until one is dragged. */
  region: (Rect & Estimate) | undefined;
  readonly #picture: PictureFigure;
  readonly #events = new EventTarget();

  constructor(picture: PictureFigure) {
    super();
    this.#picture = picture;
  }

  /** Waits for the next region to be dragged. */
  nextRegion(): Promise<Rect & Estimate> {
    return new Promise((resolve, reject) => {
      this.#events.addEventListener('region', () => resolve(this.region!), { once: true });
      surroundings().signal?.addEventListener('abort', () => reject(new Interrupted()), { once: true });
    });
  }

  figure(): PictureFigure {
    const onRegion = (region: Rect & Estimate): void => {
      this.region = region;
      this.#events.dispatchEvent(new Event('region'));
      this.#picture.onRegion?.(region);
    };
    return { ...this.#picture, onRegion };
  }
}

/**
 * Shows an image with settings of your choice, and lets the kernel read the region that is dragged over it.
 * @example const viewer = view(image, { exposure: 4 }); // Later: viewer.region.mean
 */
export function view(image: ImageLike, options: ViewOptions = {}): View {
  const callback = z.custom((value) => typeof value === 'function', 'expected a function');
  const mode = z.enum(['color', 'falseColor', 'noise', 'relativeNoise']);
  const schema = fields({ ...shared(), mode, overlay: z.array(z.object({})), onPick: callback, onRegion: callback });
  check(schema.partial(), options, 'options');
  const own = image instanceof Showable ? image.figure() : undefined;
  return new View({ ...(own?.kind === 'picture' ? own : { kind: 'picture', pixels: pixelsOf(image) }), ...options });
}

/**
 * Shows two images of one size together: wiped, side by side, as their difference, or as a map of z-scores.
 * @example compare(naive, path, { names: ['naive', 'path'], mode: 'zScore' })
 */
export function compare(first: ImageLike, second: ImageLike, options: CompareOptions = {}): Shown<ComparisonFigure> {
  const mode = z.enum(['wipe', 'sideBySide', 'difference', 'zScore']);
  check(fields({ ...shared(), mode, names: z.tuple([z.string(), z.string()]) }).partial(), options, 'options');
  const [a, b] = [pixelsOf(first), pixelsOf(second)];
  if (a.width !== b.width || a.height !== b.height) {
    throw new InputError(
      `Cannot compare images of different sizes: ${a.width} × ${a.height} and ${b.width} × ${b.height}.`,
    );
  }
  const [ours, theirs] = [first, second] as { streams?: number[]; estimator?: string }[];
  const streams = new Set(ours!.streams);
  const caption = theirs!.streams?.some((stream) => streams.has(stream))
    ? 'These images share samples, and z-scores take them to be independent. Give them different seeds.'
    : undefined;
  const estimators = [ours!.estimator, theirs!.estimator];
  const names = (estimators.every(Boolean) && estimators[0] !== estimators[1] ? estimators : ['A', 'B']) as [
    string,
    string,
  ];
  return new Shown({ kind: 'comparison', images: [a, b], names, caption, ...options });
}

function pixelsOf(image: ImageLike): Pixels {
  if (isPixels(image) && image.stderr?.length === image.mean.length) return image;
  if (image instanceof Promise) throw new InputError('Expected an image, got a promise. Is an "await" missing?');
  const { width, height, mean, stderr } = image ?? {};
  const pixels = width * height;
  const rgb = (values: ArrayLike<number> | undefined, name: string): Float32Array => {
    if (!(pixels > 0) || (values?.length !== pixels && values?.length !== 3 * pixels)) {
      throw new InputError(`Expected an image: width, height, and ${name} with 1 or 3 values for each pixel.`);
    }
    return new Float32Array(3 * pixels).map((_, i) => values[values.length === pixels ? Math.floor(i / 3) : i]!);
  };
  const values = rgb(mean, 'mean');
  return { width, height, mean: values, stderr: stderr ? rgb(stderr, 'stderr') : values.map(() => NaN) };
}
