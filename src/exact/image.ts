import * as z from 'zod';
import type { Pixels } from '../image/types.js';
import { checkScene } from '../scene/check.js';
import { limits } from '../scene/limits.js';
import type { Camera, Color } from '../scene/types.js';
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
  const toFilm = v.times(forward, height / 2 / Math.tan(v.radians(fovDegrees) / 2));
  const mean = new Float32Array(3 * width * height);
  const nodes = jitter ? [0.5 - GAUSS, 0.5 + GAUSS] : [0.5];
  const along = (x: number, y: number): Color => {
    const on = (axis: 0 | 1 | 2): number =>
      toFilm[axis] + right[axis] * (x - width / 2) + down[axis] * (y - height / 2);
    const [a, b, c] = [on(0), on(1), on(2)];
    const length = Math.sqrt(a * a + b * b + c * c);
    return radiance([a / length, b / length, c / length]);
  };
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let node = 0; node < nodes.length ** 2; node++) {
      const color = along((pixel % width) + nodes[node & 1]!, Math.floor(pixel / width) + nodes[node >> 1]!);
      for (let i = 0; i < 3; i++)
        mean[3 * pixel + i]! += (typeof color === 'number' ? color : color[i]!) / nodes.length ** 2;
    }
  }
  return { width, height, mean, stderr: new Float32Array(mean.length) };
}
