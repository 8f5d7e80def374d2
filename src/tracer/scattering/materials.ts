// Materials and glass solids as the rows that vertex.wgsl and medium.wgsl read.
import { logCode } from '../../glow/brightness-code.js';
import type { Features } from '../../gpu/assemble.js';
import { extinction } from '../../scene/check.js';
import { limits } from '../../scene/limits.js';
import type { Material } from '../../scene/types.js';
import { ballAround, luminance, rgb, times } from '../../scene/vector.js';
import { InputError } from '../../support/input.js';
import { putRow } from '../core/rows.js';
import type { Body } from '../geometry/geometry.js';

type Glass = Extract<Material, { type: 'glass' }>;

/** In the order of the constants in vertex.wgsl. */
export const materialKinds = ['lambert', 'pbr', 'pbrUncoupled', 'mirror', 'glass'] as const;

export const isSpecular = ({ type }: Material): boolean => type === 'mirror' || type === 'glass';

const solidKey = ({ ior, interior }: Glass): string => JSON.stringify([ior, interior]);

/** The distinct glasses, largest solid first: where solids overlap, the smaller one counts. */
function solidsOf(bodies: Body[]): Map<string, Glass> {
  const glass = bodies.filter(({ material }) => material.type === 'glass');
  glass.sort((a, b) => ballAround(b.box).radius - ballAround(a.box).radius || a.index - b.index);
  const solids = new Map(glass.map(({ material }) => [solidKey(material as Glass), material as Glass]));
  if (solids.size > limits.glasses) {
    throw new InputError(`scene.shapes: ${solids.size} different glasses are past the limit of ${limits.glasses}`);
  }
  return solids;
}

export function materialTables(
  bodies: Body[],
  lengthUnit: number,
  lightUnit: number,
): { materials: Float32Array; solids: number[]; features: Features; isMilky: boolean } {
  const glasses = solidsOf(bodies);
  const solidKeys = [...glasses.keys()];
  const materials = new Float32Array(12 * bodies.length);
  bodies.forEach(({ material }, i) => {
    const color = 'albedo' in material ? material.albedo : 'color' in material ? material.color : 1;
    const { roughness = 0.5, metallic = 0 } = material as { roughness?: number; metallic?: number };
    const solid = material.type === 'glass' ? 1 + solidKeys.indexOf(solidKey(material)) : 0;
    const emission = rgb(material.emission ?? 0);
    putRow(materials, 12 * i, rgb(color ?? 1), materialKinds.indexOf(material.type));
    putRow(materials, 12 * i + 4, [Math.max(roughness ** 2, 0.001), metallic, solid], logCode(luminance(emission)));
    putRow(materials, 12 * i + 8, times(emission, 1 / lightUnit), Number(material.oneSided ?? false));
  });
  const air: Glass = { type: 'glass', ior: 1 };
  const solids = [air, ...glasses.values()].flatMap(({ ior, interior }) => [
    ...[...rgb(interior?.albedo ?? 0), extinction(interior) * lengthUnit],
    ...[interior?.g ?? 0, ior, 0, 0],
  ]);
  const features = {
    GLOSSY: bodies.some(({ material }) => material.type.startsWith('pbr')),
    SPECULAR: bodies.some(({ material }) => isSpecular(material)),
    GLASS: glasses.size > 0,
  };
  return {
    materials,
    solids,
    features,
    isMilky: [...glasses.values()].some((glass) => extinction(glass.interior) > 0),
  };
}
