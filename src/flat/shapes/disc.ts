import { type Ray, Rectangle } from '../ray.js';
import type { Lines, Outline, Piece } from './piece.js';

export class Disc implements Piece, Outline {
  readonly x: number = NaN;
  readonly y: number = NaN;
  readonly radius: number = NaN;
  readonly bounds: Rectangle;
  readonly pieces = [this];

  constructor(
    readonly shape: number,
    x: number,
    y: number,
    radius: number,
  ) {
    this.x = x;
    this.y = y;
    this.radius = radius;
    this.bounds = Rectangle.atPoint(x, y).grown(radius);
  }

  intersect(ray: Ray): void {
    const toX = this.x - ray.x;
    const toY = this.y - ray.y;
    const aside = toX * ray.dy - toY * ray.dx;
    const halfChordSquared = this.radius * this.radius - aside * aside;
    if (halfChordSquared <= 0) return;
    const along = toX * ray.dx + toY * ray.dy;
    const halfChord = Math.sqrt(halfChordSquared);
    const t = along > halfChord ? along - halfChord : along + halfChord;
    if (t > 0 && t < ray.t) {
      ray.t = t;
      ray.piece = this;
    }
  }

  findNormal(ray: Ray): void {
    const x = ray.endX - this.x;
    const y = ray.endY - this.y;
    // Dividing by the radius instead would let rounding errors grow with every bounce.
    const scale = 1 / Math.sqrt(x * x + y * y);
    ray.normalX = x * scale;
    ray.normalY = y * scale;
  }

  distance(x: number, y: number): number {
    return Math.abs(Math.hypot(x - this.x, y - this.y) - this.radius);
  }

  tally({ count, normalX, normalY, offset }: Lines): [number, number] {
    const { x, y, radius } = this;
    let through = 0;
    for (let i = 0; i < count; i++) through += +(Math.abs(x * normalX[i]! + y * normalY[i]! - offset[i]!) < radius);
    return [2 * through, 4 * through];
  }

  holds(x: number, y: number): boolean {
    return (x - this.x) ** 2 + (y - this.y) ** 2 < this.radius ** 2;
  }

  length(): number {
    return 2 * Math.PI * this.radius;
  }

  reach(x: number, y: number): number {
    return Math.hypot(x - this.x, y - this.y) + this.radius;
  }

  chains(): number[][] {
    return [arc(this.x, this.y, this.radius, 0, 64)];
  }
}

/** x, y pairs along a circle, anticlockwise from the angle `start`, in steps of a 64th of a turn. */
export function arc(x: number, y: number, radius: number, start: number, steps: number): number[] {
  return Array.from({ length: steps + 1 }, (_, i) => start + ((i % 64) * Math.PI) / 32).flatMap((angle) => [
    x + radius * Math.cos(angle),
    y + radius * Math.sin(angle),
  ]);
}
