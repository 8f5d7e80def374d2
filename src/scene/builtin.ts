// The built-in scenes. Each call returns fresh data that the caller may change.
import godRaysFile from '../../data/references/god-rays.scene.json';
import lampInFogFile from '../../data/references/lamp-in-fog.scene.json';
import { check, fields } from '../support/input.js';
import * as z from 'zod';
import { limits } from './limits.js';
import { ballMesh, knotMesh } from './meshes.js';
import type { Material, Scene, Shape, Vec3 } from './types.js';
import * as v from './vector.js';

const lambertianOption = fields({ lambertian: z.boolean().optional() });
const matte = (albedo: number | Vec3): Material => ({ type: 'lambert', albedo });
const lamp = (emission: number | Vec3): Material => ({ type: 'lambert', albedo: 0, emission });

/** The rectangle from `center` by plus and minus each half-edge. Its front is along their cross product. */
function panel(center: Vec3, first: Vec3, second: Vec3, material: string | Material): Shape {
  const corner = (a: number, b: number): Vec3 => v.add(center, v.add(v.times(first, a), v.times(second, b)));
  return { type: 'quad', corners: [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], material };
}

/** A reference scene; or, unless it is to stay Lambertian, the same with glossy materials and a meshed ball. */
function fromReference(file: unknown, options: unknown, ballRoughness: number): Scene {
  const scene = structuredClone(file) as Scene;
  if (check(lambertianOption, options, 'options').lambertian) return scene;
  for (const [name, material] of Object.entries(scene.materials!)) {
    const { albedo: color, emission } = material as Extract<Material, { type: 'lambert' }>;
    const roughness = emission ? 0.5 : name === 'ball' ? ballRoughness : 1;
    scene.materials![name] = { type: 'pbrUncoupled', color, roughness, ...(emission !== undefined && { emission }) };
  }
  scene.shapes = scene.shapes.map((shape) =>
    shape.type === 'sphere'
      ? { type: 'mesh', ...ballMesh(shape.center, shape.radius, 40, 20), material: shape.material }
      : shape,
  );
  return scene;
}

/** A small lamp over a ball, in a box of fog. `lambertian` gives the all-matte one that pbrt-v3's reference shows. */
function lampInFog(options: { lambertian?: boolean } = {}): Scene {
  return fromReference(lampInFogFile, options, 0.35);
}

/** A strip lamp that shines through slats into fog. `lambertian` gives the one that pbrt-v3's reference shows. */
function godRays(options: { lambertian?: boolean } = {}): Scene {
  return fromReference(godRaysFile, options, 0.3);
}

/** A Cornell box with a glass ball and a matte one. */
function cornellBox(): Scene {
  const [x, y, z] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ] as [Vec3, Vec3, Vec3];
  return {
    camera: { position: [0, 1, 3.7], target: [0, 1, 0], fovDegrees: 40 },
    materials: {
      white: matte([0.73, 0.71, 0.68]),
      red: matte([0.63, 0.065, 0.05]),
      green: matte([0.14, 0.45, 0.09]),
      glass: { type: 'glass', ior: 1.5 },
      lamp: { ...lamp([34, 26, 14]), oneSided: true },
    },
    shapes: [
      panel([0, 0, 0], z, x, 'white'),
      panel([0, 2, 0], x, z, 'white'),
      panel([0, 1, -1], x, y, 'white'),
      panel([-1, 1, 0], y, z, 'red'),
      panel([1, 1, 0], z, y, 'green'),
      panel([0, 1.98, 0], [0.18, 0, 0], [0, 0, 0.18], 'lamp'),
      { type: 'sphere', center: [-0.45, 0.36, -0.35], radius: 0.36, material: 'white' },
      { type: 'sphere', center: [0.42, 0.45, 0.25], radius: 0.36, material: 'glass' },
    ],
  };
}

/** Veach's test of MIS: four plates, from sharp at the back to rough, mirror four lamps of one power and four sizes. */
function plates(): Scene {
  const [eye, row] = [
    [0, 2, 15],
    [0, 0, 0],
  ] as [Vec3, Vec3];
  const plate = (roughness: number, i: number): Shape => {
    const center = [0, -2.3 - 0.62 * i + 0.055 * i * i, 0.2 + 1.05 * i];
    const normal = v.normalize(v.add(v.normalize(v.subtract(eye, center)), v.normalize(v.subtract(row, center))));
    return panel(center, [4, 0, 0], v.times(v.cross(normal, [1, 0, 0]), 0.5), {
      type: 'pbr',
      color: 1,
      metallic: 1,
      roughness,
    });
  };
  const colors = [
    [1, 0.3, 0.3],
    [1, 0.9, 0.3],
    [0.3, 1, 0.4],
    [0.35, 0.55, 1],
  ];
  const ball = (radius: number, i: number): Shape => ({
    ...{ type: 'sphere', center: [-3.75 + 2.5 * i, 0, 0], radius },
    material: lamp(v.times(colors[i]!, 0.8 / radius ** 2)),
  });
  return {
    camera: { position: eye, target: [0, -2, 2.5], fovDegrees: 28 },
    shapes: [
      ...[0.06, 0.12, 0.2, 0.32].map(plate),
      ...[0.033, 0.1, 0.3, 0.9].map(ball),
      panel([0, -4.2, 4], [0, 0, 6], [10, 0, 0], matte(0.4)),
      panel([0, 1.8, -2], [10, 0, 0], [0, 6, 0], matte(0.4)),
    ],
  };
}

