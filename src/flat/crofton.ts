import * as z from 'zod';
import type { Figure } from '../figures/figure.js';
import { Showable, Shown } from '../figures/showable.js';
import { seedSchema } from '../stats/random.js';
import { check, fields, InputError } from '../support/input.js';
import { jobFields, type JobOptions, type JobRecord, runPoolTask } from '../work/pool-task.js';
import { holdsFunction } from '../work/pool.js';
import {
  countErrors,
  type CroftonInput,
  croftonJob,
  type Crossings,
  findCrossings,
  type Tally,
} from './crofton-count.js';
import { anglesPlot, countsPlot, countsTable, errorPlot, linesDrawing } from './crofton-figures.js';
import type { FlatGeometry, FlatShape, Vec2 } from './scene.js';
import { pointSchema, shapeSchema } from './schema.js';
import { moved, outlineOf } from './shapes/outline.js';
import type { Outline } from './shapes/piece.js';
import { MANY_EDGES } from './shapes/polygon.js';

export interface CroftonOptions extends JobOptions<Crofton> {
  /** Of the circle that the lines pass through. Every shape must lie inside it. */
  radius: number;
  /** Default `[0, 0]`. */
  center?: Vec2;
  /** Materials are ignored. */
  shapes: readonly (FlatGeometry | FlatShape)[];
  /** Default 40,000. */
  lines?: number;
  /** Crossing points and angles come from the first this many lines. Default 100,000. */
  keep?: number;
  seed?: number;
}

const optionsSchema = fields({
  radius: z.number().positive().max(1e12),
  center: pointSchema.default([0, 0]),
  shapes: z.array(shapeSchema).min(1).max(100_000),
  lines: z.int().min(1).max(1e14).default(40_000),
  keep: z.int().min(0).max(1e7).default(100_000),
  seed: seedSchema,
  ...jobFields,
});

/** The counts after some number of lines. */
export interface Checkpoint {
  lines: number;
  counts: Float64Array;
}

interface Problem extends CroftonInput {
  keep: number;
  outlines: Outline[];
  trueLengths: Float64Array;
}

/** Crossings of random lines with some shapes. Every array has one entry for each shape. */
export class Crofton extends Showable {
  readonly center: Vec2;
  readonly radius: number;
  readonly shapes: readonly FlatGeometry[];
  readonly seed: number;
  readonly lines: number;
  /** Every crossing counts, so a line through a disc adds 2. */
  readonly counts: Float64Array;
  /** The prediction N·ℓ / πR. */
  readonly expected: Float64Array;
  /** The measured standard error of each count. */
  readonly stderr: Float64Array;
  /** Each outline's length as estimated from its count, and the error of that. */
  readonly lengths: Float64Array;
  readonly lengthStderr: Float64Array;
  /** Each outline's length by geometry. A distance function's is measured on a fine contour. */
  readonly trueLengths: Float64Array;
  /** The counts after each power of two of lines, and at the end. */
  readonly history: Checkpoint[];
  /** The number of lines behind `points` and `angles`. */
  readonly kept: number;
  readonly seconds: number;
  readonly cancelled: boolean;
  readonly #problem: Problem;
  #crossings: Crossings[] | undefined;

  constructor(problem: Problem, tally: Tally, lines: number, history: Checkpoint[], record: JobRecord) {
    super();
    ({ center: this.center, radius: this.radius, shapes: this.shapes, seed: this.seed } = problem);
    ({ seconds: this.seconds, cancelled: this.cancelled } = record);
    const perLength = lines / (Math.PI * this.radius);
    this.#problem = problem;
    this.lines = lines;
    this.kept = Math.min(problem.keep, lines);
    this.counts = tally.sums.slice();
    this.stderr = countErrors(tally, lines);
    this.trueLengths = problem.trueLengths;
    this.expected = this.trueLengths.map((length) => length * perLength);
    this.lengths = this.counts.map((count) => count / perLength);
    this.lengthStderr = this.stderr.map((error) => error / perLength);
    this.history = [...history.filter((earlier) => earlier.lines < lines), { lines, counts: this.counts }];
  }

