import { extname } from 'node:path';
import * as z from 'zod';
import type { Pixels } from '../image/types.js';
import { check, InputError } from '../support/input.js';
import { readArchive } from './archive.js';
import { decodeExr } from './exr.js';
import { checkImageSize } from './image-size.js';
import { decodeNpy } from './npy.js';
import { parseFile } from './read.js';

/** The most that one buffer can be read in. */
const maxImageBytes = 2 ** 31 - 1;

/**
 * Reads linear radiance from an OpenEXR file, an NPY file or a saved result (`.ffr`), to use as a reference.
 * A file with no standard errors is taken as exact: its `stderr` is 0.
 *
 * @example const reference = await loadImage('reference.exr');
 */
export async function loadImage(path: string): Promise<Pixels> {
  const extension = extname(check(z.string(), path, 'path')).toLowerCase();
  if (extension === '.exr') return parseFile(path, decodeExr, maxImageBytes);
  if (extension === '.npy') return parseFile(path, npyImage, maxImageBytes);
  if (extension === '.ffr') {
    const { width, height, mean, stderr } = (await readArchive(path)) as Pixels;
    return { width, height, mean, stderr };
  }
  throw new InputError(
    `Cannot read "${path}": a reference holds linear radiance, so it is an .exr, .npy or .ffr file.`,
  );
}

function npyImage(bytes: Buffer): Pixels {
  const { shape, data } = decodeNpy(bytes);
  const paired = shape.length === 4 && shape[0] === 2;
  const [height, width, channels = 1, ...extra] = shape.slice(paired ? 1 : 0);
  if (height === undefined || width === undefined || extra.length > 0 || ![1, 3, 4].includes(channels)) {
    throw new InputError(
      `its shape is (${shape.join(', ')}), not (height, width), (height, width, 3 or 4) or (2, height, width, 3)`,
    );
  }
  checkImageSize(width, height);
  const count = width * height;
  const rgb = (start: number): Float32Array =>
    channels === 3
      ? data.slice(start, start + 3 * count)
      : new Float32Array(3 * count).map((_, i) => data[start + Math.floor(i / 3) * channels + ((i % 3) % channels)]!);
  return { width, height, mean: rgb(0), stderr: paired ? rgb(count * channels) : new Float32Array(3 * count) };
}
