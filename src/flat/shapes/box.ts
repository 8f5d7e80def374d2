import type { Ray, Rectangle } from '../ray.js';
import { farthest, type Lines, type Outline, type Piece } from './piece.js';

export class Box implements Piece, Outline {
  readonly pieces = [this];

  constructor(
    readonly shape: number,
    readonly bounds: Rectangle,
  ) {}

  intersect(ray: Ray): void {
    if (!this.bounds.clip(ray)) return;
    const t = ray.enter > 0 ? ray.enter : ray.leave;
    if (t < ray.t) {
      ray.t = t;
      ray.piece = this;
    }
  }

  findNormal(ray: Ray): void {
    const { left, bottom, right, top } = this.bounds;
    const x = ray.endX - (left + right) / 2;
    const y = ray.endY - (bottom + top) / 2;
    const onUpright = Math.abs(x) - (right - left) / 2 > Math.abs(y) - (top - bottom) / 2;
    ray.normalX = onUpright ? Math.sign(x) : 0;
    ray.normalY = onUpright ? 0 : Math.sign(y);
  }

  distance(x: number, y: number): number {
    const { left, bottom, right, top } = this.bounds;
    const [outX, outY] = [Math.max(left - x, x - right), Math.max(bottom - y, y - top)];
    return Math.hypot(Math.max(outX, 0), Math.max(outY, 0)) - Math.min(Math.max(outX, outY), 0);
  }

  countCrossings({ count, normalX, normalY, offset }: Lines, counts: Int32Array): void {
    const { x, y } = this.bounds.circle;
    const [halfWidth, halfHeight] = [this.bounds.width / 2, this.bounds.height / 2];
    for (let i = 0; i < count; i++) {
      const halfShadow = halfWidth * Math.abs(normalX[i]!) + halfHeight * Math.abs(normalY[i]!);
      counts[i]! += 2 * +(Math.abs(x * normalX[i]! + y * normalY[i]! - offset[i]!) < halfShadow);
    }
  }

  holds(x: number, y: number): boolean {
    return this.bounds.holds(x, y);
  }

  length(): number {
    return 2 * (this.bounds.width + this.bounds.height);
  }

  reach(x: number, y: number): number {
    return farthest(this.chains(), x, y);
  }

  chains(): number[][] {
    return [boxChain(this.bounds)];
  }
}

/** A rectangle's corners, anticlockwise and back to the first. */
export function boxChain({ left, bottom, right, top }: Rectangle): number[] {
  return [left, bottom, right, bottom, right, top, left, top, left, bottom];
}
