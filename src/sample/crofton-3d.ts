import * as z from 'zod';
import type { TableFigure } from '../figures/figure.js';
import { Showable } from '../figures/showable.js';
import { countErrors, type Tally } from '../flat/crofton-count.js';
import type { Geometry, MeshFile, Scene, Shape, Vec3 } from '../scene/types.js';
import { seedSchema } from '../stats/random.js';
import { check, fields, InputError } from '../support/input.js';
import { checkOptions } from '../tracer/options.js';
import { probe } from '../tracer/probe.js';
import { prepare } from '../tracer/render.js';
import { runTask } from '../work/task.js';
import helpers from './crofton.wgsl';
import { cameraAt } from './gpu-draws.js';
import { measureShape } from './measure-shape.js';

export interface Crofton3dOptions {
  /** Of the ball that the lines pass through. Every shape must lie inside it. */
  radius: number;
  /** Default `[0, 0, 0]`. */
  center?: Vec3;
  /** Any shapes of the tracer. Materials are ignored. */
  shapes: readonly (Geometry | Shape | MeshFile)[];
  /** Default 100,000. */
  lines?: number;
  seed?: number;
  /** Aborting it returns what is finished, with `cancelled` set. */
  signal?: AbortSignal;
}

const optionsSchema = fields({
  radius: z.number().positive(),
  center: z.array(z.number()).length(3).default([0, 0, 0]),
  shapes: z.array(z.looseObject({})).min(1).max(1000),
  lines: z.int().min(1).max(1e10).default(100_000),
  seed: seedSchema,
  signal: z.instanceof(AbortSignal).optional(),
});

/** As in crofton.wgsl. */
const LINES_A_THREAD = 8;

/** Crossings of random lines with some 3D shapes. Every array has one entry for each shape. */
export class Crofton3d extends Showable {
  readonly counts: Float64Array;
  /** The prediction N·A / 2πR²; NaN where no formula gives the area. */
  readonly expected: Float64Array;
  /** The measured standard error of each count. */
  readonly stderr: Float64Array;
  /** Each shape's area as estimated from its count, and the error of that. */
  readonly areas: Float64Array;
  readonly areaStderr: Float64Array;

  /** `trueAreas` are by geometry, or NaN. */
  constructor(
    readonly types: string[],
    readonly radius: number,
    readonly lines: number,
    readonly trueAreas: Float64Array,
    readonly cancelled: boolean,
    tally: Tally,
  ) {
    super();
    const perArea = lines / (2 * Math.PI * radius ** 2);
    this.counts = tally.sums;
    this.stderr = countErrors(tally, lines);
    this.expected = trueAreas.map((area) => area * perArea);
    this.areas = this.counts.map((count) => count / perArea);
    this.areaStderr = this.stderr.map((error) => error / perArea);
  }

  figure(): TableFigure {
    const columns = [this.counts, this.stderr, this.expected, this.areas, this.areaStderr, this.trueAreas];
    return {
      kind: 'table',
      columns: ['shape', 'crossings', '±', 'N·A / 2πR²', 'area from count', '± ', 'A'],
      rows: this.types.map((type, i) => [
        type,
        ...columns.map((column) => (Number.isNaN(column[i]) ? null : column[i]!)),
      ]),
      caption: `${this.lines} lines through a ball of radius ${this.radius}.`,
    };
  }
}

function leavesBall(index: number, reach: number, radius: number): InputError {
  return new InputError(
    `options.shapes[${index}]: it leaves the ball, so some of its crossings would be missed. ` +
      `It reaches at least ${Number(reach.toPrecision(4))} from the centre, and the radius is ${radius}.`,
  );
}

/** One shape as a scene of its own, with its file read in. */
async function sceneOf(shape: object, index: number, center: Vec3): Promise<Scene> {
  const shapes = [{ ...shape, material: { type: 'lambert', albedo: 1 } }] as Shape[];
  try {
    return (await prepare({ camera: cameraAt(center), shapes }, checkOptions({ estimator: 'path' }).settings)).job
      .scene;
  } catch (error) {
    if (error instanceof InputError)
      error.message = error.message.replaceAll('scene.shapes[0]', `options.shapes[${index}]`);
    throw error;
  }
}

/**
 * Counts on the GPU the crossings of random lines through a ball. A surface of area A is crossed A / 2πR² times a line.
 * @example await crofton3d({ radius: 2, shapes: [{ type: 'sdf', sdf: { type: 'torus', majorRadius: 1, minorRadius: 0.3 } }] });
 */
export async function crofton3d(options: Crofton3dOptions): Promise<Crofton3d> {
  const { radius, center, shapes, lines, seed, signal } = check(optionsSchema, options, 'options');
  const subjects: { scene: Scene; area: number; reach: number }[] = [];
  for (const [index, shape] of shapes.entries()) {
    const scene = await sceneOf(shape, index, center);
    const parts = scene.shapes.map((part) => measureShape(part as Geometry, center));
    const reach = Math.max(...parts.map((part) => part.reach));
    // A field's bounds are loose, so it is judged by where it is crossed.
    if (shape.type !== 'sdf' && reach > radius * (1 + 1e-6)) throw leavesBall(index, reach, radius);
    subjects.push({ scene, reach, area: parts.reduce((sum, part) => sum + part.area, 0) });
  }

  return runTask('Crofton lines', signal, async (task) => {
    const tally = { sums: new Float64Array(shapes.length), squares: new Float64Array(shapes.length) };
    const allThreads = Math.ceil(lines / LINES_A_THREAD);
    const shared = { helpers, options: { seed }, body: 'countCrossings(index + 1u == batch.endItem);', outputs: 4 };
    const balls: number[][] = [];
    for (const { scene, reach } of subjects) {
      const { frame } = await probe({ ...shared, scene, inputs: new Float32Array(6), threads: 1 });
      balls.push([...frame.point(center), radius / frame.unit, reach / frame.unit]);
    }
    let done = 0;
    for (let first = 0, most = 2048; first < allThreads && (first === 0 || !task.signal.aborted);) {
      const threads = Math.min(most, allThreads - first);
      done = Math.min((first + threads) * LINES_A_THREAD, lines);
      const inLastThread = done - (first + threads - 1) * LINES_A_THREAD;
      let slowest = 0;
      for (const [index, { scene }] of subjects.entries()) {
        const began = performance.now();
        const inputs = Float32Array.of(...balls[index]!, inLastThread);
        const { values } = await probe({ ...shared, scene, inputs, first, threads });
        slowest = Math.max(slowest, performance.now() - began);
        for (let at = 0; at < values.length; at += 4) {
          tally.sums[index]! += values[at]!;
          tally.squares[index]! += values[at + 1]!;
          if (values[at + 2]! > 1.001) throw leavesBall(index, values[at + 2]! * radius, radius);
          if (values[at + 3]! > 0)
            throw new InputError(`options.shapes[${index}]: a line crosses it too often to follow.`);
        }
      }
      first += threads;
      // Batches grow while they are quick. A line depends only on its number, so the counts do not depend on timing.
      if (slowest < 150) most = Math.min(2 * most, 2 ** 21);
      task.report(done / lines);
    }
    const types = subjects
      .map(({ scene }) => scene.shapes[0] as Geometry)
      .map((shape) => (shape.type === 'sdf' ? `sdf ${shape.sdf.type}` : shape.type));
    return new Crofton3d(
      types,
      radius,
      done,
      Float64Array.from(subjects, ({ area }) => area),
      done < lines,
      tally,
    );
  });
}