  /** Each shape's crossings by the first `kept` lines. They are found when first asked for. */
  get crossings(): Crossings[] {
    return (this.#crossings ??= this.#problem.outlines.map((outline) => findCrossings(this, outline, this.kept)));
  }

  /** Each shape's crossing points, as x, y pairs. */
  get points(): Float64Array[] {
    return this.crossings.map(({ points }) => points);
  }

  /** Each shape's crossing angles from the normal, in radians. */
  get angles(): Float64Array[] {
    return this.crossings.map(({ angles }) => angles);
  }

  /** The first lines over the shapes, which can be dragged, and the table of counts. */
  figure(): Figure {
    const { center, radius, seed, lines } = this;
    const onDrag = (handle: string, dx: number, dy: number): Promise<Crofton> => {
      const shapes = this.shapes.map((shape, i) => (i === Number(handle) ? moved(shape, dx, dy) : shape));
      return crofton({ center, radius, seed, lines, shapes, keep: this.#problem.keep });
    };
    return { kind: 'column', children: [{ ...linesDrawing(this, this.#problem.outlines), onDrag }, countsTable(this)] };
  }

  /** Crossings a line against ℓ / πR, one point for each shape. */
  plotCounts(): Showable {
    return new Shown(countsPlot(this));
  }

  /** The counts' error against the number of lines. */
  plotError(): Showable {
    return new Shown(errorPlot(this));
  }

  /** The crossing angles against the cosine law. */
  plotAngles(): Showable {
    return new Shown(anglesPlot(this));
  }
}

/**
 * Counts the crossings of random lines through a circle. An outline of length ℓ is crossed ℓ / πR times a line.
 * @example await flat.crofton({ radius: 2, shapes: [{ type: 'disc', center: [0, 0], radius: 1 }], lines: 40_000 });
 */
export async function crofton(options: CroftonOptions): Promise<Crofton> {
  const { center, radius, shapes, seed, lines, keep, ...job } = check(optionsSchema, options, 'options');
  const outlines = shapes.map((shape, i) => outlineOf(shape, i, 'options.shapes'));
  outlines.forEach((outline, i) => {
    const reach = outline.reach(center[0]!, center[1]!);
    if (reach <= radius * (1 + 1e-9)) return;
    throw new InputError(
      `options.shapes[${i}]: this ${shapes[i]!.type} leaves the circle, so some of its crossings would be missed. ` +
        `It reaches ${Number(reach.toPrecision(6))} from the centre, and the radius is ${radius}.`,
    );
  });
  const input = { center, radius, shapes, seed };
  const problem = { ...input, keep, outlines, trueLengths: Float64Array.from(outlines, (outline) => outline.length()) };
  const tally = { sums: new Float64Array(shapes.length), squares: new Float64Array(shapes.length) };
  const history: Checkpoint[] = [];
  // Batches double up to a power of two that takes some tens of milliseconds.
  const marched = shapes.filter((shape) => shape.type === 'sdf' || (shape.type === 'segment' && shape.radius)).length;
  const cost = outlines.reduce((sum, { pieces }) => sum + Math.min(pieces.length, MANY_EDGES), 100 * marched);
  const most = 2 ** Math.max((holdsFunction(input) ? 21 : 23) - Math.ceil(Math.log2(cost + 3)), 4);
  let counted = 0;
  return runPoolTask('Crofton lines', croftonJob, input, job, {
    end: lines,
    batchSize: (first) => Math.min(Math.max(first, 16), most),
    merge({ sums, squares }, done) {
      sums.forEach((sum, i) => (tally.sums[i]! += sum));
      squares.forEach((square, i) => (tally.squares[i]! += square));
      if (2 ** Math.round(Math.log2(done)) === done) history.push({ lines: done, counts: tally.sums.slice() });
      counted = done;
    },
    result: (record) => new Crofton(problem, tally, counted, history, record),
  });
}
