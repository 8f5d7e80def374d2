import { InputError } from '../../support/input.js';
import { limits } from '../limits.js';
import type { Material } from '../types.js';
import { Growing } from './growing.js';
import type { Part } from './model.js';

export function checkTriangleCount(count: number): void {
  if (count > limits.triangles)
    throw new InputError(`it has more than ${limits.triangles} triangles, which is the limit`);
}

/** Triangles whose corners pick their positions and normals from separate lists. */
export interface Soup {
  positions: ArrayLike<number>;
  /** Three places in `positions` for each triangle. */
  corners: ArrayLike<number>;
  normals?: ArrayLike<number>;
  /** Places in `normals`. Default: `corners`. */
  normalCorners?: ArrayLike<number>;
}

/**
 * Makes a part with one vertex for each pair of position and normal in use, and with no triangle that lacks area. A
 * normal with no direction is replaced by that of a triangle round it. Returns no part if no triangle is left.
 */
export function makePart(soup: Soup, material: Material): Part[] {
  const { positions: p, corners, normals, normalCorners = corners } = soup;
  let [low, high] = [Infinity, 0];
  for (let i = 0; i < corners.length; i++) {
    const corner = corners[i]!;
    if (!(corner >= 0 && 3 * corner + 2 < p.length)) {
      throw new InputError(`a face uses vertex ${corner}, but there are only ${Math.floor(p.length / 3)}`);
    }
    low = Math.min(low, corner);
    high = Math.max(high, corner);
  }
  // The vertices made from one position form a chain, so that no hash table is needed. Links count from 1.
  const chainStart = new Int32Array(Math.max(0, high - low + 1));
  /** For each vertex: its position, its normal, the next link, and a triangle that uses it. */
  const made = new Growing(Int32Array);
  const indices = new Uint32Array(corners.length);
  const face = new Float64Array(3);
  const findFaceNormal = (first: number): number => {
    const [a, b, c] = [3 * corners[first]!, 3 * corners[first + 1]!, 3 * corners[first + 2]!];
    const [ux, uy, uz] = [p[b]! - p[a]!, p[b + 1]! - p[a + 1]!, p[b + 2]! - p[a + 2]!];
    const [vx, vy, vz] = [p[c]! - p[a]!, p[c + 1]! - p[a + 1]!, p[c + 2]! - p[a + 2]!];
    face[0] = uy * vz - uz * vy;
    face[1] = uz * vx - ux * vz;
    face[2] = ux * vy - uy * vx;
    return Math.sqrt(face[0] ** 2 + face[1] ** 2 + face[2] ** 2);
  };

  let used = 0;
  for (let first = 0; first + 2 < corners.length; first += 3) {
    const area = findFaceNormal(first);
    if (!Number.isFinite(area)) throw new InputError('a face has a corner that is NaN or infinite');
    if (area === 0) continue;
    for (let i = first; i < first + 3; i++) {
      const position = corners[i]!;
      const normal = normals ? normalCorners[i]! : 0;
      let link = chainStart[position - low]!;
      // The tip of a cone may have a normal for each triangle. A repeated vertex is better than a long search.
      for (let tries = 0; link > 0 && made.data[4 * link - 3] !== normal; tries++) {
        link = tries < 32 ? made.data[4 * link - 2]! : 0;
      }
      if (link === 0) {
        made.push(position);
        made.push(normal);
        made.push(chainStart[position - low]!);
        made.push(first);
        link = chainStart[position - low] = made.length / 4;
      }
      indices[used++] = link - 1;
    }
  }
  if (used === 0) return [];

  const count = made.length / 4;
  const part: Part = {
    positions: new Float64Array(3 * count),
    indices: used < indices.length ? indices.slice(0, used) : indices,
    material,
  };
  for (let i = 0; i < count; i++) {
    for (let axis = 0; axis < 3; axis++) part.positions[3 * i + axis] = p[3 * made.data[4 * i]! + axis]!;
  }
  if (!normals) return [part];
  part.normals = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    const from = 3 * made.data[4 * i + 1]!;
    const length = Math.sqrt(normals[from]! ** 2 + normals[from + 1]! ** 2 + normals[from + 2]! ** 2);
    const area = length > 0 && length < Infinity ? 0 : findFaceNormal(made.data[4 * i + 3]!);
    for (let axis = 0; axis < 3; axis++) {
      part.normals[3 * i + axis] = area > 0 ? face[axis]! / area : normals[from + axis]! / length;
    }
  }
  return [part];
}
