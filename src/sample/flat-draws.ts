// Draws from the flat tracer's own samplers. A direction is an angle, anticlockwise.
import { Lights } from '../flat/lights.js';
import { type Scatterer, Turn } from '../flat/materials/scatterer.js';
import { Ray } from '../flat/ray.js';
import type { World } from '../flat/world.js';
import { Random } from '../stats/random.js';
import { InputError } from '../support/input.js';
import type { DrawSettings } from './options.js';

export interface FlatDraws {
  /** From +x. A draw that gave no direction is left out. */
  angles: Float64Array;
  /** Per radian. */
  density(angle: number): number;
}

/** Turns light that travels at the angle `heading`, at a particle or at a surface whose normal is +x. */
export function drawTurns(
  scatterer: Scatterer,
  heading: number,
  { count, seed }: DrawSettings,
): FlatDraws & { weights: Float64Array } {
  const random = new Random(seed);
  const turn = Object.assign(new Turn(), { inX: Math.cos(heading), inY: Math.sin(heading), normalX: 1, normalY: 0 });
  const weights = new Float64Array(count);
  const angles = weights.map((_, i) => {
    turn.outX = NaN;
    scatterer.sample(turn, random);
    weights[i] = turn.weight;
    return Math.atan2(turn.outY, turn.outX);
  });
  return {
    angles: angles.filter((angle) => !Number.isNaN(angle)),
    weights,
    density(angle) {
      turn.outX = Math.cos(angle);
      turn.outY = Math.sin(angle);
      scatterer.evaluate(turn);
      return turn.density;
    },
  };
}

/** Aims at the world's lights from a point. */
export function drawAims(world: World, [x, y]: readonly number[], { count, seed }: DrawSettings): FlatDraws {
  const lights = new Lights(world);
  if (lights.choices.length === 0) throw new InputError('options.scene: has no lamp and no sun to aim at.');
  const random = new Random(seed);
  const ray = new Ray();
  ray.moveTo(x!, y!);
  return {
    angles: new Float64Array(count).map(() => {
      lights.pick(random).light.aim(ray, random);
      return Math.atan2(ray.dy, ray.dx);
    }),
    density(angle) {
      ray.point(Math.cos(angle), Math.sin(angle));
      return lights.densityAlong(ray);
    },
  };
}

/** x, y of the unit vector at each angle. */
export function unitVectors(angles: Float64Array): Float64Array {
  return new Float64Array(2 * angles.length).map((_, i) => (i % 2 === 0 ? Math.cos : Math.sin)(angles[i >> 1]!));
}
