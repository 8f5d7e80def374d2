// Efficiency, 1 / (MSE × seconds). Every estimator measured is unbiased, so the MSE is the mean squared standard error.
import { adapter, render } from '../../src/index.js';

export const size = { width: 96, height: 72 };

/** Over the masked pixels of one warm render, long enough to time. */
export async function measure(scene, options, mask) {
  const { software } = await adapter();
  const seconds = software ? 2 : 0.25;
  await render(scene, { ...size, spp: 2, ...options });
  let image = await render(scene, { ...size, spp: 16, ...options });
  // Some of the time goes on every render whatever its samples, and that must not be most of it.
  const enough = Math.max(seconds, software ? 0 : 20 * image.seconds);
  while (image.seconds < enough / 2) {
    const spp = 2 ** Math.ceil(Math.log2(image.spp * Math.min((0.6 * enough) / image.seconds, 64)));
    image = await render(scene, { ...size, ...options, spp });
  }
  let [squares, count] = [0, 0];
  image.stderr.forEach((error, i) => mask[Math.floor(i / 3)] && ((squares += error ** 2), count++));
  const paths = (image.width * image.height * image.spp) / image.seconds / 1e6;
  return { efficiency: count / squares / image.seconds, paths, chosen: image.estimator };
}
