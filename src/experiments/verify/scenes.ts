// Scenes and parts that several checks use. Scenes with the same kinds of shape share a shader.
import { image } from '../../exact/image.js';
import { luminanceAt } from '../../figures/tone.js';
import type { Pixels } from '../../image/types.js';
import { shapeBounds } from '../../scene/bounds.js';
import { scenes } from '../../scene/builtin.js';
import type { Bounds, Camera, Color, Geometry, Material, Medium, Scene, Shape, Vec3 } from '../../scene/types.js';
import * as v from '../../scene/vector.js';
import type { Lab } from './lab.js';

export const matte = (albedo: number): Material => ({ type: 'lambert', albedo });
export const glowing = (emission: Color): Material => ({ type: 'lambert', albedo: 0, emission });
export const cube = (half: number): Bounds => v.boxAt([0, 0, 0], half);

/** A slab across z that is too wide for light to find its rim. */
export const slab = (from: number, to: number): Bounds => ({ min: [-1e5, -1e5, from], max: [1e5, 1e5, to] });
export const TOO_WIDE = 'light paths from all over an endless slab never find the view';

/** A rectangle in the plane of two axes: `half` is 0 along the third. */
export function rectangle(center: Vec3, half: Vec3, material: Material): Shape {
  const [first, second] = [0, 1, 2].filter((axis) => half[axis] !== 0);
  const corner = (a: number, b: number): Vec3 =>
    v.vector((axis) => center[axis]! + half[axis]! * (axis === first ? a : axis === second ? b : 0));
  return { type: 'quad', corners: [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], material };
}

const degrees = (radians: number): number => radians / v.radians(1);
export const planeCamera: Camera = { position: [0, 0, 3], target: [0, 0, 0], fovDegrees: degrees(0.9) };
export const insideCamera: Camera = { position: [0, 0, 0], target: [0.2, -0.1, -1], fovDegrees: degrees(1.2) };
/** Its rays are along the z axis, to within a cosine of 1 − 4e-7. */
export const normalCamera: Camera = { ...planeCamera, fovDegrees: 0.05 };

/** Dust under a unit sky. The speck gives the traversal something to do, and blocks under 1e-8 of the light. */
export function underSky(camera: Camera, medium: Medium): Scene {
  return {
    camera,
    medium,
    sky: 1,
    shapes: [{ type: 'sphere', center: [0, 0, 3.25], radius: 1e-4, material: matte(0) }],
  };
}

/** A light path's connection to a camera in the dust goes as 1 / distance², so its variance is infinite. */
export const CAMERA_IN_DUST = 'light paths to a camera inside the dust have infinite variance';

/** A cube of dust round `insideCamera`; or, for light paths, only the part that lies well in front of it. */
export function dustRoundCamera(lab: Lab, half: number): Bounds {
  return { ...cube(half), max: [half, half, lab.estimator === 'light' ? -0.75 : half] };
}

export const whiteFurnace = (lab: Lab, sigmaT: number, g: number): Scene =>
  underSky(insideCamera, { sigmaT, albedo: 1, g, bounds: dustRoundCamera(lab, 2) });

/** An isotropic half-space under a unit sky, seen along its normal. */
export const halfSpace = (albedo: number): Scene =>
  underSky(normalCamera, { sigmaT: 1, albedo, bounds: slab(-1e5, 0) });

/** A white ball that fills the view, in a box of white dust, under a sky of 1000. */
export function dustFurnace(changes: Partial<Medium> = {}, ballAlbedo = 1): Scene {
  return {
    camera: { position: [0, 0, 4], target: [0, 0, 0], fovDegrees: 17 },
    sky: 1000,
    medium: { meanFreePath: 1.5, albedo: 1, g: 0.6, bounds: cube(1.6), ...changes },
    shapes: [{ type: 'sphere', center: [0, 0, 0], radius: 1, material: matte(ballAlbedo) }],
  };
}

export const PLANE_RADIANCE = [1.5, 1, 0.6];
/** A glowing plane that fills the view, 3 from the camera. */
export const glowingPlane: Scene = {
  camera: planeCamera,
  shapes: [rectangle([0, 0, 0], [8, 8, 0], glowing(PLANE_RADIANCE))],
};

/** A built-in scene. Its meshed ball is made exact where testing each triangle, or a quick run, cannot afford it. */
export function builtIn(lab: Lab, name: 'lampInFog' | 'godRays'): Scene {
  const scene = scenes[name]();
  return lab.traversal === 'bvh' && !lab.bench.quick
    ? scene
    : { ...scene, shapes: scenes[name]({ lambertian: true }).shapes };
}

/** For each pixel, 1 if no part of it can see any of the shapes, going by their boxes. */
export function pixelsClearOf(shapes: Shape[], camera: Camera, size: { width: number; height: number }): Uint8Array {
  const pixelSize = (2 * Math.tan(v.radians(camera.fovDegrees) / 2)) / size.height;
  const boxes = shapes.map((shape) => {
    const box = shapeBounds(shape as Geometry);
    const { center, radius } = v.ballAround(box);
    const farthest = v.length(v.subtract(center, camera.position)) + radius;
    return v.grow(box, Math.SQRT1_2 * pixelSize * farthest);
  });
  const meets = (direction: Vec3, { min, max }: v.Box): boolean => {
    let [enter, leave] = [0, Infinity];
    for (let axis = 0; axis < 3; axis++) {
      const a = (min[axis]! - camera.position[axis]!) / direction[axis]!;
      const b = (max[axis]! - camera.position[axis]!) / direction[axis]!;
      enter = Math.max(enter, Math.min(a, b));
      leave = Math.min(leave, Math.max(a, b));
    }
    return enter <= leave;
  };
  const { mean } = image(
    camera,
    { ...size, jitter: false },
    (direction) => +!boxes.some((box) => meets(direction, box)),
  );
  return Uint8Array.from({ length: mean.length / 3 }, (_, pixel) => mean[3 * pixel]!);
}

export const luminances = ({ mean }: Pixels): number[] =>
  Array.from({ length: mean.length / 3 }, (_, pixel) => luminanceAt(mean, pixel));

/** A 1 cm slit under a high sun, over a 4 cm box of thin dust. The floor is at the given height. */
export function slitBeam(camera: Camera, floorHeight: number): Scene {
  return {
    camera,
    sun: { direction: [0, 1, 0], diameterDegrees: 0.53, irradiance: 1 },
    medium: { meanFreePath: 10, albedo: 1, g: 0.7, bounds: cube(0.02) },
    shapes: [
      ...[-1, 1].map((side) => rectangle([0, 0.021, 0.015 * side], [0.025, 0, 0.01], matte(0))),
      rectangle([0, floorHeight, 0], [0.02, 0, 0.02], matte(1)),
    ],
  };
}

/** Looks down through the slit at a floor in the middle of the dust, where all of the sun shines. */
export const sunlitFloor = slitBeam({ position: [0, 1, 0], target: [0, 0, 0], up: [0, 0, 1], fovDegrees: 0.5 }, 0);
