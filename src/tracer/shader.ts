// Puts the tracer's shader together from its modules.
import { assemble, type Features } from '../gpu/assemble.js';
import common from './core/common.wgsl';
import sampler from './core/sampler.wgsl';
import tally from './core/tally.wgsl';
import uniforms from './core/uniforms.wgsl';
import bvh from './geometry/bvh.wgsl';
import field from './geometry/field.wgsl';
import primitives from './geometry/primitives.wgsl';
import surface from './geometry/surface.wgsl';
import distant from './lights/distant.wgsl';
import glow from './lights/glow.wgsl';
import lampTree from './lights/lamp-tree.wgsl';
import lamp from './lights/lamp.wgsl';
import lights from './lights/lights.wgsl';
import sphericalTriangle from './lights/spherical-triangle.wgsl';
import type { RenderSettings } from './options.js';
import cameraPath from './paths/camera-path.wgsl';
import camera from './paths/camera.wgsl';
import equiangular from './paths/equiangular.wgsl';
import lampSplats from './paths/lamp-splats.wgsl';
import lightPath from './paths/light-path.wgsl';
import mis from './paths/mis.wgsl';
import photons from './paths/photons.wgsl';
import record from './paths/record.wgsl';
import shadows from './paths/shadows.wgsl';
import vertexCache from './paths/vertex-cache.wgsl';
import walk from './paths/walk.wgsl';
import work from './paths/work.wgsl';
import glossy from './scattering/glossy.wgsl';
import medium from './scattering/medium.wgsl';
import phase from './scattering/phase.wgsl';
import specular from './scattering/specular.wgsl';
import vertex from './scattering/vertex.wgsl';

/** What a scene is made of, with no entry point. */
const sceneModules = [
  ...[uniforms, common, sampler, tally],
  ...[primitives, bvh, field, surface],
  ...[phase, medium, vertex, glossy, specular],
  ...[lights, lamp, lampTree, sphericalTriangle, distant, glow],
];
const pathModules = [
  mis,
  work,
  shadows,
  camera,
  walk,
  cameraPath,
  lightPath,
  lampSplats,
  vertexCache,
  equiangular,
  photons,
  record,
];

const KEPT = 64;
const assembled = new Map<string, string>();

export function sceneShader(features: Features): string {
  return assemble(sceneModules.join('\n'), features);
}

export function tracerShader(features: Features): string {
  const key = JSON.stringify(features);
  if (!assembled.has(key)) {
    if (assembled.size === KEPT) assembled.clear();
    assembled.set(key, sceneShader(features) + assemble(pathModules.join('\n'), features));
  }
  return assembled.get(key)!;
}

/** The code with the user's edits made, and a warning for each that matched nothing. */
export function editShader(
  given: string,
  edits: RenderSettings['shaderEdits'] = [],
): { code: string; warnings: string[] } {
  let code = given;
  const warnings = edits.length > 0 ? ['The shader was edited, so the image is only as right as the edits.'] : [];
  for (const { find, replace } of edits) {
    if (!code.includes(find)) warnings.push(`This shader edit matched nothing: ${find}`);
    code = code.replaceAll(find, () => replace);
  }
  return { code, warnings };
}
