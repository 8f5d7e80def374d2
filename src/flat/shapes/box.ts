import { type Ray, Rectangle } from '../ray.js';
import { farthest, type Lines, type Outline, type Piece } from './piece.js';

export class Box implements Piece, Outline {
  readonly x: number = NaN;
  readonly y: number = NaN;
  readonly halfWidth: number = NaN;
  readonly halfHeight: number = NaN;
  readonly bounds: Rectangle;
  readonly pieces = [this];

  constructor(
    readonly shape: number,
    x: number,
    y: number,
    halfWidth: number,
    halfHeight: number,
  ) {
    this.x = x;
    this.y = y;
    this.halfWidth = halfWidth;
    this.halfHeight = halfHeight;
    this.bounds = new Rectangle(x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight);
  }

  intersect(ray: Ray): void {
    // The ray is between each pair of sides for a stretch, given by its middle and half its length.
    const middleX = (this.x - ray.x) * ray.perX;
    const middleY = (this.y - ray.y) * ray.perY;
    const halfX = this.halfWidth * Math.abs(ray.perX);
    const halfY = this.halfHeight * Math.abs(ray.perY);
    // The stretches must overlap, and not lie behind. One branch for all three tests is the quickest.
    if (+(Math.abs(middleX - middleY) > halfX + halfY) | +(middleX + halfX <= 0) | +(middleY + halfY <= 0)) return;
    const enter = Math.max(middleX - halfX, middleY - halfY);
    const t = enter > 0 ? enter : Math.min(middleX + halfX, middleY + halfY);
    if (t < ray.t) {
      ray.t = t;
      ray.piece = this;
    }
  }

  findNormal(ray: Ray): void {
    const x = ray.endX - this.x;
    const y = ray.endY - this.y;
    const onUpright = Math.abs(x) - this.halfWidth > Math.abs(y) - this.halfHeight;
    ray.normalX = onUpright ? Math.sign(x) : 0;
    ray.normalY = onUpright ? 0 : Math.sign(y);
  }

  distance(x: number, y: number): number {
    const [outX, outY] = [Math.abs(x - this.x) - this.halfWidth, Math.abs(y - this.y) - this.halfHeight];
    return Math.hypot(Math.max(outX, 0), Math.max(outY, 0)) - Math.min(Math.max(outX, outY), 0);
  }

  tally({ count, normalX, normalY, offset }: Lines): [number, number] {
    const { x, y, halfWidth, halfHeight } = this;
    let through = 0;
    for (let i = 0; i < count; i++) {
      const halfShadow = halfWidth * Math.abs(normalX[i]!) + halfHeight * Math.abs(normalY[i]!);
      through += +(Math.abs(x * normalX[i]! + y * normalY[i]! - offset[i]!) < halfShadow);
    }
    return [2 * through, 4 * through];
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
