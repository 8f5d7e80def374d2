import type { Material as GltfMaterial } from '@gltf-transform/core';
import type { EmissiveStrength, IOR, Transmission } from '@gltf-transform/extensions';
import type { Material } from '../types.js';
import { type Notes, plain } from './model.js';

/** The nearest of our materials to a glTF one. */
export function convertMaterial(source: GltfMaterial | null, notes: Notes): Material {
  if (!source) return plain;
  // A texture picks the few spots that glow. Without it the whole surface would.
  const strength = source.getEmissiveTexture()
    ? 0
    : (source.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1);
  if (source.getEmissiveTexture()) notes.material('emission that depends on a texture is left out');
  const emission = source.getEmissiveFactor().map((value) => value * strength);
  const glow = emission.some((value) => value !== 0) ? { emission } : {};

  const [r, g, b, alpha] = source.getBaseColorFactor();
  const [metallic, roughness] = [source.getMetallicFactor(), source.getRoughnessFactor()];
  const transmission = source.getExtension<Transmission>('KHR_materials_transmission')?.getTransmissionFactor() ?? 0;
  if (transmission >= 0.5) {
    if (transmission < 1 || roughness > 0 || Math.min(r, g, b) < 1) notes.material('glass is clear and smooth');
    return { type: 'glass', ior: source.getExtension<IOR>('KHR_materials_ior')?.getIOR() || 1.5, ...glow };
  }
  if (transmission > 0 || (alpha < 1 && source.getAlphaMode() !== 'OPAQUE')) {
    notes.material('partly transparent surfaces are opaque');
  }
  return { type: 'pbr', color: [r, g, b], metallic, roughness, ...glow };
}
