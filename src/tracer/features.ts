// Which parts of the shader a job needs. They follow from what the scene holds, never from its numbers.
import type { Features } from '../gpu/assemble.js';
import { extinction } from '../scene/check.js';
import { Kind } from './geometry/primitives.js';
import type { Job } from './job.js';
import { Light, type Lighting } from './lights/lighting.js';

export function sceneFeatures({ scene, settings }: Job, { lamps, strengths }: Lighting, isMilky: boolean): Features {
  const hasLamp = (kind: number): boolean => lamps.some((lamp) => lamp.kind === kind);
  const isDusty = extinction(scene.medium) > 0;
  return {
    MEDIUM: isDusty || isMilky,
    BOUNDED_AIR: isDusty && scene.medium!.bounds !== undefined,
    SINGLE_SCATTERING: isDusty && settings.singleScattering === true,
    DEPTH_FOG: (scene.depthFog?.density ?? 0) > 0,
    LAMPS: lamps.length > 0,
    MANY_LAMPS: lamps.length > 1,
    TRIANGLE_LAMPS: hasLamp(Kind.triangle),
    DISC_LAMPS: hasLamp(Kind.disc),
    SPHERE_LAMPS: hasLamp(Kind.sphere),
    SUN: strengths[Light.sun]! > 0,
    SKY: strengths[Light.sky]! > 0,
    GLOW: strengths[Light.glow]! > 0,
  };
}

/** `has` is what the scene needs. */
export function estimatorFeatures(
  { settings, strategy }: Job,
  { connectChances, emitChances }: Lighting,
  has: Features,
): Features {
  const { estimator, shares, techniques } = strategy;
  const { heuristic, layers } = settings;
  const isUsed = (chances: number[]): boolean => chances.some((chance) => chance > 0);
  const lightPaths = isUsed(emitChances);
  const chances = [connectChances, emitChances].filter(isUsed);
  const isUser = typeof heuristic === 'object' && 'wgsl' in heuristic;
  const isShared = shares.some((share, place) => techniques[place] !== undefined && share < 1);
  return {
    SOBOL: settings.sampler === 'sobol',
    JITTER: settings.jitter,
    DIFFUSE_LIMIT: settings.maxDiffuseBounces !== undefined,
    CONES: settings.lampSampling !== 'area',
    SPHERICAL_TRIANGLES: settings.lampSampling === 'solidAngle',
    CAMERA_SCATTERS: estimator !== 'light',
    CONNECTS: isUsed(connectChances),
    EQUIANGULAR: estimator === 'equiangular' && has.LAMPS! && has.MEDIUM!,
    LIGHT_PATHS: lightPaths,
    SPLATS: lightPaths && techniques[3] !== undefined,
    LAMP_SPLATS: has.LAMPS! && !strategy.isTextbook && settings.jitter && !isShared && layers !== 'techniques',
    BIDIRECTIONAL: lightPaths && estimator === 'bidirectional',
    PHOTONS: lightPaths && estimator === 'photon',
    DISCOVERY: chances.some((each) => each[Light.glow]! > 0),
    ONLY_LAMPS: has.LAMPS! && chances.every((each) => each[Light.lamp] === 1),
    MIS: estimator !== 'naive' && estimator !== 'light',
    BALANCE: heuristic === 'balance',
    SQUARES: heuristic === 'power',
    ANY_POWER: heuristic !== 'balance' && heuristic !== 'power' && !isUser,
    USER_HEURISTIC: isUser,
    SHARES: isShared,
    TECHNIQUE_LAYERS: layers === 'techniques',
    LENGTH_LAYERS: layers === 'lengths',
    TREE_TRIPS: has.BVH! && layers === undefined,
    RECORD: false,
  };
}
