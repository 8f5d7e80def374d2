// The flat scenes of the notebooks. Each call returns fresh data, to change freely.
import * as z from 'zod';
import { check, fields } from '../support/input.js';
import type { FlatGeometry, FlatMaterial, FlatScene, FlatShape, FlatSubstance } from './scene.js';

function slab(left: number, bottom: number, right: number, top: number, material: string): FlatShape {
  const center = [(left + right) / 2, (bottom + top) / 2];
  return { type: 'box', center, halfSize: [(right - left) / 2, (top - bottom) / 2], material };
}

/** Checks a scene's knobs, and fills in their defaults. */
function knobs<Knobs extends Record<string, number | boolean>>(given: Partial<Knobs>, defaults: Knobs): Knobs {
  const entries = Object.entries(defaults).map(([name, value]) => [
    name,
    typeof value === 'number' ? z.number().default(value) : z.boolean().default(value),
  ]);
  return check(fields(Object.fromEntries(entries)), given, 'options') as Knobs;
}

type DustKnobs = Required<Omit<FlatSubstance, 'sigmaT'>>;

/** A dark, dusty room with the sun outside its window. Defaults: mean free path 6, albedo 0.9, g 0.7, the sun 35° up. */
export function beamRoom(options: Partial<DustKnobs & { dust: boolean; sunDegrees: number }> = {}): FlatScene {
  const { dust, sunDegrees, ...medium } = knobs(options, {
    dust: true as boolean,
    sunDegrees: 35,
    meanFreePath: 6,
    albedo: 0.9,
    g: 0.7,
  });
  const elevation = (sunDegrees * Math.PI) / 180;
  return {
    camera: { position: [-4.7, 2.9], headingDegrees: -18, fovDegrees: 70 },
    materials: { floor: { type: 'lambert', albedo: 0.6 }, wall: { type: 'lambert', albedo: 0.2 } },
    shapes: [
      slab(-5.4, -0.6, 5.4, 0, 'floor'),
      slab(-5.4, 3.2, 5.4, 3.6, 'wall'),
      slab(5, 0, 5.4, 1.8, 'wall'),
      slab(5, 2.6, 5.4, 3.2, 'wall'),
      slab(-5.4, 0, -5, 3.2, 'wall'),
    ],
    ...(dust && { medium: { ...medium, bounds: { min: [-5, 0], max: [5, 3.2] } } }),
    sun: { direction: [Math.cos(elevation), Math.sin(elevation)], diameterDegrees: 0.54, irradiance: 1 },
  };
}

/**
 * A disc in a square of dust under a sky of 1. With the defaults nothing absorbs, so every pixel reads 1: mean free path
 * 1.5, albedo 1, g 0.6, disc albedo 1, and the eye's heading on the disc.
 */
export function furnace(options: Partial<DustKnobs & { discAlbedo: number; headingDegrees: number }> = {}): FlatScene {
  const { discAlbedo, headingDegrees, ...medium } = knobs(options, {
    discAlbedo: 1,
    headingDegrees: (Math.atan2(-0.4, 4.4) * 180) / Math.PI,
    meanFreePath: 1.5,
    albedo: 1,
    g: 0.6,
  });
  return {
    camera: { position: [-4.4, 0.4], headingDegrees, fovDegrees: 40 },
    shapes: [{ type: 'disc', center: [0, 0], radius: 0.7, material: { type: 'lambert', albedo: discAlbedo } }],
    medium: { ...medium, bounds: { min: [-1.6, -1.6], max: [1.6, 1.6] } },
    sky: 1,
  };
}

/** A room lit by a ball in plain view and a bar behind a partition. The ball is at (2.6, 2.6) by default. */
export function glowRoom(options: { ballX?: number; ballY?: number } = {}): FlatScene {
  const { ballX, ballY } = knobs(options, { ballX: 2.6, ballY: 2.6 });
  return {
    camera: { position: [0.3, 1.6], target: [4.9, 1.8], fovDegrees: 80 },
    materials: { wall: { type: 'lambert', albedo: 0.7 }, glow: { type: 'glow', emission: 2, oneSided: true } },
    shapes: [
      slab(-0.7, -0.6, 7.5, 0, 'wall'),
      slab(-0.7, 4.1, 7.5, 4.7, 'wall'),
      slab(-0.7, 0, -0.1, 4.1, 'wall'),
      slab(6.9, 0, 7.5, 4.1, 'wall'),
      slab(5.08, 0, 5.32, 3.2, 'wall'),
      { type: 'disc', center: [ballX, ballY], radius: 0.35, material: 'glow' },
      { type: 'segment', from: [6.2, 0.4], to: [6.2, 2.4], radius: 0.02, material: 'glow' },
    ],
  };
}

/** Veach's test: four lamps of equal power, tiny to large, over a glossy plate. Its lobe's `sigma` is 0.08 by default. */
export function plates(options: { sigma?: number } = {}): FlatScene {
  const { sigma } = knobs(options, { sigma: 0.08 });
  const plate = { from: [0.2, 0], to: [8.6, 0] };
  const lamps = [0.08, 0.3, 0.8, 1.6].map((length, i): FlatShape => {
    const x = 2.4 + 2.34 * i;
    const material: FlatMaterial = { type: 'glow', emission: 0.4 / length };
    return { type: 'segment', from: [x - length / 2, 1.2], to: [x + length / 2, 1.2], material };
  });
  return {
    camera: { position: [-1.5, 4], film: structuredClone(plate) },
    shapes: [{ type: 'segment', ...plate, material: { type: 'glossy', albedo: 0.9, sigma } }, ...lamps],
  };
}

/** The sun through a glass disc, whose `ior` is 1.5 by default, onto a floor. */
export function lens(options: { ior?: number } = {}): FlatScene {
  const { ior } = knobs(options, { ior: 1.5 });
  return {
    camera: { position: [-3, 2.2], target: [0, 0], fovDegrees: 50 },
    shapes: [
      { type: 'disc', center: [0.8, 1.8], radius: 0.8, material: { type: 'glass', ior } },
      { type: 'segment', from: [-3, 0], to: [3, 0], material: { type: 'lambert', albedo: 0.5 } },
    ],
    sun: { direction: [0.6, 1], diameterDegrees: 2, irradiance: 1 },
  };
}

/** A disc, a box and a segment that fit in a circle of radius 2, for `flat.crofton`. */
export function croftonShapes(): FlatGeometry[] {
  return [
    { type: 'disc', center: [-0.8, 0.6], radius: 0.45 },
    { type: 'box', center: [0.6, -0.7], halfSize: [0.6, 0.25] },
    { type: 'segment', from: [0.9, 0.2], to: [0.9, 1.2] },
  ];
}
