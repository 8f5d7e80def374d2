// Photons from random lines. Lines that are uniform in direction and offset cross every outline evenly along its
// length, at angles that follow the cosine law: just as a matte glow sends out its light (Cauchy and Crofton).
import { Discrete } from '../stats/discrete.js';
import type { Random } from '../stats/random.js';
import { type Circle, Ray, type Rectangle } from './ray.js';
import { Cluster } from './shapes/cluster.js';
import { forEachCrossing } from './shapes/crossings.js';
import type { Piece } from './shapes/piece.js';
import type { World } from './world.js';

/** Receives a photon that leaves (x, y) along (dx, dy). */
export type Launch = (x: number, y: number, dx: number, dy: number, power: number) => void;

/** Sets `ray` on a line at `angle` with a uniform offset, where it is about to pass through the circle. */
export function enterCircle(ray: Ray, { x, y, radius }: Circle, angle: number, random: Random): void {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const offset = radius * (2 * random.next() - 1);
  ray.moveTo(x - 1.01 * radius * dx - offset * dy, y - 1.01 * radius * dy + offset * dx);
  ray.point(dx, dy);
}

/** Starts photons on whatever glows inside some circles, knowing nothing of its shape. */
export class LineSource {
  /** The last line drawn. */
  readonly line = new Ray();
  private readonly glowing: Cluster;
  private readonly picker: Discrete;

  /** A circle is picked in proportion to its score. */
  constructor(
    private readonly world: World,
    glowing: Piece[],
    private readonly circles: readonly Circle[],
    scores: readonly number[],
  ) {
    this.glowing = new Cluster(glowing);
    this.picker = new Discrete(scores);
  }

  /** Draws one line. On average the powers of its photons sum to all that is emitted inside the circles. */
  shoot(random: Random, launch: Launch): void {
    const { line, world } = this;
    const circle = this.circles[this.picker.pick(random.next())]!;
    enterCircle(line, circle, 2 * Math.PI * random.next(), random);
    // Every crossing counts, not just the first, or concave and hidden glows would lose light.
    forEachCrossing(this.glowing, line, () => {
      const { endX: x, endY: y, piece } = line;
      if (!holds(circle, x, y)) return;
      piece!.findNormal(line);
      const { emission, oneSided } = world.bodies[piece!.shape]!;
      if (oneSided && line.cosine < 0) return;
      const off = world.nudge * Math.sign(line.cosine);
      launch(x + off * line.normalX, y + off * line.normalY, line.dx, line.dy, emission / this.density(x, y));
    });
  }

  /** The density of lines through a point, per radian and unit of offset. Every circle that holds the point adds to it. */
  private density(x: number, y: number): number {
    return this.circles.reduce(
      (sum, circle, i) => sum + (holds(circle, x, y) ? this.picker.chances[i]! / (4 * Math.PI * circle.radius) : 0),
      0,
    );
  }
}

function holds(circle: Circle, x: number, y: number): boolean {
  return (x - circle.x) ** 2 + (y - circle.y) ** 2 <= circle.radius ** 2;
}

/** A circle with a little room round a rectangle. */
export function circleRound(bounds: Rectangle): Circle {
  return bounds.grown(1e-3 * bounds.size).circle;
}
