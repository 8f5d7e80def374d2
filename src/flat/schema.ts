import * as z from 'zod';
import { check, fields, InputError, suggest } from '../support/input.js';
import { functionSchema } from '../support/user-function.js';
import type { DistanceFunction, FlatMaterial, FlatScene, FlatShape, Vec2 } from './scene.js';

const coordinate = z.number().min(-1e12).max(1e12);
const size = z.number().positive().max(1e12);
const share = z.number().min(0).max(1);
const brightness = z.number().min(0).max(1e30);
const differ = (a: Vec2, b: Vec2): boolean => a[0] !== b[0] || a[1] !== b[1];

export const pointSchema = z.array(coordinate).length(2, 'a point of the flat world is [x, y]');
export const meanCosineSchema = z.number().gt(-1).lt(1);
export const boundsSchema = fields({ min: pointSchema, max: pointSchema }).refine(
  ({ min, max }) => !(min[0]! >= max[0]! || min[1]! >= max[1]!),
  'min must be below max on both axes',
);

const substanceFields = {
  sigmaT: z.number().min(0).optional(),
  meanFreePath: z.number().positive().optional(),
  albedo: share,
  g: meanCosineSchema.optional(),
};
const oneDensity = z.refine<{ sigmaT?: number; meanFreePath?: number }>(
  ({ sigmaT, meanFreePath }) => (sigmaT === undefined) !== (meanFreePath === undefined),
  'give either sigmaT or meanFreePath',
);

const glow = { emission: brightness.optional(), oneSided: z.boolean().optional() };
export const materialSchema = z.discriminatedUnion('type', [
  fields({ type: z.literal('lambert'), albedo: share, ...glow }),
  fields({ type: z.literal('glossy'), albedo: share, sigma: z.number().min(1e-5).max(2), ...glow }),
  fields({ type: z.literal('pbr'), color: share, metallic: share.optional(), roughness: share.optional(), ...glow }),
  fields({ type: z.literal('mirror'), color: share.optional(), ...glow }),
  fields({
    type: z.literal('glass'),
    ior: z.number().min(0.1).max(10),
    interior: fields(substanceFields).check(oneDensity).optional(),
    ...glow,
  }),
  fields({ type: z.literal('glow'), ...glow, emission: brightness }),
]);

const material = z.union([z.string(), materialSchema]).optional();
/** A shape whose material may be left out. */
export const shapeSchema = z.discriminatedUnion('type', [
  fields({ type: z.literal('disc'), center: pointSchema, radius: size, material }),
  fields({ type: z.literal('box'), center: pointSchema, halfSize: z.array(size).length(2), material }),
  fields({ type: z.literal('segment'), from: pointSchema, to: pointSchema, radius: size.optional(), material }).refine(
    ({ from, to }) => differ(from, to),
    'from and to are the same point',
  ),
  fields({ type: z.literal('polygon'), points: z.array(pointSchema).min(3).max(1e6), material }).refine(
    ({ points }) => points.length < 3 || points.some((point) => differ(point, points[0]!)),
    'all its points are the same',
  ),
  fields({
    type: z.literal('sdf'),
    distance: functionSchema<DistanceFunction>('(x, y) => distance'),
    bounds: boundsSchema.optional(),
    material,
  }),
]);

const cameraSchema = fields({
  position: pointSchema,
  target: pointSchema.optional(),
  headingDegrees: z.number().optional(),
  fovDegrees: z.number().positive().lt(180).optional(),
  film: fields({ from: pointSchema, to: pointSchema }).optional(),
})
  .refine(
    ({ target, headingDegrees, fovDegrees, film }) =>
      [target, headingDegrees, film].filter((given) => given !== undefined).length === 1 && !film !== !fovDegrees,
    'give fovDegrees with one of target and headingDegrees, or give film alone',
  )
  .refine(({ position, target }) => !target || differ(position, target), 'target is the same point as position')
  .refine(
    ({ position: [x, y], film }) =>
      !film || (film.from[0]! - x!) * (film.to[1]! - y!) !== (film.from[1]! - y!) * (film.to[0]! - x!),
    'position lies on the line of the film',
  );

export const sunSchema = fields({
  direction: pointSchema.refine((direction) => differ(direction, [0, 0]), 'must not be [0, 0]'),
  diameterDegrees: z.number().min(1e-6).max(180),
  irradiance: brightness,
});

const sceneSchema = fields({
  version: z.literal(1).optional(),
  camera: cameraSchema,
  materials: z.record(z.string(), materialSchema).optional(),
  shapes: z.array(shapeSchema).max(100_000),
  medium: fields({ ...substanceFields, bounds: boundsSchema.optional() })
    .check(oneDensity)
    .optional(),
  sky: brightness.optional(),
  sun: sunSchema.optional(),
});

/** The material of a shape of a checked scene. */
export function materialOf(scene: FlatScene, { material }: FlatShape): FlatMaterial {
  return typeof material === 'string' ? scene.materials![material]! : material;
}

/** Returns a checked copy of a flat scene, or throws an `InputError` that names the wrong field. */
export function checkScene(given: FlatScene): FlatScene {
  const scene = check(sceneSchema, given, 'scene') as FlatScene;
  const names = Object.keys(scene.materials ?? {});
  scene.shapes.forEach((shape, i) => {
    const field = `scene.shapes[${i}].material`;
    if (shape.material === undefined) {
      throw new InputError(
        `${field}: missing; expected a name or a material, such as { type: 'lambert', albedo: 0.5 }`,
      );
    }
    if (typeof shape.material === 'string' && !names.includes(shape.material)) {
      throw new InputError(
        `${field}: "${shape.material}" is not in scene.materials. ${suggest(shape.material, names)}`,
      );
    }
    if (shape.type === 'segment' && !shape.radius && materialOf(scene, shape).type === 'glass') {
      throw new InputError(`${field}: glass needs an inside, and a segment has none. Give the segment a radius.`);
    }
  });
  const { medium, sky, sun } = scene;
  if (medium && !medium.bounds && medium.sigmaT !== 0 && (sky || sun?.irradiance)) {
    throw new InputError('scene.medium: dust that fills the plane puts out the sky and the sun. Give it bounds.');
  }
  return scene;
}
