// The directions that materials and lights are sampled with, in the flat world and in 3D.
import * as z from 'zod';
import type { Figure } from '../figures/figure.js';
import { formatEstimate } from '../figures/format.js';
import { scattererOf } from '../flat/materials/material.js';
import type { FlatMaterial, FlatScene, Vec2 } from '../flat/scene.js';
import { checkScene as checkFlatScene, materialSchema as flatMaterialSchema } from '../flat/schema.js';
import { World } from '../flat/world.js';
import { checkScene } from '../scene/check.js';
import { materialSchema } from '../scene/schema.js';
import type { Material, Scene, Vec3 } from '../scene/types.js';
import { radians } from '../scene/vector.js';
import { type Estimate, estimate } from '../stats/estimate.js';
import { check, fields, InputError } from '../support/input.js';
import type { RenderOptions } from '../tracer/options.js';
import { fitLine } from './fit-line.js';
import { fitSphere } from './fit-surface.js';
import type { Fit } from './fit.js';
import { drawAims, drawTurns, unitVectors } from './flat-draws.js';
import { drawConnections, drawReflections } from './gpu-draws.js';
import { dimensionsSchema, drawFields, type DrawOptions } from './options.js';
import { type Quantity, SamplerTest } from './sampler-test.js';

export interface BsdfOptions extends DrawOptions {
  /** A material of a 3D scene, or of a flat one with `dimensions: 2`. */
  material: Material | FlatMaterial;
  /** From the normal. Default 30. */
  incidenceDegrees?: number;
  /** Default 3. */
  dimensions?: 2 | 3;
}

export interface LightOptions extends DrawOptions {
  scene: Scene | FlatScene;
  /** The point that aims: [x, y, z], or [x, y] in a flat scene. */
  from: Vec3 | Vec2;
  /** In 3D, as for `render`. */
  lampSampling?: RenderOptions['lampSampling'];
}

const bsdfSchema = fields({
  material: z.unknown(),
  incidenceDegrees: z.number().min(0).lt(90).default(30),
  dimensions: dimensionsSchema.default(3),
  ...drawFields,
});

const lightSchema = fields({
  scene: z.unknown(),
  from: z.array(z.number()).min(2).max(3),
  lampSampling: z.string().optional(),
  ...drawFields,
});

/** Directions, tested against their density. */
export class DirectionDraws extends SamplerTest {
  /** `directions` holds a unit vector of `dimensions` numbers for each draw that gave one. */
  constructor(
    readonly dimensions: 2 | 3,
    readonly directions: Float64Array,
    fit: Fit,
    quantity: Quantity,
  ) {
    super(fit, { isAngle: true, across: 'angle round it', ...quantity });
  }
}

/** Directions drawn from a material. The normal is the last axis, and the light was travelling towards +x. */
export class BsdfDraws extends DirectionDraws {
  /** The share of the light that is reflected: the mean weight. */
  readonly reflectance: Estimate;

  /** `weights` holds f·cos θ / density, as luminance, for every draw. */
  constructor(
    readonly weights: Float64Array,
    ...rest: ConstructorParameters<typeof DirectionDraws>
  ) {
    super(...rest);
    this.reflectance = estimate(weights);
  }

  override figure(): Figure {
    return this.plots(`Reflectance ${formatEstimate(this.reflectance.mean, this.reflectance.stderr)}.`);
  }
}

/**
 * Draws the directions that a material reflects light into, with the tracer's own code.
 * @example await sample.bsdf({ material: { type: 'pbr', color: 0.8, roughness: 0.3 }, incidenceDegrees: 60 });
 */
export async function bsdf(options: BsdfOptions): Promise<BsdfDraws> {
  const { material: given, incidenceDegrees, dimensions, ...settings } = check(bsdfSchema, options, 'options');
  const { count, bins } = settings;
  const incidence = radians(incidenceDegrees);
  const material = check<Material | FlatMaterial>(
    dimensions === 2 ? flatMaterialSchema : materialSchema,
    given,
    'options.material',
  );
  if (material.type === 'mirror' || material.type === 'glass') {
    throw new InputError(`options.material: ${material.type} sends light in single directions, so it has no density.`);
  }
  if (dimensions === 2) {
    const scatterer = scattererOf(material as FlatMaterial);
    if (!scatterer) throw new InputError('options.material: it reflects nothing, so no direction is drawn.');
    const { angles, weights, density } = drawTurns(scatterer, Math.PI - incidence, settings);
    const fit = fitLine(angles, count, density, [-Math.PI / 2, Math.PI / 2], bins);
    const directions = unitVectors(angles.map((angle) => Math.PI / 2 - angle));
    return new BsdfDraws(weights, 2, directions, fit, { label: 'angle from the normal' });
  }
  const [sin, cos] = [Math.sin(incidence), Math.cos(incidence)];
  const { directions, weights, density } = await drawReflections(material as Material, [sin, 0, -cos], settings);
  const [axis, name] = material.type === 'lambert' ? [[0, 0, 1], 'normal'] : [[sin, 0, cos], 'mirror direction'];
  const fit = await fitSphere(directions, count, density, axis, bins);
  return new BsdfDraws(weights, 3, directions, fit, { label: `angle from the ${name}` });
}

/**
 * Draws the directions of shadow rays from a point towards all of a scene's lights, with the tracer's own code.
 * @example await sample.light({ scene: scenes.cornellBox(), from: [0.2, 0.1, 0.3] });
 */
export async function light(options: LightOptions): Promise<DirectionDraws> {
  const { scene, from, lampSampling, ...settings } = check(lightSchema, options, 'options');
  const { count, bins } = settings;
  const axes = (scene as Partial<Scene> | undefined)?.camera?.position?.length ?? from.length;
  if (axes !== from.length) throw new InputError(`options.from: needs ${axes} numbers, as the scene's points have.`);
  if (from.length === 2) {
    const { angles, density } = drawAims(new World(checkFlatScene(scene as FlatScene)), from, settings);
    const fit = fitLine(angles, count, density, [-Math.PI, Math.PI], bins);
    return new DirectionDraws(2, unitVectors(angles), fit, { label: 'angle from +x' });
  }
  const sampling = lampSampling as LightOptions['lampSampling'];
  const { directions, density } = await drawConnections(checkScene(scene), from, sampling, settings);
  if (directions.length === 0) {
    throw new InputError(
      'options.scene: has no lamp or sun that is aimed at. Glowing distance fields are found only in a render.',
    );
  }
  const fit = await fitSphere(directions, count, density, undefined, bins);
  return new DirectionDraws(3, directions, fit, { label: 'angle from the mean direction' });
}
