import { shapeBounds } from '../bounds.js';
import type { Camera, Material, Shape, Sun } from '../types.js';
import { type Box, union } from '../vector.js';

/** Triangles that share a material. Every vertex is used, and normals have unit length. */
export interface Part {
  positions: Float64Array;
  indices: Uint32Array;
  normals?: Float32Array;
  material: Material;
}

/** What a mesh file holds. */
export interface Model {
  parts: Part[];
  camera?: Camera;
  sun?: Sun;
  /** Small glowing shapes that stand for the file's point and spot lights. */
  lamps?: Shape[];
}

/** Takes what a reader could not honour. The same words are kept once. */
export interface Notes {
  /** About geometry. */
  shape(text: string): void;
  /** About materials, which do not matter to a scene that brings its own. */
  material(text: string): void;
  /** About cameras and lights, which matter only when the file is the whole scene. */
  stage(text: string): void;
}

/** The material of a surface whose file gives none. */
export const plain: Material = { type: 'lambert', albedo: 0.7 };

export function boundsOf(parts: Part[]): Box {
  return union(parts.map((part) => shapeBounds({ type: 'mesh', ...part })));
}
