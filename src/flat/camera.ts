import type { Ray } from './ray.js';
import type { FlatCamera } from './scene.js';

/** An eye, and a straight film in front of it that the pixels divide evenly. */
export class Camera {
  readonly x: number;
  readonly y: number;
  /** From the eye to the film's first end, and from there to its other end. */
  private readonly first: [number, number];
  private readonly span: [number, number];
  /** How far towards the film a ray starts. */
  private readonly start: number;

  constructor({ position, target, headingDegrees = 0, fovDegrees = 0, film }: FlatCamera) {
    [this.x, this.y] = position as [number, number];
    this.start = film ? 1 - 1e-6 : 0;
    if (film) {
      this.first = [film.from[0]! - this.x, film.from[1]! - this.y];
      this.span = [film.to[0]! - film.from[0]!, film.to[1]! - film.from[1]!];
      return;
    }
    const heading = target ? Math.atan2(target[1]! - this.y, target[0]! - this.x) : (headingDegrees * Math.PI) / 180;
    const [cos, sin, half] = [Math.cos(heading), Math.sin(heading), Math.tan((fovDegrees * Math.PI) / 360)];
    this.first = [cos - half * sin, sin + half * cos];
    this.span = [2 * half * sin, -2 * half * cos];
  }

  /** Sets `ray` through the film, a share `along` of the way from its first end. */
  shoot(ray: Ray, along: number): void {
    const x = this.first[0] + along * this.span[0];
    const y = this.first[1] + along * this.span[1];
    const scale = 1 / Math.sqrt(x * x + y * y);
    ray.moveTo(this.x + this.start * x, this.y + this.start * y);
    ray.point(x * scale, y * scale);
  }
}
