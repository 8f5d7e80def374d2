import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../support/input.js';
import { BLACK } from '../tracer/core/tally.js';
import type { RenderSettings } from '../tracer/options.js';
import { poolReplicates } from './replicates.js';
import { withSkewWarning } from './skew.js';
import type { ImageData, Pixels } from './types.js';

/** Settings that change the noise of one estimator, but not what it converges to. */
const FREE: readonly string[] = ['seed', 'spp', 'replicates', 'sampler', 'traversal'];

const NOT_CONTENT = { version: undefined, $schema: undefined };

/** The value without keys that are set to `undefined`, and with −0 as 0: what a trip through JSON would leave. */
function substance(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(substance);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value === 0 ? 0 : value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => (inner === undefined ? [] : [[key, substance(inner)]])),
  );
}

/** Two results of one scene as one. Throws if they measure different things, or share samples. */
export function mergeData(a: ImageData, b: ImageData): ImageData {
  if (!isDeepStrictEqual(substance({ ...a.scene, ...NOT_CONTENT }), substance({ ...b.scene, ...NOT_CONTENT })))
    throw new InputError('Cannot merge results of different scenes.');
  const keys = Object.keys({ ...a.options, ...b.options }) as (keyof RenderSettings)[];
  const differing = keys.find((key) => !FREE.includes(key) && !isDeepStrictEqual(a.options[key], b.options[key]));
  if (differing) {
    const [first, second] = [a, b].map(({ options }) => JSON.stringify(options[differing]) ?? 'not set');
    throw new InputError(`Cannot merge results whose ${differing} differs: ${first} and ${second}.`);
  }
  if (a.streams.some((stream) => b.streams.includes(stream))) {
    throw new InputError(
      'Cannot merge results that hold the same samples: the error bars would be wrong. Use different seeds.',
    );
  }
  const spp = a.spp + b.spp;
  const pool = (first: Pixels, second: Pixels): Pixels => poolPixels(first, a, second, b);
  const replicates = poolReplicates(
    a,
    a.replicates,
    b.replicates,
    Math.max(a.options.replicates, b.options.replicates, 16),
  );
  const isBlack = a.warnings.includes(BLACK) && b.warnings.includes(BLACK);
  const warnings = latestOfEachKind([...a.warnings, ...b.warnings]).filter((warning) => warning !== BLACK || isBlack);
  const names = Object.keys(a.layers).filter((name) => name in b.layers);
  return {
    ...a,
    ...pool(a, b),
    spp,
    seconds: a.seconds + b.seconds,
    compileSeconds: a.compileSeconds + b.compileSeconds,
    options: { ...a.options, spp },
    adapter: {
      name: [...new Set([a, b].flatMap(({ adapter }) => adapter.name.split(' + ')))].join(' + '),
      software: a.adapter.software && b.adapter.software,
    },
    streams: [...a.streams, ...b.streams],
    replicates,
    runs: [...a.runs, ...b.runs],
    bias: a.bias === 'unbiased' ? b.bias : a.bias,
    cancelled: b.cancelled,
    nonFinite: a.nonFinite + b.nonFinite,
    warnings: withSkewWarning(warnings, a, replicates),
    layers: Object.fromEntries(names.map((name) => [name, pool(a.layers[name]!, b.layers[name]!)])),
    ...(b.glow && { glow: b.glow }),
  };
}

/** Warnings that differ only in their numbers would pile up with every refinement. */
function latestOfEachKind(warnings: string[]): string[] {
  return [...new Map(warnings.map((warning) => [warning.replace(/[\d.]+/g, ''), warning])).values()];
}

function poolPixels(first: Pixels, a: ImageData, second: Pixels, b: ImageData): Pixels {
  const spp = a.spp + b.spp;
  const [weightA, weightB] = [a.spp / spp, b.spp / spp];
  const [dofA, dofB] = [a.replicates.samples.length - 1, b.replicates.samples.length - 1];
  const mean = new Float32Array(first.mean.length);
  const stderr = new Float32Array(mean.length);
  for (let i = 0; i < mean.length; i++) {
    const difference = second.mean[i]! - first.mean[i]!;
    const [errorA, errorB] = [dofA ? first.stderr[i]! ** 2 : 0, dofB ? second.stderr[i]! ** 2 : 0];
    mean[i] = first.mean[i]! + weightB * difference;
    // A result with one replicate has no error of its own, so the two then count as one set of replicates.
    stderr[i] = Math.sqrt(
      dofA && dofB
        ? weightA ** 2 * errorA + weightB ** 2 * errorB
        : (errorA * dofA * weightA + errorB * dofB * weightB + difference ** 2 * weightA * weightB) / (dofA + dofB + 1),
    );
  }
  return { width: first.width, height: first.height, mean, stderr };
}
