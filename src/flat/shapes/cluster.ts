import { type Ray, Rectangle } from '../ray.js';
import type { Piece } from './piece.js';

/** Up to this many pieces are quicker to test one by one. */
const SMALL = 8;

/** A tree of rectangles over pieces, so that a ray tests only those near it. */
export class Cluster<Item extends { bounds: Rectangle } = Piece> {
  readonly bounds: Rectangle;
  private readonly pieces: Item[] = [];
  private readonly halves: Cluster<Item>[] = [];

  constructor(pieces: Item[]) {
    const bounds = Rectangle.around(pieces.map((piece) => piece.bounds));
    this.bounds = bounds.grown(pieces.length > 0 ? 1e-9 * bounds.size : 0);
    if (pieces.length <= SMALL) {
      this.pieces = pieces;
      return;
    }
    const middle = ({ bounds: { left, right, bottom, top } }: Item): number =>
      bounds.width > bounds.height ? left + right : bottom + top;
    const sorted = pieces.toSorted((a, b) => middle(a) - middle(b));
    this.halves = [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)].map(
      (half) => new Cluster(half),
    );
  }

  /** Calls `visit` with each piece whose bounds hold the point. */
  forEachAt(x: number, y: number, visit: (piece: Item) => void): void {
    if (!this.bounds.holds(x, y)) return;
    for (const piece of this.pieces) if (piece.bounds.holds(x, y)) visit(piece);
    for (const half of this.halves) half.forEachAt(x, y, visit);
  }

  /** Ends the ray at the nearest piece before `ray.t`, or at any such piece if `anyWillDo`. */
  intersect(this: Cluster, ray: Ray, anyWillDo = false): void {
    const { pieces, halves } = this;
    for (let i = 0; i < pieces.length; i++) {
      pieces[i]!.intersect(ray);
      if (anyWillDo && ray.piece) return;
    }
    if (halves.length > 0) this.intersectHalves(ray, anyWillDo);
  }

  private intersectHalves(this: Cluster, ray: Ray, anyWillDo: boolean): void {
    const { halves } = this;
    // The nearer half goes first: a hit there may rule the other out.
    const first = (this.bounds.width > this.bounds.height ? ray.dx : ray.dy) > 0 ? 0 : 1;
    if (halves[first]!.bounds.clip(ray)) halves[first]!.intersect(ray, anyWillDo);
    if (anyWillDo && ray.piece) return;
    if (halves[1 - first]!.bounds.clip(ray)) halves[1 - first]!.intersect(ray, anyWillDo);
  }
}
