import { glows } from '../check.js';
import { add, cross, dot, normalize, times, subtract } from '../vector.js';
import type { Camera, Scene, Vec3 } from '../types.js';
import { boundsOf, type Model, type Part } from './model.js';

const fovDegrees = 35;

/** Directions from a model to a camera, best first: three-quarters, each side, and then from above and below. */
const viewpoints = [
  [0.5, 0.35, 1],
  [0, 0, 1],
  [0, 0, -1],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0.2],
  [0, -1, 0.2],
];

/**
 * Makes a scene of a model. One with no camera is framed, from a side that shows its lamp if it has one: a room is
 * seen through its open wall. One with no light that could reach the picture gets a sky and a sun.
 */
export function stage(model: Model): Scene {
  const { parts, lamps = [], sun } = model;
  const box = boundsOf(parts);
  const views = viewpoints.map((direction) => frame(box, normalize(direction)));
  const sources = [
    ...parts.filter((part) => glows(part.material)).flatMap(somePoints),
    ...lamps.flatMap((lamp) => ('center' in lamp ? [lamp.center] : [])),
  ].slice(0, 8);
  const seen = model.camera ?? views.find((view) => sources.some((point) => !blocked(parts, view.position, point)));
  const camera = seen ?? views[0]!;
  const shapes = [...parts.map((part) => ({ type: 'mesh' as const, ...part })), ...lamps];
  if (sun) return { camera, shapes, sun };
  if (seen && sources.length > 0) return { camera, shapes };

  const back = normalize(subtract(camera.position, camera.target));
  const right = normalize(cross(camera.up ?? [0, 1, 0], back));
  const overLeftShoulder = add(add(back, cross(back, right)), times(right, -0.8));
  return {
    camera,
    shapes,
    sky: 0.3,
    sun: { direction: normalize(overLeftShoulder), diameterDegrees: 5, irradiance: 3 },
  };
}

/** A camera that fits a box into a square picture, with a margin. `back` points from the box to the camera. */
function frame({ min, max }: { min: Vec3; max: Vec3 }, back: Vec3): Camera {
  const target = times(add(min, max), 0.5);
  const right = normalize(cross([0, 1, 0], back));
  const up = cross(back, right);
  const slope = 0.95 * Math.tan((fovDegrees * Math.PI) / 360);
  const distances = Array.from({ length: 8 }, (_, bits) => {
    const corner = subtract(
      [0, 1, 2].map((axis) => ((bits >> axis) & 1 ? max : min)[axis]!),
      target,
    );
    return dot(corner, back) + Math.max(Math.abs(dot(corner, right)), Math.abs(dot(corner, up))) / slope;
  });
  return { position: add(target, times(back, Math.max(...distances))), target, fovDegrees };
}

/** The middles of a part's first and middle triangles. */
function somePoints({ positions, indices }: Part): Vec3[] {
  return [0, 3 * Math.floor(indices.length / 6)].map((first) =>
    [0, 1, 2].map((axis) => [0, 1, 2].reduce((sum, k) => sum + positions[3 * indices[first + k]! + axis]! / 3, 0)),
  );
}

/** True if a triangle that neither glows nor is glass lies between two points. */
function blocked(parts: Part[], from: Vec3, to: Vec3): boolean {
  const along = subtract(to, from);
  const across = cross(along, Math.abs(along[0]) > Math.abs(along[1]) ? [0, 1, 0] : [1, 0, 0]);
  const axes = [across, cross(along, across), times(along, 1 / dot(along, along))];
  return parts.some(({ positions: p, indices, material }) => {
    if (glows(material) || material.type === 'glass') return false;
    // In these coordinates the segment is the third axis, from 0 to 1.
    const [x, y, z] = axes.map((axis) => {
      const [a, b, c, offset] = [axis[0]!, axis[1]!, axis[2]!, dot(axis, from)];
      const result = new Float64Array(p.length / 3);
      for (let i = 0; i < result.length; i++)
        result[i] = a * p[3 * i]! + b * p[3 * i + 1]! + c * p[3 * i + 2]! - offset;
      return result;
    }) as [Float64Array, Float64Array, Float64Array];
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [indices[i]!, indices[i + 1]!, indices[i + 2]!];
      const u = x[b]! * y[c]! - y[b]! * x[c]!;
      const v = x[c]! * y[a]! - y[c]! * x[a]!;
      const w = x[a]! * y[b]! - y[a]! * x[b]!;
      if (Math.min(u, v, w) < 0 && Math.max(u, v, w) > 0) continue;
      const depth = (u * z[a]! + v * z[b]! + w * z[c]!) / (u + v + w);
      if (depth > 0 && depth < 1 - 1e-6) return true;
    }
    return false;
  });
}
