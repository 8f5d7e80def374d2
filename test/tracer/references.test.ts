import { render } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { compareWithPbrt } from '../../src/experiments/verify/pbrt.js';
import { reference } from './scenes.js';

const sizes = { lampInFog: { width: 48, height: 36 }, godRays: { width: 160, height: 100 } };

async function pValue(name, options) {
  // Rare bright samples skew `path`'s tiles, so its intervals need more samples to be right.
  const spp = (name === 'lampInFog' ? 512 : 64) * (options.estimator === 'path' ? 4 : 1);
  const image = await render(reference(name), { ...sizes[name], spp, replicates: 32, ...options });
  expect(image.bias).toBe('unbiased');
  return (await compareWithPbrt(image, name)).pValue;
}

describe.each(['lampInFog', 'godRays'])('%s agrees with pbrt-v3 on the image and every tile', (name) => {
  test.each(['path', 'equiangular', 'light', 'auto'])('%s', async (estimator) => {
    expect(await pValue(name, { estimator })).toBeGreaterThan(1e-3);
  });
});

test('so does naive, given the samples that it needs', async () => {
  expect(await pValue('lampInFog', { estimator: 'naive', spp: 16_384 })).toBeGreaterThan(1e-3);
});

const heuristics = ['balance', 'cutoff', 'maximum', 'uniform', { type: 'power', exponent: 3.5 }];
describe.each(['path', 'equiangular', 'bidirectional'])('%s, with any weights that sum to one', (estimator) => {
  test.each([
    ...heuristics.map((heuristic) => ({ heuristic })),
    { heuristic: { wgsl: 'sqrt(own) / dot(sqrt(densities), vec4f(1))' } },
    { model: 'one', shares: { hit: 1, connect: 3 } },
    { model: 'multi', shares: { hit: 0.3 } },
  ])('%j', async (options) => {
    expect(await pValue('lampInFog', { estimator, ...options })).toBeGreaterThan(1e-3);
  });
});

test.each([{ sampler: 'independent' }, { lampSampling: 'solidAngle' }, { traversal: 'bvh' }])(
  'auto with %j',
  async (options) => {
    expect(await pValue('lampInFog', options)).toBeGreaterThan(1e-3);
  },
);

test('the comparison can fail: leaving out paths of more than six bounces is seen', async () => {
  expect(await pValue('lampInFog', { maxBounces: 6 })).toBeLessThan(1e-6);
});
