import { type Ray, Rectangle } from '../ray.js';
import type { Piece } from './piece.js';

/** Up to this many pieces are quicker to test one by one. */
const SMALL = 8;

/** A tree of rectangles over pieces, so that a ray tests only those near it. */
export class Cluster {
  readonly bounds: Rectangle;
  private readonly pieces: Piece[] = [];
  private readonly halves: Cluster[] = [];

  constructor(pieces: Piece[]) {
    const bounds = Rectangle.around(pieces.map((piece) => piece.bounds));
    this.bounds = bounds.grown(pieces.length > 0 ? 1e-9 * bounds.size : 0);
    if (pieces.length <= SMALL) {
      this.pieces = pieces;
      return;
    }
    const middle = ({ bounds: { left, right, bottom, top } }: Piece): number =>
      bounds.width > bounds.height ? left + right : bottom + top;
    const sorted = pieces.toSorted((a, b) => middle(a) - middle(b));
    this.halves = [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)].map(
      (half) => new Cluster(half),
    );
  }

  /** Ends the ray at the nearest piece before `ray.t`, or at any such piece if `anyWillDo`. */
  intersect(ray: Ray, anyWillDo = false): void {
    const { pieces, halves } = this;
    for (let i = 0; i < pieces.length; i++) {
      pieces[i]!.intersect(ray);
      if (anyWillDo && ray.piece) return;
    }
    if (halves.length === 0) return;
    // The nearer half goes first: a hit there may rule the other out.
    const first = (this.bounds.width > this.bounds.height ? ray.dx : ray.dy) > 0 ? 0 : 1;
    if (halves[first]!.bounds.clip(ray)) halves[first]!.intersect(ray, anyWillDo);
    if (anyWillDo && ray.piece) return;
    if (halves[1 - first]!.bounds.clip(ray)) halves[1 - first]!.intersect(ray, anyWillDo);
  }
}