/** The lamp in a fog nine times as dense, of albedo 0.99, where light scatters dozens of times. */
function denseFog(): Scene {
  const scene = lampInFog({ lambertian: true });
  return {
    ...scene,
    medium: { ...scene.medium!, sigmaT: 2, albedo: 0.99, bounds: { min: [-3, 0, -2.5], max: [3, 4, 2] } },
  };
}

/** Small coloured lamps that hang over a wide floor with a few balls. Their total power does not depend on their count. */
function manyLamps(options: { count?: number } = {}): Scene {
  const { count = 1000 } = check(fields({ count: z.int().min(1).max(limits.lamps).optional() }), options, 'options');
  const lamps = Array.from({ length: count }, (_, i): Shape => {
    // An additive recurrence spreads any number of points evenly.
    const [a, b, c] = [0.8191725134, 0.6710436067, 0.5497004779].map((step) => (0.5 + i * step) % 1);
    const color = v.vector((channel) => 1 + 0.8 * Math.cos(2 * Math.PI * (i * 0.618034 + channel / 3)));
    const center = [20 * a! - 10, 2.6 + 1.5 * c!, 20 * b! - 12];
    return { type: 'sphere', center, radius: 0.03, material: lamp(v.times(color, 1e5 / count)) };
  });
  const ball = (i: number): Shape => ({
    type: 'sphere',
    center: [2.2 * i, 0.8, -Math.abs(i)],
    radius: 0.8,
    material: matte(0.7),
  });
  return {
    camera: { position: [0, 2.4, 9], target: [0, -0.6, 0], fovDegrees: 36 },
    shapes: [panel([0, 0, -2], [0, 0, 12], [12, 0, 0], matte(0.5)), ...[-2, -1, 0, 1, 2].map(ball), ...lamps],
  };
}

/** The lamp in fog with a smooth-shaded knot, of about a million triangles by default, in place of its ball. */
function meshInFog(options: { triangles?: number } = {}): Scene {
  const schema = fields({ triangles: z.int().min(200).max(limits.triangles).optional() });
  const { triangles = 1_000_000 } = check(schema, options, 'options');
  const scene = lampInFog({ lambertian: true });
  const knot: Shape = { type: 'mesh', ...knotMesh([-1.1, 1.15, 0.9], 0.33, triangles), material: 'ball' };
  return { ...scene, shapes: scene.shapes.map((shape) => (shape.type === 'sphere' ? knot : shape)) };
}

/** The Cornell box, lit only by a small glowing ring that is known by its distance field. */
function glowingRing(): Scene {
  const scene = cornellBox();
  const ring = { type: 'torus', majorRadius: 0.07, minorRadius: 0.02 } as const;
  const sdf = { type: 'transform', of: ring, rotateDegrees: [60, 0, 25], translate: [-0.2, 1.35, 0.1] } as const;
  return {
    ...scene,
    shapes: scene.shapes.map((shape) =>
      shape.material === 'lamp' ? { type: 'sdf', sdf, material: lamp([90, 70, 42]) } : shape,
    ),
  };
}

/** A sunbeam that comes through a window into a dusty room. */
function sunbeam(): Scene {
  const wall = matte(0.35);
  const strip = (y: number, z: number, halfY: number, halfZ: number): Shape =>
    panel([4, y, z], [0, halfY, 0], [0, 0, halfZ], wall);
  return {
    camera: { position: [-1.2, 1.5, 3.8], target: [0.9, 1.2, 0], fovDegrees: 58 },
    sun: { direction: [0.8, 0.5, -0.12], diameterDegrees: 0.53, irradiance: [60, 52, 40] },
    medium: { meanFreePath: 12, albedo: 0.9, g: 0.6, bounds: { min: [-4, 0, -3], max: [4, 3.2, 4] } },
    shapes: [
      ...[0, 3.2].map((y) => panel([0, y, 0.5], [0, 0, 3.5], [4, 0, 0], y ? wall : matte(0.6))),
      ...[-3, 4].map((z) => panel([0, 1.6, z], [4, 0, 0], [0, 1.6, 0], wall)),
      panel([-4, 1.6, 0.5], [0, 1.6, 0], [0, 0, 3.5], wall),
      ...[
        strip(0.85, 0.5, 0.85, 3.5),
        strip(2.95, 0.5, 0.25, 3.5),
        strip(2.2, -2.4, 0.5, 0.6),
        strip(2.2, 1.7, 0.5, 2.3),
      ],
      { type: 'sphere', center: [-0.9, 0.5, -1], radius: 0.5, material: matte([0.7, 0.3, 0.2]) },
    ],
  };
}

export const scenes = { lampInFog, godRays, cornellBox, plates, denseFog, manyLamps, meshInFog, glowingRing, sunbeam };
