import * as z from 'zod';
import type { Pixels } from '../image/types.js';
import { checkScene } from '../scene/check.js';
import { limits } from '../scene/limits.js';
import type { Camera, Color, Vec3 } from '../scene/types.js';
import * as v from '../scene/vector.js';
import { check } from '../support/input.js';

const GAUSS = 0.5 / Math.sqrt(3);

const side = z.int().min(1).max(limits.imageSide);
const sizeSchema = z
  .object({ width: side, height: side, jitter: z.boolean().default(true) })
  .refine(
    ({ width, height }) => width * height <= limits.imagePixels,
    `is past the limit of ${limits.imagePixels} pixels`,
  );

/**
 * The image whose radiance along each unit direction is given. As in `render`, a pixel is the mean over its square (by a
 * Gauss rule, so the radiance should be smooth), or its centre with `jitter: false`.
 * The rays are built here from the conventions, not by the tracer's camera, so that a fault in that camera shows.
 * @example exact.image(scene.camera, rendered.options, ([, , z]) => exact.transmittance(0.25, 3 / -z))
 */
export function image(
  camera: Camera,
  size: { width: number; height: number; jitter?: boolean },
  radiance: (direction: [number, number, number]) => Color,
): Pixels {
  const { width, height, jitter } = check(sizeSchema, size, 'size');
  const { position, target, up = [0, 1, 0], fovDegrees } = checkScene({ camera, shapes: [] }).camera;
  const forward = v.normalize(v.subtract(target, position));
  const right = v.normalize(v.cross(forward, up));
  const down = v.cross(forward, right);
  const toFilm: Vec3 = v.times(forward, height / 2 / Math.tan(v.radians(fovDegrees) / 2));
  const mean = new Float32Array(3 * width * height);
  const nodes = jitter ? [0.5 - GAUSS, 0.5 + GAUSS] : [0.5];
  const along = (x: number, y: number): v.Vector =>
    v.rgb(radiance(v.normalize(v.add(toFilm, v.add(v.times(right, x - width / 2), v.times(down, y - height / 2))))));
  for (let pixel = 0; pixel < width * height; pixel++) {
    const colors = nodes.flatMap((x) => nodes.map((y) => along((pixel % width) + x, Math.floor(pixel / width) + y)));
    mean.set(v.times(colors.reduce(v.add), 1 / colors.length), 3 * pixel);
  }
  return { width, height, mean, stderr: new Float32Array(mean.length) };
}
