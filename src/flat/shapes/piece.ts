import type { Ray, Rectangle } from '../ray.js';

/** A batch of whole lines: the points p with p · (normalX, normalY) = offset. */
export interface Lines {
  count: number;
  normalX: Float64Array;
  normalY: Float64Array;
  offset: Float64Array;
}

/** A part of a shape's outline that rays can be tested against. A polygon has one for each edge. */
export interface Piece {
  /** The index of its shape in the scene. */
  readonly shape: number;
  readonly bounds: Rectangle;
  /** If the ray meets the piece before `ray.t`, ends the ray there. */
  intersect(ray: Ray): void;
  /** Sets the normal at the end of a ray that this piece ended. */
  findNormal(ray: Ray): void;
  /** How far the point is from the piece, on either side. */
  distance(x: number, y: number): number;
}

/** A whole shape. */
export interface Outline {
  pieces: Piece[];
  bounds: Rectangle;
  /** Whether the point is inside. Nothing is inside a segment. */
  holds(x: number, y: number): boolean;
  length(): number;
  /** Counts how often each line crosses the outline, and sums the counts and their squares. */
  tally(lines: Lines): [sum: number, squares: number];
  /** The distance from a point to the farthest part of the outline. */
  reach(x: number, y: number): number;
  /** The outline as chains of x, y pairs, for drawing. A closed chain ends on its first point. */
  chains(): number[][];
}

/** The greatest distance from (x, y) to a point of `chains`. */
export function farthest(chains: number[][], x: number, y: number): number {
  let reach = 0;
  for (const chain of chains) {
    for (let i = 0; i < chain.length; i += 2) reach = Math.max(reach, Math.hypot(chain[i]! - x, chain[i + 1]! - y));
  }
  return reach;
}
