import type { Figure } from '../../../figures/figure.js';
import type { Pixels } from '../../../image/types.js';
import { estimate } from '../../../stats/estimate.js';
import type { Check } from '../lab.js';
import { reading } from '../reading.js';
import { builtIn, luminances, pixelsClearOf } from '../scenes.js';

export const godRays: Check = {
  name: 'god-rays',
  about: 'Haze puts shafts of light where there is no surface, and depth fog cannot',
  async run(lab) {
    const scene = builtIn(lab, 'godRays');
    const size = lab.budget({ width: 640, height: 400 }, { width: 64, height: 40 });
    const options = { ...size, spp: lab.budget(1536, 32), jitter: true, maxBounces: 8 };
    const clear = { ...scene, medium: undefined };
    const images = await Promise.all([
      lab.render(scene, options),
      lab.render({ ...clear, depthFog: { density: 0.16, color: [0.35, 0.34, 0.32] } }, options),
      lab.render(clear, options),
    ]);
    const titles = ['haze', 'depth fog', 'clear air'];
    const pictures = images.map((pixels, i): Figure => ({
      kind: 'picture',
      title: titles[i],
      pixels,
      exposure: 0.22,
      width: lab.budget(640, 320),
    }));
    lab.figures.push({ kind: 'row', children: pictures });

    const empty = lab.bench.once('empty pixels', () => pixelsClearOf(scene.shapes, scene.camera, size));
    const inEmptySpace = (image: Pixels): { count: number; mean: number; spread: number } => {
      const values = luminances(image).filter((_, pixel) => empty[pixel]);
      const { mean, stderr } = estimate(values);
      return { count: values.length, mean, spread: stderr * Math.sqrt(values.length) };
    };
    const [haze, fog, none] = [inEmptySpace(images[0]), inEmptySpace(images[1]), inEmptySpace(images[2])];
    return [
      reading('haze: mean in empty space', haze.mean, '≥', 0.02),
      reading('haze: spread in empty space', haze.spread, '≥', Math.max(0.5, 1000 * fog.spread)),
      reading('depth fog: spread over mean there', fog.spread / fog.mean, '=', 0, 1e-4),
      reading('clear air: mean there', none.mean, '=', 0),
      reading('pixels that see no surface', haze.count, '≥', 500),
    ];
  },
};
