// Draws random lines through a circle and counts their crossings, a block at a time and in constant memory.
import { Random } from '../stats/random.js';
import type { Job } from '../work/pool.js';
import { Ray } from './ray.js';
import type { FlatGeometry, Vec2 } from './scene.js';
import { Cluster } from './shapes/cluster.js';
import { followLine, forEachCrossing } from './shapes/crossings.js';
import { outlineOf } from './shapes/outline.js';
import type { Lines, Outline } from './shapes/piece.js';

export interface CroftonInput {
  center: Vec2;
  radius: number;
  shapes: readonly FlatGeometry[];
  seed: number;
}

/** For each shape, the sums over lines of the number of crossings and of its square. */
export interface Tally {
  sums: Float64Array;
  squares: Float64Array;
}

/** The standard errors of total counts, from the spread of the count for each line. */
export function countErrors({ sums, squares }: Tally, lines: number): Float64Array {
  return sums.map((sum, i) => Math.sqrt((Math.max(squares[i]! - (sum * sum) / lines, 0) * lines) / (lines - 1)));
}

/** Each block of this many lines has a random stream of its own. */
const BLOCK = 2048;

/** Calls `visit` with the lines from number `first`, in blocks. Line n is the same whichever call draws it. */
export function forEachBlock(input: CroftonInput, first: number, count: number, visit: (lines: Lines) => void): void {
  const [normalX, normalY, offset] = [new Float64Array(BLOCK), new Float64Array(BLOCK), new Float64Array(BLOCK)];
  for (let block = Math.floor(first / BLOCK); block * BLOCK < first + count; block++) {
    const from = Math.max(first - block * BLOCK, 0);
    const to = Math.min(first + count - block * BLOCK, BLOCK);
    drawLines(input, new Random(input.seed, block), { count: to, normalX, normalY, offset });
    visit({
      count: to - from,
      normalX: normalX.subarray(from),
      normalY: normalY.subarray(from),
      offset: offset.subarray(from),
    });
  }
}

/**
 * A uniform point of the unit disc gives a whole line with no trigonometry. Squared as a complex number it keeps a
 * uniform angle, for the normal; and its squared length is uniform and independent of that, for the offset.
 */
function drawLines({ center, radius }: CroftonInput, random: Random, { count, normalX, normalY, offset }: Lines): void {
  const [centerX, centerY] = center as [number, number];
  for (let i = 0; i < count;) {
    const x = 2 * random.next() - 1;
    const y = 2 * random.next() - 1;
    const square = x * x + y * y;
    const scale = 1 / square;
    normalX[i] = (x * x - y * y) * scale;
    normalY[i] = 2 * x * y * scale;
    offset[i] = radius * square + centerX * normalX[i]! + centerY * normalY[i]!;
    // A point outside the disc is written over by the next.
    i += +(square < 1);
  }
}

export const croftonJob: Job<CroftonInput, Tally> = {
  name: 'crofton',
  prepare(input) {
    const outlines = input.shapes.map((shape, i) => outlineOf(shape, i, 'options.shapes'));
    return (first, count) => {
      const tally = { sums: new Float64Array(outlines.length), squares: new Float64Array(outlines.length) };
      forEachBlock(input, first, count, (lines) => {
        outlines.forEach((outline, shape) => {
          const [sum, squares] = outline.tally(lines);
          tally.sums[shape]! += sum;
          tally.squares[shape]! += squares;
        });
      });
      return tally;
    };
  },
};

/** Where lines cross one shape. */
export interface Crossings {
  /** x, y pairs. */
  points: Float64Array;
  /** From the normal, in radians within ±π/2. */
  angles: Float64Array;
  /** The number of the line that made each crossing. */
  lines: Uint32Array;
}

/** Follows the first `count` lines through a shape. */
export function findCrossings(input: CroftonInput, { pieces }: Outline, count: number): Crossings {
  const [points, angles, numbers]: [number[], number[], number[]] = [[], [], []];
  const ray = new Ray();
  const cluster = new Cluster(pieces);
  let line = 0;
  const note = (): void => {
    ray.piece!.findNormal(ray);
    points.push(ray.endX, ray.endY);
    angles.push(Math.atan((ray.dy * ray.normalX - ray.dx * ray.normalY) / ray.cosine));
    numbers.push(line);
  };
  forEachBlock(input, 0, count, (lines) => {
    for (let i = 0; i < lines.count; i++, line++) {
      followLine(ray, lines, i, cluster.bounds);
      forEachCrossing(cluster, ray, note);
    }
  });
  return { points: Float64Array.from(points), angles: Float64Array.from(angles), lines: Uint32Array.from(numbers) };
}
