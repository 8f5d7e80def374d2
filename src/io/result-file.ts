import * as z from 'zod';
import { RenderedImage } from '../image/rendered-image.js';
import type { ImageData } from '../image/types.js';
import { check } from '../support/input.js';
import { readArchive } from './archive.js';

/**
 * Reads a whole result from an `.ffr` file, ready to show, refine or merge.
 * @example const finer = await (await loadResult('room.ffr')).refine({ spp: 1024 });
 */
export async function loadResult(path: string): Promise<RenderedImage> {
  return new RenderedImage((await readArchive(check(z.string(), path, 'path'))) as ImageData);
}
