// Runs the user's own sampler and density, each written in TypeScript or in WGSL.
import { gpu } from '../gpu/gpu.js';
import { checkUserFunction, userFunctionText } from '../gpu/user-code.js';
import { Random } from '../stats/random.js';
import { InputError } from '../support/input.js';
import { guarded } from '../support/user-function.js';
import { probe, type ProbeRequest } from '../tracer/probe.js';
import type { BatchDensity } from './cell-masses.js';
import { evenEdges } from './fit.js';
import { nonZeroVectors } from './gpu-draws.js';
import type { DrawSettings } from './options.js';

/** An expression, or the body of a function. It may use `PI`. */
export interface Wgsl {
  wgsl: string;
}

/**
 * Turns independent uniform numbers, strictly between 0 and 1, into a draw; `random` gives more of them. It may return
 * null for no draw. In WGSL it has `u`, `v` and `w`, and on the sphere the zero vector is no draw.
 */
export type UserSampler<Value> = ((u: number, v: number, w: number, random: () => number) => Value | null) | Wgsl;

/** The density at `x`, which is also its name in WGSL. */
export type UserDensity<Value> = ((x: Value) => number) | Wgsl;

/** The numbers in one draw. */
type Size = 1 | 2 | 3;

const wgslType = (size: Size): string => (size === 1 ? 'f32' : `vec${size}f`);

async function probeWith(
  field: string,
  signature: string,
  { wgsl }: Wgsl,
  request: ProbeRequest,
): Promise<Float32Array> {
  const own = { field: `options.${field}.wgsl`, signature, code: wgsl };
  await checkUserFunction(await gpu(), own);
  return (await probe({ ...request, helpers: userFunctionText(own) })).values;
}

/** The values of the draws that gave one, end to end. */
export async function runSampler(
  own: UserSampler<number | ArrayLike<number>>,
  size: Size,
  { count, seed }: DrawSettings,
): Promise<Float64Array> {
  if (typeof own !== 'function') {
    const puts = size === 1 ? 'put(0u, x);' : `for (var k = 0u; k < ${size}u; k++) { put(k, x[k]); }`;
    const body = `let u = random3() * (1.0 - 0x1p-23) + 0x1p-24; let x = userSample(u.x, u.y, u.z, PI); ${puts}`;
    const signature = `fn userSample(u: f32, v: f32, w: f32, PI: f32) -> ${wgslType(size)}`;
    const values = await probeWith('sample', signature, own, {
      body,
      options: { seed },
      threads: count,
      outputs: size,
    });
    return size === 3 ? nonZeroVectors(values, 3) : Float64Array.from(values);
  }
  const wanted = size === 1 ? 'a number, or null' : `an array of ${size} numbers, or null`;
  const sampler = guarded('options.sample', own, wanted, (value) =>
    size === 1
      ? value === null || typeof value === 'number'
      : value === null || (value as number[] | undefined)?.length === size,
  );
  const random = new Random(seed);
  const next = (): number => random.next();
  const values = new Float64Array(count * size);
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const value = sampler(next(), next(), next(), next);
    if (value === null) continue;
    if (typeof value === 'number') values[kept] = value;
    else values.set(value, kept);
    kept += size;
  }
  return values.slice(0, kept);
}

function checked<Value>(own: (x: Value) => number): (x: Value) => number {
  return guarded(
    'options.density',
    own,
    'a number that is at least 0',
    (value) => typeof value === 'number' && value >= 0,
  );
}

export function batchDensity(own: UserDensity<number[]>, size: Size): BatchDensity {
  if (typeof own === 'function') {
    const density = checked(own);
    return async (points) =>
      new Float64Array(points.length / size).map((_, i) =>
        density(
          size === 2 ? [points[2 * i]!, points[2 * i + 1]!] : [points[3 * i]!, points[3 * i + 1]!, points[3 * i + 2]!],
        ),
      );
  }
  return async (points) => {
    const parts = Array.from({ length: size }, (_, k) => `inputs[${size}u * index + ${k}u]`);
    const values = await probeWith('density', `fn userDensity(x: ${wgslType(size)}, PI: f32) -> f32`, own, {
      body: `put(0u, userDensity(${wgslType(size)}(${parts.join(', ')}), PI));`,
      inputs: Float32Array.from(points),
      threads: points.length / size,
      outputs: 1,
    });
    const wrong = values.findIndex((value) => !(value >= 0 && value < Infinity));
    if (wrong < 0) return values;
    const at = Array.from(points.subarray(size * wrong, size * (wrong + 1)), (value) => value.toPrecision(6));
    throw new InputError(
      `options.density.wgsl: gave ${values[wrong]} at (${at.join(', ')}), but must be at least 0\n  ${own.wgsl}`,
    );
  };
}

/** The density on an interval. One in WGSL is tabulated finely, and most finely near the ends, where poles are common. */
export async function lineDensity(
  own: UserDensity<number>,
  [from, to]: readonly [number, number],
): Promise<(x: number) => number> {
  if (typeof own === 'function') return checked(own);
  const cells = 2 ** 17;
  // The table is even in a coordinate t from 0 to 1. An infinite end is brought in by a tangent.
  const finite = Number.isFinite(to - from);
  const [low, high] = finite ? [from, to] : [Math.atan(from), Math.atan(to)];
  const toX = (t: number): number =>
    (finite ? Number : Math.tan)(low + (high - low) * Math.sin((Math.PI / 2) * t) ** 2);
  const toT = (x: number): number =>
    Math.asin(Math.sqrt(((finite ? x : Math.atan(x)) - low) / (high - low))) / (Math.PI / 2);
  // Rounding to 32 bits must not put a point on an end.
  const inset = (end: number): number => (Number.isFinite(end) ? 2 ** -23 * Math.abs(end) : 0);
  const points = evenEdges(0.5 / cells, 1 - 0.5 / cells, cells - 1).map((t) =>
    Math.min(Math.max(toX(t), from + inset(from), -1e9), to - inset(to), 1e9),
  );
  const table = await batchDensity(own, 1)(points);
  return (x) => {
    if (Math.abs(x) > 1e9 && !finite) return 0;
    const place = Math.min(Math.max(toT(x) * cells - 0.5, 0), cells - 1);
    const i = Math.min(Math.floor(place), cells - 2);
    return table[i]! + (place - i) * (table[i + 1]! - table[i]!);
  };
}
