import type { Figure } from '../../../figures/figure.js';
import type { Scene } from '../../../scene/types.js';
import type { Check } from '../lab.js';
import { ratio, type Reading, reading } from '../reading.js';
import { builtIn } from '../scenes.js';

export const lampPictures: Check = {
  name: 'lamp-pictures',
  about: 'Pictures of the lamp: black fog and depth fog only darken it, and scattering brings light back',
  async run(lab) {
    const { medium, ...clear } = builtIn(lab, 'lampInFog');
    const asymmetries = [-0.6, 0, 0.6];
    const views: Record<string, Scene> = {
      'clear air': clear,
      'black fog': { ...clear, medium: { ...medium!, albedo: 0, g: 0 } },
      'depth fog': { ...clear, depthFog: { density: 0.22 } },
      ...Object.fromEntries(asymmetries.map((g) => [`g ${g}`, { ...clear, medium: { ...medium!, g } }])),
    };
    const budget = lab.budget({ width: 480, height: 360, spp: 1024 }, { width: 48, height: 36, spp: 32 });
    const names = Object.keys(views);
    const images = await Promise.all(
      names.map((name, seed) => lab.render(views[name]!, { ...budget, seed, jitter: true, maxBounces: 6 })),
    );
    const pictures = images.map((pixels, i): Figure => ({
      kind: 'picture',
      title: names[i],
      pixels,
      exposure: 0.45,
      width: lab.budget(480, 288),
    }));
    lab.figures.push({ kind: 'row', children: pictures });

    const means = Object.fromEntries(names.map((name, i) => [name, images[i]!.region()]));
    const darker = (name: string, than: string): Reading =>
      reading(`${name} over ${than}`, ratio(means[name]!, means[than]!), '≤', 1);
    return [
      darker('black fog', 'clear air'),
      darker('depth fog', 'clear air'),
      ...asymmetries.map((g) => darker('black fog', `g ${g}`)),
    ];
  },
};
