import type { Pixels } from '../image/types.js';
import { limits } from '../scene/limits.js';
import { InputError } from '../support/input.js';
import { decodeNpy } from './npy.js';
import { readWhole } from './read.js';

/** Reads an NPY image. Shape (2, height, width, 3) is the mean, then its standard error. */
export async function loadImage(path: string): Promise<Pixels> {
  const { shape, data } = decodeNpy(await readWhole(path, limits.fileBytes));
  const [height, width] = shape.slice(-3) as [number, number];
  if (shape.length !== 4) throw new InputError(`Cannot read "${path}": its shape is not (2, height, width, 3).`);
  return { width, height, mean: data.subarray(0, data.length / 2), stderr: data.subarray(data.length / 2) };
}
