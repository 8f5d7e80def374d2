// Draws from the GPU tracer's own WGSL functions, so that a histogram tests the code that renders.
import type { Material, Scene, Vec3 } from '../scene/types.js';
import type { RenderOptions } from '../tracer/options.js';
import { probe, type ProbeRequest } from '../tracer/probe.js';
import aiming from './aiming.wgsl';
import bench from './bench.wgsl';
import type { BatchDensity } from './cell-masses.js';
import type { DrawSettings } from './options.js';
import scattering from './scattering.wgsl';

export interface SphereDraws {
  /** x, y, z of each draw that gave a direction. */
  directions: Float64Array;
  /** For every draw. */
  weights: Float64Array;
  /** Per solid angle. */
  density: BatchDensity;
}

/** A camera for a scene that is only probed. */
export function cameraAt(position: Vec3): Scene['camera'] {
  const [x, y, z] = position as [number, number, number];
  return { position, target: [x, y, z - 1 - Math.abs(z)], fovDegrees: 45 };
}

/** The first three of every `stride` values, but for those that are all 0. */
export function nonZeroVectors(values: Float32Array, stride: number): Float64Array {
  const vectors = new Float64Array((3 * values.length) / stride);
  let kept = 0;
  for (let at = 0; at < values.length; at += stride) {
    if (values[at] === 0 && values[at + 1] === 0 && values[at + 2] === 0) continue;
    for (let k = 0; k < 3; k++) vectors[kept++] = values[at + k]!;
  }
  return vectors.slice(0, kept);
}

/** `code` defines `drawDirection` and `densityOf`. */
async function drawWith(
  code: string,
  parameters: number[],
  { count, seed }: DrawSettings,
  request: Pick<ProbeRequest, 'scene' | 'features' | 'options'>,
): Promise<SphereDraws> {
  const shared = { ...request, options: { ...request.options, seed }, helpers: bench + code };
  const inputs = Float32Array.from(parameters);
  const { values } = await probe({ ...shared, body: 'drawDirection();', inputs, threads: count, outputs: 4 });
  return {
    directions: nonZeroVectors(values, 4),
    weights: new Float64Array(count).map((_, i) => values[4 * i + 3]!),
    async density(points) {
      const withPoints = new Float32Array(parameters.length + points.length);
      withPoints.set(parameters);
      withPoints.set(points, parameters.length);
      const body = `put(0u, densityOf(inputVector(${parameters.length}u + 3u * index)));`;
      return (await probe({ ...shared, body, inputs: withPoints, threads: points.length / 3, outputs: 1 })).values;
    },
  };
}

export async function drawFlights(meanFreePath: number, { count, seed }: DrawSettings): Promise<Float64Array> {
  const body = 'put(0u, sampleFreeFlight(inputs[0], random()));';
  const inputs = Float32Array.of(1 / meanFreePath);
  const request = { features: { MEDIUM: true }, options: { seed }, body, inputs, threads: count, outputs: 1 };
  return Float64Array.from((await probe(request)).values);
}

/** Turns light that travels along +x at a particle. */
export function drawPhase(g: number, settings: DrawSettings): Promise<SphereDraws> {
  return drawWith(scattering, [1, 0, 0, g], settings, { features: { MEDIUM: true } });
}

/** Reflects light that travels along `heading` from a surface whose normal is +z. */
export function drawReflections(material: Material, heading: Vec3, settings: DrawSettings): Promise<SphereDraws> {
  const scene: Scene = {
    camera: cameraAt([0, 0, 2]),
    shapes: [{ type: 'sphere', center: [0, 0, 0], radius: 1, material }],
  };
  return drawWith(scattering, [...heading, -2], settings, { scene, features: { MEDIUM: true } });
}

/** Aims at a scene's lights from a point. */
export function drawConnections(
  scene: Scene,
  from: Vec3,
  lampSampling: RenderOptions['lampSampling'],
  settings: DrawSettings,
): Promise<SphereDraws> {
  return drawWith(aiming, [0], settings, {
    scene: { ...scene, camera: cameraAt(from) },
    features: { LAMPS: true, SUN: true, SKY: true },
    options: { lampSampling },
  });
}
