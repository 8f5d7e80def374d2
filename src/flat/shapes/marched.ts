import type { Ray, Rectangle } from '../ray.js';
import type { DistanceFunction } from '../scene.js';
import type { Piece } from './piece.js';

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
}
