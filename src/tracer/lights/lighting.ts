// Weighs a scene's kinds of light against each other.
import { glows } from '../../scene/check.js';
import * as v from '../../scene/vector.js';
import { type Body, boxOf, type Layout } from '../geometry/geometry.js';
import type { Job } from '../job.js';
import { describeLamp, type Lamp } from './lamps.js';

/** In the order of the constants in lights.wgsl. */
export const Light = { lamp: 0, sun: 1, sky: 2, glow: 3 } as const;

export interface Lighting {
  lamps: Lamp[];
  /** The distance fields that glow. */
  glowing: Body[];
  /** What the glow grid covers. */
  glowBox: v.Box;
  /** For each kind of light, a guess at the irradiance that it gives. 0 if there is none of that kind. */
  strengths: number[];
  /** For each kind, the chance that a connection goes to it, and that a light path starts from it. All 0 if there are none. */
  connectChances: number[];
  emitChances: number[];
  /** A power of two near the scene's brightness. The tracer divides all light by it, which rounds nothing. */
  unit: number;
}

export function lightingOf({ scene, settings, strategy }: Job, { lamps: shapes, bodies }: Layout): Lighting {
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
  const { estimator, shares, isTextbook } = strategy;
  const tracesLight = estimator === 'light' || estimator === 'bidirectional' || estimator === 'photon';
  return {
    lamps,
    glowing,
    glowBox: v.grow(boxOf(glowing), 0.01 * v.ballAround(boxOf(glowing)).radius),
    strengths,
    connectChances: shares[1]! > 0 ? chancesOf(strengths, isTextbook, settings.glowShare) : [0, 0, 0, 0],
    emitChances: tracesLight ? chancesOf(strengths, estimator === 'light') : [0, 0, 0, 0],
    unit: total > 0 ? 2 ** Math.max(Math.round(Math.log2(total)), -100) : 1,
  };
}

/**
 * The chance of using each kind of light: half by strength and half evenly, as the strengths know nothing of shadows.
 * `glowShare` fixes the glow's.
 */
function chancesOf(strengths: number[], withSky: boolean, glowShare?: number): number[] {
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
