import { Ray, type Rectangle } from '../ray.js';
import type { DistanceFunction } from '../scene.js';
import type { Lines, Piece } from './piece.js';

/** The march's shortest step, as a share of the shape's size. Anything thinner may be stepped over. */
const SHORTEST_STEP = 1e-5;

/** An outline known only by its signed distance, found by sphere tracing (Hart 1996). */
export class Marched implements Piece {
  /** `steepness` is how many times too large `signed` can be: 1 for a true distance. */
  constructor(
    readonly shape: number,
    readonly bounds: Rectangle,
    private readonly signed: DistanceFunction,
    private readonly steepness = 1,
  ) {}

  intersect(ray: Ray): void {
    if (!this.bounds.clip(ray)) return;
    const end = Math.min(ray.leave, ray.t);
    const shortest = SHORTEST_STEP * this.bounds.size;
    let t = Math.max(ray.enter, 0);
    let distance = this.at(ray, t);
    while (t < end) {
      // No surface is nearer than the distance, so a step of that length is safe. A change of sign is a crossing.
      const next = Math.min(t + Math.max(Math.abs(distance) / this.steepness, shortest, t * 1e-15), end);
      const nextDistance = this.at(ray, next);
      if (distance < 0 !== nextDistance < 0) {
        ray.t = this.root(ray, t, distance, next, nextDistance);
        ray.piece = this;
        return;
      }
      t = next;
      distance = nextDistance;
    }
  }

  private at(ray: Ray, t: number): number {
    return this.signed(ray.x + t * ray.dx, ray.y + t * ray.dy);
  }

  /** Narrows a change of sign down to the crossing, by false position and halving in turn. */
  private root(ray: Ray, near: number, atNear: number, far: number, atFar: number): number {
    const tolerance = 1e-13 * this.bounds.size;
    let t = far;
    for (let i = 0; i < 80 && far - near > tolerance; i++) {
      t = near + (far - near) * (i % 2 === 0 ? atNear / (atNear - atFar) : 0.5);
      const distance = this.at(ray, t);
      if (Math.abs(distance) < tolerance) break;
      if (distance < 0 === atNear < 0) [near, atNear] = [t, distance];
      else [far, atFar] = [t, distance];
    }
    return t;
  }

  findNormal(ray: Ray): void {
    const { endX: x, endY: y } = ray;
    const step = 1e-7 * this.bounds.size;
    const slopeX = this.signed(x + step, y) - this.signed(x - step, y);
    const slopeY = this.signed(x, y + step) - this.signed(x, y - step);
    const slope = Math.sqrt(slopeX * slopeX + slopeY * slopeY);
    ray.normalX = slope > 0 ? slopeX / slope : -ray.dx;
    ray.normalY = slope > 0 ? slopeY / slope : -ray.dy;
  }

  distance(x: number, y: number): number {
    return Math.abs(this.signed(x, y)) / this.steepness;
  }

  tally(lines: Lines): [number, number] {
    const ray = new Ray();
    let [sum, squares] = [0, 0];
    for (let i = 0; i < lines.count; i++) {
      let crossings = 0;
      followLine(ray, lines, i, this.bounds);
      forEachCrossing(this, ray, () => crossings++);
      sum += crossings;
      squares += crossings * crossings;
    }
    return [sum, squares];
  }
}

/** Sets `ray` along line `i`, from a point before `bounds`. */
export function followLine(ray: Ray, lines: Lines, i: number, bounds: Rectangle): void {
  const [nx, ny, offset] = [lines.normalX[i]!, lines.normalY[i]!, lines.offset[i]!];
  const along = bounds.left * ny - bounds.bottom * nx - 2 * bounds.size;
  ray.moveTo(offset * nx + along * ny, offset * ny - along * nx);
  ray.point(ny, -nx);
}

/** Calls `visit` with the ray ending at each of its crossings of `piece` in turn, then puts its start back. */
export function forEachCrossing(piece: Pick<Piece, 'bounds' | 'intersect'>, ray: Ray, visit: () => void): void {
  const { x, y, dx, dy } = ray;
  const past = 1e-7 * piece.bounds.size;
  let travelled = 0;
  for (piece.intersect(ray); ray.piece; piece.intersect(ray)) {
    visit();
    travelled += ray.t + past + 1e-14 * (travelled + Math.abs(x) + Math.abs(y));
    ray.moveTo(x + travelled * dx, y + travelled * dy);
    ray.point(dx, dy);
  }
  ray.moveTo(x, y);
}
