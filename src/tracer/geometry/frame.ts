import type { Camera, Vec3 } from '../../scene/types.js';
import * as v from '../../scene/vector.js';

/** The tracer's coordinates: the scene moved and scaled so that what matters is near the origin and of size about 1. */
export class Frame {
  constructor(
    readonly origin: v.Vector,
    /** The length in the scene that is 1 in the tracer. */
    readonly unit: number,
  ) {}

  /** By the middle shape, so that a vast floor has no say. Given a camera that looks among the shapes, by that too. */
  static around(boxes: v.Box[], camera?: Camera): Frame {
    const balls = boxes.map(v.ballAround).filter(({ radius }) => radius > 0);
    const median = (values: number[]): number | undefined => values.sort((a, b) => a - b)[(values.length - 1) >> 1];
    const middle = v.vector((axis) => median(balls.map(({ center }) => center[axis]!)) ?? camera?.target[axis] ?? 0);
    const size = median(balls.map(({ radius }) => radius)) ?? Infinity;
    if (!camera) return new Frame(middle, size < Infinity ? size : 1);
    const whole = v.ballAround(v.union(boxes));
    const looksAmong = v.length(v.subtract(camera.target, whole.center)) <= whole.radius;
    const view = v.length(v.subtract(camera.target, camera.position));
    return new Frame(looksAmong ? v.rgb(camera.target) : middle, Math.min(size, view));
  }

  point(inScene: Vec3): v.Vector {
    return v.times(v.subtract(inScene, this.origin), 1 / this.unit);
  }

  /** Centre and radius. */
  ball({ center, radius }: { center: Vec3; radius: number }): number[] {
    return [...this.point(center), radius / this.unit];
  }

  toScene(point: ArrayLike<number>): v.Vector {
    return v.vector((axis) => point[axis]! * this.unit + this.origin[axis]!);
  }
}
