import { setImmediate as breathe } from 'node:timers/promises';
import * as z from 'zod';
import type { DrawingFigure, Mark } from '../figures/figure.js';
import { formatEstimate, formatNumber } from '../figures/format.js';
import { Showable } from '../figures/showable.js';
import { type Estimate, estimate } from '../stats/estimate.js';
import { Random, seedSchema } from '../stats/random.js';
import { check, fields, InputError } from '../support/input.js';
import { runTask } from '../work/task.js';
import { circleMark, colors, drawWorld, extentOf } from './draw.js';
import { circleRound, LineSource } from './line-source.js';
import type { Circle } from './ray.js';
import type { FlatScene } from './scene.js';
import { checkScene } from './schema.js';
import { World } from './world.js';

export interface PhotonsOptions {
  /** Default 10,000. */
  lines?: number;
  /** Where to send the lines, such as the `targets` of `flat.findGlow`. Default: a circle round each glowing shape. */
  circles?: readonly (Circle & { chance?: number })[];
  seed?: number;
}

const circleSchema = z.object({
  x: z.number(),
  y: z.number(),
  radius: z.number().positive(),
  chance: z.number().positive().optional(),
});
const optionsSchema = fields({
  lines: z.int().min(1).max(5e6).default(10_000),
  circles: z.array(circleSchema).min(1).optional(),
  seed: seedSchema,
});

/** Photons as they leave the glowing surfaces. */
export class Photons extends Showable {
  readonly lines: number;
  /** x, y pairs. */
  readonly points: Float64Array;
  readonly directions: Float64Array;
  /** What each photon carries. They sum to `power.mean`. */
  readonly powers: Float64Array;
  /** The power emitted inside the circles. */
  readonly power: Estimate;
  /** All that the scene's shapes emit: 2 × radiance × length for each glowing side. */
  readonly exactPower: number;
  readonly #world: World;

  /** `photons` holds x, y, dx, dy and power for each; `perLine` is each line's total power. */
  constructor(
    world: World,
    readonly circles: readonly Circle[],
    readonly seed: number,
    photons: number[],
    perLine: number[],
  ) {
    super();
    const columns = (from: number, count: number): Float64Array =>
      Float64Array.from(photons.filter((_, i) => i % 5 >= from && i % 5 < from + count));
    this.#world = world;
    this.lines = perLine.length;
    this.points = columns(0, 2);
    this.directions = columns(2, 2);
    this.powers = columns(4, 1).map((power) => power / this.lines);
    this.power = estimate(perLine);
    this.exactPower = world.bodies.reduce(
      (sum, { emission, oneSided, outline }) => sum + (emission && (oneSided ? 2 : 4) * emission * outline.length()),
      0,
    );
  }

  figure(): DrawingFigure {
    const { circles, seed, lines, directions } = this;
    const points = this.points.subarray(0, 2 * 300);
    const reach = extentOf(this.#world).size / 25;
    const strokes: number[] = [];
    for (let i = 0; i < points.length; i += 2) {
      const [x, y] = [points[i]!, points[i + 1]!];
      strokes.push(x, y, x + reach * directions[i]!, y + reach * directions[i + 1]!, NaN, NaN);
    }
    const marks: Mark[] = [
      ...circles.map((circle): Mark => ({ ...circleMark(circle), color: colors.target, dashed: true, size: 1 })),
      { shape: 'path', points: strokes, color: colors.particle, size: 0.8 },
    ];
    return {
      ...drawWorld(this.#world, marks, (scene) => photons(scene, { lines, seed })),
      caption:
        `${lines} lines started ${this.powers.length} photons; the first ${points.length / 2} are drawn. ` +
        `They carry ${formatEstimate(this.power.mean, this.power.stderr)} of the ${formatNumber(this.exactPower)} that all the shapes emit.`,
    };
  }
}

/**
 * Starts photons where random lines cross whatever glows, passing through everything else.
 * @example await flat.photons(flat.scenes.glowRoom(), { lines: 10_000 });
 */
export async function photons(scene: FlatScene, options: PhotonsOptions = {}): Promise<Photons> {
  const world = new World(checkScene(scene));
  const { lines, circles: given, seed } = check(optionsSchema, options, 'options');
  const glowing = world.bodies.filter(({ emission }) => emission > 0);
  if (glowing.length === 0) throw new InputError('scene.shapes: none of them glows, so no photon can start.');
  const circles = given ?? glowing.map(({ outline }) => circleRound(outline.bounds));
  const scores = given
    ? given.map(({ chance, radius }) => chance ?? radius)
    : circles.map(({ radius }, i) => radius * glowing[i]!.emission);
  const source = new LineSource(
    world,
    glowing.flatMap(({ outline }) => outline.pieces),
    circles,
    scores,
  );
  const random = new Random(seed);
  return runTask('Photons', undefined, async (task) => {
    const [started, perLine]: [number[], number[]] = [[], []];
    while (perLine.length < lines && !task.signal.aborted) {
      let total = 0;
      source.shoot(random, (x, y, dx, dy, power) => {
        started.push(x, y, dx, dy, power);
        total += power;
      });
      if (perLine.push(total) % 8192 > 0) continue;
      task.report(perLine.length / lines);
      await breathe();
    }
    return new Photons(world, circles, seed, started, perLine);
  });
}
