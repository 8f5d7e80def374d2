// The scene format, field by field. check.ts adds the rules that span fields.
import * as z from 'zod';
import { fields } from '../support/input.js';
import type { Scene, Sdf } from './types.js';

const LARGEST = 1e15;
const real = z.number().min(-LARGEST).max(LARGEST);
const positive = z.number().positive().max(LARGEST);
const share = z.number().min(0).max(1);
const triple = (item: z.ZodNumber): z.ZodArray<z.ZodNumber> => z.array(item).length(3);
const point = triple(real);
const direction = point.refine((v) => v.some((x) => x !== 0), 'must not be [0, 0, 0]');
const reflectance = z.union([share, triple(share)]);
const brightness = z.number().min(0).max(1e20);
const radiance = z.union([brightness, triple(brightness)]);
const bounds = fields({ min: point, max: point }).refine(
  ({ min, max }) => min.every((low, i) => low < max[i]!),
  'min must be below max on every axis',
);

/** Long arrays are read once, in check.ts: item by item here would take seconds. */
const numbers = z
  .custom<number[]>((value) => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value), {
    error: 'expected a flat array of numbers',
  })
  .meta({ type: 'array', items: { type: 'number' } });

const substance = {
  sigmaT: z.number().min(0).max(LARGEST).optional(),
  meanFreePath: positive.optional(),
  albedo: reflectance,
  g: z
    .number()
    .gt(-1)
    .lt(1)
    .refine(
      (g) => Math.abs(g) <= 0.99999 || Math.abs(g) >= 1,
      'must be within ±0.99999: past that, float32 loses the angles',
    )
    .optional(),
};
const oneDensity = [
  (given: { sigmaT?: number; meanFreePath?: number }): boolean =>
    (given.sigmaT === undefined) !== (given.meanFreePath === undefined),
  'give exactly one of sigmaT and meanFreePath',
] as const;

const glow = { emission: radiance.optional(), oneSided: z.boolean().optional() };
const microfacet = { color: reflectance, metallic: share.optional(), roughness: share.optional(), ...glow };
export const materialSchema = z.discriminatedUnion('type', [
  fields({ type: z.literal('lambert'), albedo: reflectance, ...glow }),
  fields({ type: z.literal('pbr'), ...microfacet }),
  fields({ type: z.literal('pbrUncoupled'), ...microfacet }),
  fields({ type: z.literal('mirror'), color: reflectance.optional(), ...glow }),
  fields({
    type: z.literal('glass'),
    ior: z.number().min(0.1).max(10),
    interior: fields(substance)
      .refine(...oneDensity)
      .optional(),
    ...glow,
  }),
]);

const center = point.optional();
const sdf: z.ZodType<Sdf> = z.lazy(() => sdfNode);
const several = z.array(sdf).min(1);
const sdfNode = z.discriminatedUnion('type', [
  fields({ type: z.literal('sphere'), center, radius: positive }),
  fields({ type: z.literal('box'), center, halfSize: triple(positive) }),
  fields({ type: z.literal('torus'), center, majorRadius: positive, minorRadius: positive }),
  fields({ type: z.literal('capsule'), from: point, to: point, radius: positive }),
  fields({ type: z.literal('cylinder'), center, radius: positive, halfHeight: positive }),
  fields({ type: z.literal('union'), of: several }),
  fields({ type: z.literal('intersection'), of: several }),
  fields({ type: z.literal('subtraction'), of: several }),
  fields({ type: z.literal('smoothUnion'), of: several, blend: positive }),
  fields({
    type: z.literal('transform'),
    of: sdf,
    translate: point.optional(),
    rotateDegrees: point.optional(),
    scale: positive.optional(),
  }),
  fields({ type: z.literal('twist'), of: sdf, rateDegrees: real }),
  fields({ type: z.literal('wgsl'), code: z.string().max(20_000), bounds }),
]);

const material = z.union([z.string(), materialSchema]);
const shape = z.discriminatedUnion('type', [
  fields({ type: z.literal('quad'), corners: z.array(point).length(4), material }),
  fields({ type: z.literal('sphere'), center: point, radius: positive, material }),
  fields({ type: z.literal('disc'), center: point, normal: direction, radius: positive, material }),
  fields({
    type: z.literal('mesh'),
    positions: numbers.optional(),
    indices: numbers.optional(),
    normals: numbers.optional(),
    file: z.string().optional(),
    material: material.optional(),
  }),
  fields({ type: z.literal('sdf'), sdf, material }),
]);

export const sceneSchema = fields({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  camera: fields({ position: point, target: point, up: direction.optional(), fovDegrees: z.number().gt(0).lt(180) }),
  materials: z.record(z.string(), materialSchema).optional(),
  shapes: z.array(shape),
  medium: fields({ ...substance, bounds: bounds.optional() })
    .refine(...oneDensity)
    .optional(),
  sky: radiance.optional(),
  sun: fields({ direction, diameterDegrees: z.number().min(0.01).max(180), irradiance: radiance }).optional(),
  depthFog: fields({ density: z.number().min(0).max(LARGEST), color: radiance.optional() }).optional(),
}) as z.ZodType<Scene>;
