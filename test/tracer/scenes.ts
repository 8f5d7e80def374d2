// Small scenes that each lean on one part of the tracer.
import { scenes } from 'freeflight';
import { ballMesh } from '../../src/scene/meshes.js';

export const matte = (albedo) => ({ type: 'lambert', albedo });
export const glow = (emission, more = {}) => ({ type: 'lambert', albedo: 0, emission, ...more });
export const glass = (ior = 1.5, interior?) => ({ type: 'glass', ior, ...(interior && { interior }) });
export const ball = (center, radius, material) => ({ type: 'sphere', center, radius, material });
export const field = (sdf, material) => ({ type: 'sdf', sdf, material });

/** A level square. */
export const level = ([x, y, z], half, material) => ({
  type: 'quad',
  corners: [
    [-1, -1],
    [-1, 1],
    [1, 1],
    [1, -1],
  ].map(([a, b]) => [x + a * half, y, z + b * half]),
  material,
});

export const fog = { sigmaT: 0.3, albedo: [0.9, 0.8, 0.7], g: 0.5, bounds: { min: [-3, 0, -3], max: [3, 3, 3] } };
const lamp = level([0.3, 2.6, 0], 0.5, glow([12, 10, 8]));

/** A floor and a back wall with these shapes. The camera looks down, so that lamps above y = 2.5 are out of view. */
export const stage = (shapes, more = {}) => ({
  camera: { position: [0, 1.6, 5], target: [0, 0.5, 0], fovDegrees: 36 },
  shapes: [
    level([0, 0, 0], 3, matte(0.6)),
    {
      type: 'quad',
      corners: [
        [-3, 0, -2],
        [3, 0, -2],
        [3, 3, -2],
        [-3, 3, -2],
      ],
      material: matte([0.3, 0.4, 0.5]),
    },
    ...shapes,
  ],
  ...more,
});

const coarse = (material) => ({ type: 'mesh', ...ballMesh([0, 0.8, 0], 0.8, 6, 4), material });
const pbr = (roughness, metallic) => ({ type: 'pbr', color: [0.9, 0.6, 0.3], roughness, metallic });
const sun = { direction: [0.5, 1, 0.4], diameterDegrees: 25, irradiance: 2 };

/** For each, `path` is the oracle. */
export const lampScenes = {
  'a coarse smooth-shaded mesh': stage([lamp, coarse(matte(0.8))], { medium: fog }),
  pbr: stage([lamp, ball([-0.8, 0.6, 0], 0.6, pbr(0.3, 0)), ball([0.8, 0.6, 0], 0.6, pbr(0.35, 1))], { medium: fog }),
  'glass and a mirror': stage(
    [lamp, ball([0.6, 0.8, 0], 0.6, glass()), ball([-1, 0.5, 0], 0.5, { type: 'mirror', color: 0.9 })],
    { medium: fog },
  ),
  'coarse smooth-shaded glass': stage([lamp, coarse(glass())]),
  'a lamp inside glass': stage([ball([0, 1, 0], 0.4, glow(4)), ball([0, 1, 0], 0.6, glass())], { medium: fog }),
  'milky glass round a bubble': stage([
    lamp,
    ball([0, 0.9, 0], 0.8, glass(1.4, { sigmaT: 2, albedo: 0.9, g: 0.3 })),
    ball([0, 0.9, 0], 0.3, glass(1)),
  ]),
  'the sun and the sky': stage([ball([0, 0.7, 0], 0.6, glass())], { medium: fog, sun, sky: [0.1, 0.15, 0.2] }),
  'the camera inside endless fog': stage([lamp], { medium: { sigmaT: 0.3, albedo: 0.7, g: -0.3 } }),
  'lamps of every kind': stage(
    [
      ball([-1.5, 2.8, 0], 0.25, glow([20, 5, 5])),
      {
        type: 'disc',
        center: [1.5, 2.7, 0],
        normal: [-0.3, -1, 0],
        radius: 0.4,
        material: glow([5, 20, 5], { oneSided: true }),
      },
      {
        type: 'quad',
        corners: [
          [-0.4, 2.6, 1],
          [0.5, 2.7, 1],
          [0.3, 2.9, 0],
          [-0.3, 2.6, 0],
        ],
        material: glow([5, 5, 15]),
      },
      ball([0, 0.5, 0], 0.5, matte(0.7)),
    ],
    { medium: fog },
  ),
};

const tube = { type: 'twist', rateDegrees: 200, of: { type: 'box', center: [0, 1, 0], halfSize: [0.35, 0.7, 0.1] } };
const ring = {
  type: 'transform',
  rotateDegrees: [70, 0, 0],
  translate: [0, 1, 0],
  of: { type: 'torus', majorRadius: 0.7, minorRadius: 0.12 },
};
const blob = (center, radius, emission) => field({ type: 'sphere', center, radius }, glow(emission));
const screen = {
  type: 'quad',
  corners: [
    [-1, 0, 0],
    [1, 0, 0],
    [1, 1.4, 0],
    [-1, 1.4, 0],
  ],
  material: matte(0.5),
};

/** For each, `naive` is the oracle. */
export const glowScenes = {
  'a twisted tube': stage([field(tube, glow(2))]),
  'a torus with fog and glass in its hole': stage([field(ring, glow(3)), ball([0, 1, 0], 0.4, glass())], {
    medium: fog,
  }),
  'a glow behind a wall': stage([screen, blob([0, 0.6, -1], 0.3, 10)]),
  'two overlapping glows': stage([blob([-0.2, 1, 0], 0.4, [4, 1, 1]), blob([0.2, 1, 0], 0.35, [1, 1, 8])], {
    medium: fog,
  }),
  '200 small glows': stage(
    Array.from({ length: 200 }, (_, i) =>
      blob([((i * 0.618) % 1) * 5 - 2.5, 2.6 + ((i * 0.37) % 0.3), i / 50 - 1.9], 0.06, 10),
    ),
  ),
};

export const reference = (name) => scenes[name]({ lambertian: true });
