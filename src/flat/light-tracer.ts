// Follows photons from the lights, and sums the length of their tracks through each cell of a grid.
import { Discrete } from '../stats/discrete.js';
import { Random } from '../stats/random.js';
import type { Job } from '../work/pool.js';
import { circleRound, enterCircle, type Launch, LineSource } from './line-source.js';
import { type Circle, Ray, Rectangle } from './ray.js';
import type { FlatBounds, FlatScene } from './scene.js';
import { Walk } from './walk.js';
import { World } from './world.js';

export interface FieldInput {
  scene: FlatScene;
  bounds: FlatBounds;
  width: number;
  height: number;
  seed: number;
  maxBounces?: number | undefined;
}

interface Source {
  /** Roughly its power. */
  score: number;
  shoot(random: Random, launch: Launch): void;
}

function sourcesOf(world: World, shown: Rectangle): Source[] {
  const sources: Source[] = world.bodies.flatMap(({ outline, emission }) =>
    (emission > 0 ? outline.pieces : []).map((piece) => {
      const circle = circleRound(piece.bounds);
      const lines = new LineSource(world, [piece], [circle], [1]);
      return { score: 4 * Math.PI * circle.radius * emission, shoot: (random, launch) => lines.shoot(random, launch) };
    }),
  );
  // Light from outside comes in along lines through a circle round everything. Half of them are sent through the part
  // that is shown, which would get few of them beside a vast floor.
  const whole = Rectangle.around([shown, world.surfaces.bounds, world.air.dust?.box ?? shown]).circle;
  const focus = shown.circle;
  const ray = new Ray();
  const fromOutside = (radiance: number, middle: number, halfAngle: number): Source => ({
    score: radiance * 2 * halfAngle * 2 * focus.radius,
    shoot(random, launch) {
      enterCircle(ray, random.next() < 0.5 ? focus : whole, middle + halfAngle * (2 * random.next() - 1), random);
      const { x, y, dx, dy } = ray;
      const offsetDensity = (circle: Circle): number =>
        Math.abs((circle.x - x) * dy - (circle.y - y) * dx) <= circle.radius ? 0.5 / (2 * circle.radius) : 0;
      const density = (offsetDensity(focus) + offsetDensity(whole)) / (2 * halfAngle);
      const back = (x - whole.x) * dx + (y - whole.y) * dy + 1.01 * whole.radius;
      launch(x - back * dx, y - back * dy, dx, dy, radiance / density);
    },
  });
  const { sky, sun } = world;
  if (sky > 0) sources.push(fromOutside(sky, 0, Math.PI));
  if (sun) sources.push(fromOutside(sun.radiance, Math.atan2(-sun.y, -sun.x), sun.halfAngle));
  return sources;
}

/** A batch gives, for each cell, the sum over its photons of the radiance averaged over all directions. */
export const lightFieldJob: Job<FieldInput, Float64Array> = {
  name: 'light field',
  prepare({ scene, bounds, width, height, seed, maxBounces }) {
    const world = new World(scene);
    const shown = Rectangle.from(bounds);
    const sources = sourcesOf(world, shown);
    const picker = new Discrete(sources.map(({ score }) => score));
    const [columnsPerUnit, rowsPerUnit] = [width / shown.width, height / shown.height];
    const step = 1 / Math.max(columnsPerUnit, rowsPerUnit);
    // Power × track length / area is the fluence, which is radiance summed over 2π of directions.
    const perStep = (step * columnsPerUnit * rowsPerUnit) / (2 * Math.PI);

    /** Steps along the leg from a random start, so that each cell gets its length of track on average. */
    function deposit(cells: Float64Array, ray: Ray, amount: number, u: number): void {
      if (!shown.clip(ray)) return;
      const end = Math.min(ray.leave, ray.t);
      const [column, row] = [(ray.x - shown.left) * columnsPerUnit, (shown.top - ray.y) * rowsPerUnit];
      const [across, down] = [ray.dx * columnsPerUnit, -ray.dy * rowsPerUnit];
      for (let t = Math.max(ray.enter, 0) + u * step; t < end; t += step) {
        const cell =
          Math.min((row + t * down) | 0, height - 1) * width + Math.min((column + t * across) | 0, width - 1);
        cells[cell]! += amount;
      }
    }

    return (first, count) => {
      const cells = new Float64Array(width * height);
      const random = new Random(seed, first);
      const walk = new Walk(world, random);
      let chance = 1;
      const follow: Launch = (x, y, dx, dy, power) => {
        walk.ray.moveTo(x, y);
        walk.ray.point(dx, dy);
        walk.begin();
        for (;;) {
          walk.fly();
          deposit(cells, walk.ray, (perStep * power * walk.throughput) / chance, random.next());
          if (walk.ray.t === Infinity || walk.events === maxBounces) return;
          const scatterer = walk.arrive();
          if (!scatterer || !walk.scatter(scatterer)) return;
        }
      };
      for (let i = 0; i < count && sources.length > 0; i++) {
        const source = picker.pick(random.next());
        chance = picker.chances[source]!;
        sources[source]!.shoot(random, follow);
      }
      return cells;
    };
  },
};
