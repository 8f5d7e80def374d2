import { extname } from 'node:path';
import * as z from 'zod';
import { encodePng } from '../figures/png.js';
import type { ImageData, Pixels } from '../image/types.js';
import { check, fields, InputError } from '../support/input.js';
import { encodeArchive } from './archive.js';
import { encodeExr } from './exr.js';
import { encodeNpy } from './npy.js';
import { writeWhole } from './write.js';

export interface SaveOptions {
  /** PNG: multiplies radiance before the tone curve. Default: chosen from the image. */
  exposure?: number;
  /** EXR and NPY: whether to store the standard errors. Default true for EXR, and false for NPY. */
  stderr?: boolean;
}

type Image = Pixels & Partial<ImageData>;

const optionsSchema = fields({ exposure: z.number().positive().optional(), stderr: z.boolean().optional() });
const imageSchema = z
  .object({
    width: z.int().min(1),
    height: z.int().min(1),
    mean: z.instanceof(Float32Array),
    stderr: z.instanceof(Float32Array),
  })
  .refine(
    ({ width, height, mean, stderr }) => mean.length === 3 * width * height && stderr.length === mean.length,
    'mean and stderr each need height × width × 3 values',
  );

const encoders: Record<string, (image: Image, options: SaveOptions) => Uint8Array | Iterable<Uint8Array>> = {
  '.png': (image, { exposure }) => encodePng(image, { exposure }),
  '.exr': (image, { stderr = true }) => {
    const layers = Object.entries(image.layers ?? {}).map(([name, layer]): [string, Pixels] => [`${name}.`, layer]);
    const channels = [['', image] as [string, Pixels], ...layers].flatMap(([prefix, pixels]) => {
      const both: [string, Float32Array][] = [
        [prefix, pixels.mean],
        [`${prefix}stderr.`, pixels.stderr],
      ];
      return both.slice(0, stderr ? 2 : 1);
    });
    return encodeExr(image.width, image.height, channels);
  },
  '.npy': ({ width, height, mean, stderr }, options) =>
    options.stderr ? encodeNpy([2, height, width, 3], [mean, stderr]) : encodeNpy([height, width, 3], [mean]),
  '.ffr': (image) => {
    if (!image.streams) throw new InputError('Only the result of a render can be saved as .ffr; use .exr or .npy.');
    return encodeArchive({ ...image });
  },
};

/** The lower-case extension of `path`. Throws if no image can be saved with it. */
export function imageFormat(path: string): string {
  const extension = extname(check(z.string(), path, 'path')).toLowerCase();
  if (extension in encoders) return extension;
  throw new InputError(`Cannot write "${path}": an image's name ends in ${Object.keys(encoders).join(', ')}.`);
}

/**
 * Saves an image in the format that the path's extension names: `.png` to look at, `.exr` or `.npy` for linear
 * radiance, or `.ffr` for a whole result that `loadResult` reads. The file is written whole or not at all.
 */
export async function saveImage(image: Pixels, path: string, options: SaveOptions = {}): Promise<void> {
  check(imageSchema, image, 'image');
  await writeWhole(path, encoders[imageFormat(path)]!(image, check(optionsSchema, options, 'options')));
}
