// Weighs a scene's kinds of light against each other.
import { glows } from '../../scene/check.js';
import type { Scene } from '../../scene/types.js';
import * as v from '../../scene/vector.js';
import type { Body, Layout } from '../geometry/geometry.js';
import { describeLamp, type Lamp } from './lamps.js';

/** In the order of the constants in lights.wgsl. */
export const Light = { lamp: 0, sun: 1, sky: 2, glow: 3 } as const;

export interface Lighting {
  lamps: Lamp[];
  /** The distance fields that glow. */
  glowing: Body[];
  /** For each kind of light, a guess at the irradiance that it gives. 0 if there is none of that kind. */
  strengths: number[];
  /** A power of two near the scene's brightness. The tracer divides all light by it, which rounds nothing. */
  unit: number;
}

export function lightingOf(scene: Scene, { lamps: shapes, bodies }: Layout): Lighting {
  const eye = scene.camera.position;
  const lamps = shapes.map((shape) => describeLamp(shape, bodies[shape.material]!.material, eye));
  const glowing = bodies.filter(
    ({ geometry, material, box }) => geometry.type === 'sdf' && glows(material) && !v.isEmpty(box),
  );
  const atEye = (power: number, { center, radius }: v.Ball): number =>
    power / (4 * Math.max(v.length(v.subtract(center, eye)), radius) ** 2);
  const glowAtEye = ({ material, box }: Body): number =>
    atEye(v.luminance(material.emission!) * 4 * v.ballAround(box).radius ** 2, v.ballAround(box));
  const strengths = [
    lamps.reduce((sum, lamp) => sum + atEye(lamp.power, lamp.ball), 0),
    v.luminance(scene.sun?.irradiance ?? 0),
    v.luminance(scene.sky ?? 0),
    glowing.reduce((sum, body) => sum + glowAtEye(body), 0),
  ];
  const total = strengths.reduce((sum, strength) => sum + strength);
  return { lamps, glowing, strengths, unit: total > 0 ? 2 ** Math.max(Math.round(Math.log2(total)), -100) : 1 };
}

/**
 * The chance of using each kind of light: half by strength and half evenly, as the strengths know nothing of shadows.
 * `glowShare` fixes the glow's.
 */
export function chancesOf(strengths: number[], withSky: boolean, glowShare?: number): number[] {
  const used = strengths.map((strength, kind) =>
    (kind === Light.sky && !withSky) || (kind === Light.glow && glowShare !== undefined) ? 0 : strength,
  );
  const fixed = strengths[Light.glow]! > 0 ? (glowShare ?? 0) : 0;
  const total = used.reduce((sum, strength) => sum + strength);
  const kinds = used.filter((strength) => strength > 0).length;
  const chances = used.map((strength) => (strength > 0 ? ((1 - fixed) * (strength / total + 1 / kinds)) / 2 : 0));
  chances[Light.glow]! += fixed;
  return chances;
}
