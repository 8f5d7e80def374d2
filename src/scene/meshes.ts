// Smooth-shaded meshes for the built-in scenes.
import type { MeshData, Vec3 } from './types.js';
import * as v from './vector.js';

/** A ball with `slices` round its axis and `stacks` from pole to pole. */
export function ballMesh(center: Vec3, radius: number, slices: number, stacks: number): MeshData {
  const [positions, normals, indices] = [[], [], []] as [number[], number[], number[]];
  for (let stack = 0; stack <= stacks; stack++) {
    const ring = stack % stacks === 0 ? 0 : Math.sin((Math.PI * stack) / stacks);
    for (let slice = 0; slice < slices; slice++) {
      const angle = (2 * Math.PI * slice) / slices;
      // Adding 0 turns −0 into 0, as JSON would.
      const normal = [ring * Math.cos(angle) + 0, Math.cos((Math.PI * stack) / stacks), ring * Math.sin(angle) + 0];
      normals.push(...normal);
      positions.push(...v.add(center, v.times(normal, radius)));
      const [here, next] = [stack * slices + slice, stack * slices + ((slice + 1) % slices)];
      if (stack > 0 && stack < stacks) indices.push(here, next, here + slices);
      if (stack < stacks - 1) indices.push(next, next + slices, here + slices);
    }
  }
  return { positions, indices, normals };
}

/** A tube round a trefoil knot, about 7 `size` wide, with at most `triangles`. */
export function knotMesh(center: Vec3, size: number, triangles: number): MeshData {
  const sides = Math.round(Math.sqrt(triangles / 20));
  const rings = Math.floor(triangles / (2 * sides));
  const curve = (t: number): v.Vector => [
    Math.sin(t) + 2 * Math.sin(2 * t),
    Math.cos(t) - 2 * Math.cos(2 * t),
    -Math.sin(3 * t),
  ];
  const positions = new Array<number>(3 * sides * rings).fill(0.5);
  const normals = positions.slice();
  const indices = new Array<number>(6 * sides * rings).fill(0);
  for (let ring = 0; ring < rings; ring++) {
    const t = (2 * Math.PI * ring) / rings;
    const along = v.normalize(v.subtract(curve(t + 1e-4), curve(t - 1e-4)));
    const out = v.normalize(v.cross(along, [0, 0, 1]));
    const [up, middle] = [v.cross(along, out), curve(t)];
    for (let side = 0; side < sides; side++) {
      const [here, angle] = [ring * sides + side, (2 * Math.PI * side) / sides];
      for (let axis = 0; axis < 3; axis++) {
        normals[3 * here + axis] = Math.cos(angle) * out[axis]! + Math.sin(angle) * up[axis]!;
        positions[3 * here + axis] = center[axis]! + size * (middle[axis]! + 0.45 * normals[3 * here + axis]!);
      }
      const beside = ring * sides + ((side + 1) % sides);
      const [ahead, across] = [here, beside].map((vertex) => (vertex + sides) % (sides * rings));
      [here, beside, ahead!, beside, across!, ahead!].forEach((vertex, k) => (indices[6 * here + k] = vertex));
    }
  }
  return { positions, indices, normals };
}
