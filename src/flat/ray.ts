import type { FlatBounds } from './scene.js';
import type { Piece } from './shapes/piece.js';

/**
 * A half-line, and the nearest thing found on it so far. Rays are reused, so tracing allocates almost nothing.
 * Here and in the shapes, numbers start as NaN: a field that starts as undefined is slower in V8 ever after.
 */
export class Ray {
  x = NaN;
  y = NaN;
  /** The unit direction. */
  dx = NaN;
  dy = NaN;
  /** 1 / dx and 1 / dy, for tests against rectangles. */
  perX = NaN;
  perY = NaN;
  /** How far the ray reaches. */
  t = Infinity;
  /** What ends it at `t`, if a surface does. */
  piece: Piece | undefined = undefined;
  /** The unit normal at its end, out of the piece's front. Set by `piece.findNormal`. */
  normalX = NaN;
  normalY = NaN;
  /** Where it enters and leaves a rectangle. Set by `Rectangle.clip`. */
  enter = NaN;
  leave = NaN;

  moveTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  /** Points the ray along a unit direction, with nothing found yet. */
  point(dx: number, dy: number): void {
    this.dx = dx;
    this.dy = dy;
    // Finite even along an axis, so that a ray in the line of a rectangle's side gives 0 there and not NaN.
    this.perX = 1 / (dx + 1e-200);
    this.perY = 1 / (dy + 1e-200);
    this.t = Infinity;
    this.piece = undefined;
  }

  get endX(): number {
    return this.x + this.t * this.dx;
  }

  get endY(): number {
    return this.y + this.t * this.dy;
  }

  /** The cosine between the ray and the normal at its end: negative when it meets the front. */
  get cosine(): number {
    return this.dx * this.normalX + this.dy * this.normalY;
  }
}

/** A circle in the plane. */
export interface Circle {
  x: number;
  y: number;
  radius: number;
}

/** An axis-aligned rectangle. */
export class Rectangle {
  readonly left: number = NaN;
  readonly bottom: number = NaN;
  readonly right: number = NaN;
  readonly top: number = NaN;

  constructor(left: number, bottom: number, right: number, top: number) {
    this.left = left;
    this.bottom = bottom;
    this.right = right;
    this.top = top;
  }

  static from({ min, max }: FlatBounds): Rectangle {
    return new Rectangle(min[0]!, min[1]!, max[0]!, max[1]!);
  }

  /** The smallest rectangle that holds all of `parts`. */
  static around(parts: readonly Rectangle[]): Rectangle {
    let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const part of parts) {
      left = Math.min(left, part.left);
      bottom = Math.min(bottom, part.bottom);
      right = Math.max(right, part.right);
      top = Math.max(top, part.top);
    }
    return new Rectangle(left, bottom, right, top);
  }

  static atPoint(x: number, y: number): Rectangle {
    return new Rectangle(x, y, x, y);
  }

  get width(): number {
    return this.right - this.left;
  }

  get height(): number {
    return this.top - this.bottom;
  }

  /** The longer side. */
  get size(): number {
    return Math.max(this.width, this.height);
  }

  /** The circle through the corners. */
  get circle(): Circle {
    const { left, bottom, width, height } = this;
    return { x: left + width / 2, y: bottom + height / 2, radius: Math.hypot(width, height) / 2 };
  }

  get corners(): { min: [number, number]; max: [number, number] } {
    return { min: [this.left, this.bottom], max: [this.right, this.top] };
  }

  grown(margin: number): Rectangle {
    return new Rectangle(this.left - margin, this.bottom - margin, this.right + margin, this.top + margin);
  }

  holds(x: number, y: number): boolean {
    return x >= this.left && x <= this.right && y >= this.bottom && y <= this.top;
  }

  /** Sets where the ray's whole line enters and leaves, and says whether that stretch overlaps the ray. */
  clip(ray: Ray): boolean {
    // Sides are picked by multiplying with 0 and 1, as a branch on a random direction is mispredicted half the time.
    const { left, bottom, right, top } = this;
    const east = +(ray.perX > 0);
    const north = +(ray.perY > 0);
    const enterX = (left * east + right * (1 - east) - ray.x) * ray.perX;
    const leaveX = (right * east + left * (1 - east) - ray.x) * ray.perX;
    const enterY = (bottom * north + top * (1 - north) - ray.y) * ray.perY;
    const leaveY = (top * north + bottom * (1 - north) - ray.y) * ray.perY;
    if (leaveX <= 0 || leaveY <= 0 || enterX > leaveY || enterY > leaveX) return false;
    ray.enter = enterX > enterY ? enterX : enterY;
    ray.leave = leaveX < leaveY ? leaveX : leaveY;
    return ray.enter < ray.t;
  }
}

/** The whole plane, in numbers that are safe to multiply. */
export const EVERYWHERE = Rectangle.atPoint(0, 0).grown(1e100);
