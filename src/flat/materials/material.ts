import type { FlatMaterial } from '../scene.js';
import { Glossy } from './glossy.js';
import { Lambert } from './lambert.js';
import type { Scatterer } from './scatterer.js';
import { Specular } from './specular.js';

/** How a material turns light. Undefined if it reflects nothing. */
export function scattererOf(material: FlatMaterial): Scatterer | undefined {
  switch (material.type) {
    case 'lambert':
      return material.albedo > 0 ? new Lambert(material.albedo) : undefined;
    case 'glossy':
      return new Glossy(material.albedo, material.sigma);
    case 'pbr': {
      const { color, metallic = 0, roughness = 0.5 } = material;
      const shine = 0.04 * (1 - metallic) + color * metallic;
      return new Glossy(shine, 2 * Math.max(roughness ** 2, 0.001), 0.96 * color * (1 - metallic));
    }
    case 'mirror':
      return new Specular(material.color ?? 1, false);
    case 'glass':
      return new Specular(1, true);
    case 'glow':
      return undefined;
  }
}
