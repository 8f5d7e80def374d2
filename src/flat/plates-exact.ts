// What the eye sees in Veach's plates, by quadrature. It shares no code with the tracer, so that it can judge it.
import { integrate } from '../stats/quadrature.js';
import type { FlatMaterial, FlatScene, FlatShape } from './scene.js';

type Segment<Type> = FlatShape & { type: 'segment'; material: FlatMaterial & { type: Type } };

/** Each pixel's exact radiance, for a level glossy plate under level lamps that neither hide each other nor reflect. */
export function exactPlates(scene: FlatScene, pixels: number, jitter: boolean): Float64Array {
  const [plate, ...lamps] = scene.shapes as [Segment<'glossy'>, ...Segment<'glow'>[]];
  const { albedo, sigma } = plate.material;
  const [eyeX, eyeY] = scene.camera.position as [number, number];

  // Angles are from the vertical.
  function radiance(x: number): number {
    const mirror = Math.atan2(x - eyeX, eyeY);
    const cosMirror = Math.cos(mirror);
    const reflected = (angle: number): number =>
      Math.exp(-((angle - mirror) ** 2) / (2 * sigma ** 2)) * Math.min(Math.cos(angle) / cosMirror, 1);
    let sum = 0;
    for (const { from, to, material } of lamps) {
      const low = Math.max(Math.atan2(from[0]! - x, from[1]!), mirror - 12 * sigma);
      const high = Math.min(Math.atan2(to[0]! - x, to[1]!), mirror + 12 * sigma);
      if (low < high) sum += material.emission * integrate(reflected, low, high, 2, 1e-6);
    }
    return (sum * albedo) / (sigma * Math.sqrt(2 * Math.PI));
  }

  const width = (plate.to[0]! - plate.from[0]!) / pixels;
  const pieces = Math.min(Math.ceil(width / (10 * sigma)), Math.ceil(width / 0.05));
  return new Float64Array(pixels).map((_, i) => {
    const left = plate.from[0]! + i * width;
    return jitter ? integrate(radiance, left, left + width, pieces, 1e-5) / width : radiance(left + width / 2);
  });
}
