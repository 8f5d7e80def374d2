// Checks a scene before any work is done on it.
import { isDeepStrictEqual } from 'node:util';
import { check, InputError, suggest } from '../support/input.js';
import { limits } from './limits.js';
import { sceneSchema } from './schema.js';
import type { Geometry, Material, MeshData, Numbers, Scene, Shape, Substance } from './types.js';
import { cross, length, luminance, normalize, subtract } from './vector.js';

/** The material of a shape, looked up if it is a name. */
export function materialOf(scene: Scene, shape: Shape): Material {
  return typeof shape.material === 'string' ? scene.materials![shape.material]! : shape.material!;
}

export const glows = (material: Material): boolean => luminance(material.emission ?? 0) > 0;

/** Extinction per unit length, however it was given. */
export function extinction(substance: Substance | undefined): number {
  return substance ? (substance.sigmaT ?? 1 / substance.meanFreePath!) : 0;
}

/**
 * Returns a copy of the scene that later changes to the original cannot reach, with meshes in typed arrays.
 * Throws an `InputError` that names the wrong field.
 */
export function checkScene(given: unknown): Scene {
  checkFieldSizes(given);
  const scene = check(sceneSchema, given, 'scene');
  checkCamera(scene);
  const meshes = scene.shapes.flatMap((shape) => ('indices' in shape && shape.indices ? [shape.indices.length] : []));
  const triangles = meshes.reduce((sum, corners) => sum + corners / 3, 0);
  if (triangles > limits.triangles) {
    throw new InputError(`scene.shapes: ${triangles} triangles are past the limit of ${limits.triangles}`);
  }
  scene.shapes = scene.shapes.map((shape, i) => checkShape(scene, shape, `scene.shapes[${i}]`));
  const outside = luminance(scene.sky ?? 0) + luminance(scene.sun?.irradiance ?? 0);
  if (outside > 0 && extinction(scene.medium) > 0 && !scene.medium!.bounds) {
    throw new InputError('scene.medium: a medium without bounds puts out the sky and the sun. Give it bounds.');
  }
  return scene;
}

/** Runs before the schema, whose recursion a field that is too deep, or holds itself, would overflow. */
function checkFieldSizes(given: unknown): void {
  const shapes = (given as Scene | undefined)?.shapes;
  let nodes = 0;
  const visit = (node: unknown, depth: number, field: string): void => {
    if (typeof node !== 'object' || node === null) return;
    if (depth > limits.sdfDepth) throw new InputError(`${field}: nested past the limit of ${limits.sdfDepth} levels`);
    if (++nodes > limits.sdfNodes) {
      throw new InputError(`${field}: the scene's distance fields are past the limit of ${limits.sdfNodes} nodes`);
    }
    for (const child of [(node as { of?: unknown }).of].flat()) visit(child, depth + 1, field);
  };
  if (Array.isArray(shapes)) {
    shapes.forEach((shape, i) => visit((shape as { sdf?: unknown } | null)?.sdf, 1, `scene.shapes[${i}].sdf`));
  }
}

function checkCamera({ camera }: Scene): void {
  const forward = subtract(camera.target, camera.position);
  if (length(forward) === 0) throw new InputError('scene.camera.target: must differ from the position');
  if (length(cross(normalize(forward), normalize(camera.up ?? [0, 1, 0]))) < 1e-9) {
    throw new InputError('scene.camera.up: the camera looks along its up vector. Give another, such as [0, 0, -1].');
  }
}

function checkShape(scene: Scene, shape: Shape, field: string): Shape {
  const names = Object.keys(scene.materials ?? {});
  if (typeof shape.material === 'string' && !names.includes(shape.material)) {
    throw new InputError(`${field}.material: "${shape.material}" is not known. ${suggest(shape.material, names)}`);
  }
  if ('file' in shape && shape.file !== undefined) {
    if (['positions', 'indices', 'normals'].some((key) => key in shape)) {
      throw new InputError(`${field}: give either a file, or positions and indices`);
    }
    return shape;
  }
  if (!shape.material) throw new InputError(`${field}.material: missing; expected a name or a material`);
  const geometry = shape as Geometry;
  const checked = geometry.type === 'mesh' ? { ...geometry, ...checkMesh(geometry, field) } : geometry;
  if (glows(materialOf(scene, shape)) && !hasArea(checked)) {
    throw new InputError(`${field}: this lamp has zero area, so it would give no light`);
  }
  return checked as Shape;
}

function checkMesh({ positions, indices, normals }: MeshData, field: string): MeshData {
  const triples = (values: ArrayLike<number> | undefined, key: string): void => {
    if (!values) throw new InputError(`${field}.${key}: missing; a mesh needs positions and indices, or a file`);
    if (values.length % 3) throw new InputError(`${field}.${key}: needs a multiple of 3 numbers, got ${values.length}`);
  };
  triples(positions, 'positions');
  triples(indices, 'indices');
  if (normals && normals.length !== positions.length) {
    throw new InputError(
      `${field}.normals: needs ${positions.length} numbers, as positions has; got ${normals.length}`,
    );
  }
  const vertices = positions.length / 3;
  const whole = (): Uint32Array => {
    for (let i = 0; i < indices.length; i++) {
      const index = indices[i]!;
      if (index >>> 0 !== index || index >= vertices) {
        throw new InputError(`${field}.indices[${i}]: must be a whole number from 0 to ${vertices - 1}, got ${index}`);
      }
    }
    return new Uint32Array(indices);
  };
  const reals = (values: Numbers, key: string): Numbers =>
    remembered(values, key, () => {
      for (let i = 0; i < values.length; i++) {
        if (!Number.isFinite(values[i]))
          throw new InputError(`${field}.${key}[${i}]: expected a finite number, got ${values[i]}`);
      }
      return values instanceof Float32Array ? values.slice() : new Float64Array(values);
    });
  return {
    positions: reals(positions, 'positions'),
    indices: remembered(indices, `indices of ${vertices}`, whole),
    ...(normals && { normals: reals(normals, 'normals') }),
  };
}

/** The last checked copy of each array. Comparing with it is several times faster than checking and copying again. */
const copies = new WeakMap<object, { role: string; copy: ArrayLike<number> }>();

function remembered<Copy extends ArrayLike<number>>(
  values: ArrayLike<number>,
  role: string,
  checkedCopy: () => Copy,
): Copy {
  const last = copies.get(values);
  if (last?.role === role && isSame(values, last.copy)) return last.copy as Copy;
  const copy = checkedCopy();
  copies.set(values, { role, copy });
  return copy;
}

function isSame(values: ArrayLike<number>, copy: ArrayLike<number>): boolean {
  if (!Array.isArray(values)) return isDeepStrictEqual(values, copy);
  let i = 0;
  while (i < values.length && values[i] === copy[i]) i++;
  return i === values.length && i === copy.length;
}

function hasArea(shape: Geometry): boolean {
  if (shape.type === 'quad') {
    return hasArea({ type: 'mesh', positions: shape.corners.flat(), indices: [0, 1, 2, 0, 2, 3] });
  }
  if (shape.type !== 'mesh') return true;
  const corner = (i: number): number[] => [0, 1, 2].map((axis) => shape.positions[3 * shape.indices[i]! + axis]!);
  for (let i = 0; i < shape.indices.length; i += 3) {
    if (length(cross(subtract(corner(i + 1), corner(i)), subtract(corner(i + 2), corner(i)))) > 0) return true;
  }
  return false;
}
