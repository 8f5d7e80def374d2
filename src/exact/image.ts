import * as z from 'zod';
import type { Pixels } from '../image/types.js';
import { checkScene } from '../scene/check.js';
import { limits } from '../scene/limits.js';
import type { Camera, Color, Vec3 } from '../scene/types.js';
import * as v from '../scene/vector.js';
import { check } from '../support/input.js';

const side = z.int().min(1).max(limits.imageSide);
const sizeSchema = z
  .object({ width: side, height: side })
  .refine(
    ({ width, height }) => width * height <= limits.imagePixels,
    `is past the limit of ${limits.imagePixels} pixels`,
  );

/**
 * The image whose radiance along each unit direction is given, at pixel centres as with `jitter: false`.
 * The rays are built here from the conventions, not by the tracer's camera, so that a fault in that camera shows.
 * @example exact.image(scene.camera, rendered, ([, , z]) => exact.transmittance(0.25, 3 / -z))
 */
export function image(
  camera: Camera,
  size: { width: number; height: number },
  radiance: (direction: [number, number, number]) => Color,
): Pixels {
  const { width, height } = check(sizeSchema, size, 'size');
  const { position, target, up = [0, 1, 0], fovDegrees } = checkScene({ camera, shapes: [] }).camera;
  const forward = v.normalize(v.subtract(target, position));
  const right = v.normalize(v.cross(forward, up));
  const down = v.cross(forward, right);
  const toFilm: Vec3 = v.times(forward, height / 2 / Math.tan(v.radians(fovDegrees) / 2));
  const mean = new Float32Array(3 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [(pixel % width) + 0.5 - width / 2, Math.floor(pixel / width) + 0.5 - height / 2];
    mean.set(v.rgb(radiance(v.normalize(v.add(toFilm, v.add(v.times(right, x), v.times(down, y)))))), 3 * pixel);
  }
  return { width, height, mean, stderr: new Float32Array(mean.length) };
}
