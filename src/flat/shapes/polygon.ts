import { type Ray, Rectangle } from '../ray.js';
import { Cluster } from './cluster.js';
import { tallyCrossings } from './crossings.js';
import { farthest, type Lines, type Outline, type Piece } from './piece.js';

/** Past this many edges, following a line through a tree is quicker than testing them all. */
export const MANY_EDGES = 400;

/** A straight piece from (x, y) to (x + spanX, y + spanY). Its front is on the right. */
export class Edge implements Piece {
  readonly x: number = NaN;
  readonly y: number = NaN;
  readonly spanX: number = NaN;
  readonly spanY: number = NaN;
  readonly length: number = NaN;
  readonly bounds: Rectangle;

  constructor(
    readonly shape: number,
    x: number,
    y: number,
    toX: number,
    toY: number,
  ) {
    this.x = x;
    this.y = y;
    this.spanX = toX - x;
    this.spanY = toY - y;
    this.length = Math.hypot(this.spanX, this.spanY);
    this.bounds = new Rectangle(Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY));
  }

  intersect(ray: Ray): void {
    const toX = this.x - ray.x;
    const toY = this.y - ray.y;
    const across = ray.dx * this.spanY - ray.dy * this.spanX;
    const along = (toX * ray.dy - toY * ray.dx) / across;
    if (!(along >= 0 && along <= 1)) return;
    const t = (toX * this.spanY - toY * this.spanX) / across;
    if (t > 0 && t < ray.t) {
      ray.t = t;
      ray.piece = this;
    }
  }

  findNormal(ray: Ray): void {
    ray.normalX = this.spanY / this.length;
    ray.normalY = -this.spanX / this.length;
  }

  distance(x: number, y: number): number {
    const { spanX, spanY } = this;
    const along = Math.min(Math.max(((x - this.x) * spanX + (y - this.y) * spanY) / this.length ** 2, 0), 1);
    return Math.sqrt((x - this.x - along * spanX) ** 2 + (y - this.y - along * spanY) ** 2);
  }
}

/** A chain of straight edges: a segment, or, when it ends on its first point, a polygon. */
export class Polyline implements Outline {
  readonly pieces: Edge[] = [];
  #tree: Cluster | undefined;
  readonly bounds: Rectangle;

  constructor(
    shape: number,
    private readonly chain: number[],
  ) {
    for (let i = 0; i + 3 < chain.length; i += 2) {
      const edge = new Edge(shape, chain[i]!, chain[i + 1]!, chain[i + 2]!, chain[i + 3]!);
      if (edge.length > 0) this.pieces.push(edge);
    }
    this.bounds = Rectangle.around(this.pieces.map(({ bounds }) => bounds));
  }

  tally(lines: Lines): [number, number] {
    if (this.pieces.length > MANY_EDGES) return tallyCrossings((this.#tree ??= new Cluster<Piece>(this.pieces)), lines);
    const { count, normalX, normalY, offset } = lines;
    const corners = new Float64Array(this.chain);
    const [firstX, firstY] = [corners[0]!, corners[1]!];
    let sum = 0;
    let squares = 0;
    for (let i = 0; i < count; i++) {
      // An edge is crossed when its two ends lie on the two sides of the line.
      const nx = normalX[i]!;
      const ny = normalY[i]!;
      const level = offset[i]!;
      let side = +(firstX * nx + firstY * ny < level);
      let crossings = 0;
      for (let k = 2; k < corners.length; k += 2) {
        const next = +(corners[k]! * nx + corners[k + 1]! * ny < level);
        crossings += side ^ next;
        side = next;
      }
      sum += crossings;
      squares += crossings * crossings;
    }
    return [sum, squares];
  }

  /** By the even-odd rule. */
  holds(x: number, y: number): boolean {
    if (this.pieces.length === 1 || !this.bounds.holds(x, y)) return false;
    let inside = false;
    for (const edge of this.pieces) {
      const spansY = edge.bounds.bottom <= y && y < edge.bounds.top;
      if (spansY && x < edge.x + ((y - edge.y) / edge.spanY) * edge.spanX) inside = !inside;
    }
    return inside;
  }

  length(): number {
    return this.pieces.reduce((sum, edge) => sum + edge.length, 0);
  }

  reach(x: number, y: number): number {
    return farthest([this.chain], x, y);
  }

  chains(): number[][] {
    return [this.chain];
  }
}

/** A closed chain through `points`, run anticlockwise so that every edge's front is outside. */
export function closedChain(points: readonly (readonly number[])[]): number[] {
  const loop = [...points, points[0]!];
  const twiceArea = points.reduce((sum, [x, y], i) => sum + x! * loop[i + 1]![1]! - y! * loop[i + 1]![0]!, 0);
  return (twiceArea < 0 ? loop.reverse() : loop).flat();
}
