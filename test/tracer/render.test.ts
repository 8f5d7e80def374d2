import { execFileSync } from 'node:child_process';
import { adapter, InputError, render, scenes, shaderText } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { expectAgreement, tiny } from './agree.js';
import { ball, glow, lampScenes, level, matte, reference, stage } from './scenes.js';

const lamp = reference('lampInFog');
const camera = { position: [0, 0, 5], target: [0, 0, 0], fovDegrees: 40 };

describe('a result', () => {
  test('has the same bits for the same seed, and others for another', async () => {
    const [a, b, c] = await Promise.all(
      [1, 1, 2].map((seed) => render(scenes.lampInFog(), { ...tiny, spp: 100, seed })),
    );
    expect([a.mean, a.stderr]).toEqual([b.mean, b.stderr]);
    expect(a.mean).not.toEqual(c.mean);
    expect(a).toMatchObject({ width: 24, height: 18, spp: 100, bias: 'unbiased', adapter: await adapter() });
  });

  test('has row 0 on top, and +x on the right', async () => {
    const { mean } = await render(
      { camera, shapes: [ball([1, 1, 0], 0.5, glow([1, 0, 0]))] },
      { width: 2, height: 2, spp: 64 },
    );
    expect([...mean].map(Math.sign)).toEqual([0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
  });

  test('has NaN errors with one replicate, never 0', async () => {
    const image = await render(lamp, { ...tiny, spp: 8, replicates: 1 });
    expect(image.stderr.every(Number.isNaN)).toBe(true);
    expect(image.region().stderr).toBeNaN();
  });

  test('loses no precision at a million samples', async () => {
    const { mean, spp } = await render({ camera, shapes: [], sky: 0.1 }, { width: 2, height: 2, spp: 1_000_003 });
    expect(spp).toBe(1_000_003);
    for (const value of mean) expect(Math.abs(value / 0.1 - 1)).toBeLessThan(2e-6);
  });

  test("gives a one-pixel region that pixel's own error", async () => {
    const image = await render(lamp, { ...tiny, spp: 64 });
    const { channels } = image.region({ x: 5, y: 7, width: 1, height: 1 });
    expect(channels[1].mean / image.mean[3 * (7 * 24 + 5) + 1]).toBeCloseTo(1, 5);
    expect(channels[1].stderr / image.stderr[3 * (7 * 24 + 5) + 1]).toBeCloseTo(1, 4);
    expect(() => image.region({ x: 20, y: 0, width: 5, height: 1 })).toThrow(/inside the 24 × 18 image/);
  });

  test('keeps right errors when its replicates do not all fit at once', async () => {
    const image = await render(
      { camera, shapes: [level([0, -1, 0], 50, matte(0.5)), ball([0, 0, 0], 1, matte(0))], sky: 1 },
      { width: 256, height: 192, spp: 300, replicates: 300, maxBounces: 1 },
    );
    expect(image.replicates.tile).toBeGreaterThan(1);
    expect(image.replicates.samples).toHaveLength(300);
    const green = image.mean.filter((_, i) => i % 3 === 1);
    expect(image.region().mean).toBeCloseTo(green.reduce((a, b) => a + b) / green.length, 5);
    // Under the ball each sample is 0 or 0.5, so the error follows from the mean.
    const at = 3 * (150 * 256 + 128);
    expect(image.stderr[at]).toBeCloseTo(Math.sqrt((image.mean[at] * (0.5 - image.mean[at])) / 299), 6);
    expect(image.stderr[at]).toBeGreaterThan(0);
  });

  test('counts samples that are not finite', async () => {
    const shaderEdits = [
      {
        find: 'let weighted = find.unweighted * find.weight;',
        replace: 'let weighted = find.unweighted * exp(1000.0 * find.weight);',
      },
    ];
    const image = await render({ camera, shapes: [], sky: 1 }, { width: 2, height: 2, spp: 4, shaderEdits });
    expect(image.nonFinite).toBe(16);
    expect(image.warnings.join()).toMatch(/16 samples were NaN or infinite/);
  });
});

describe('a shader', () => {
  const clear = { ...lamp, medium: undefined };

  test('for σt = 0 is, like its image, that of a scene with no medium', async () => {
    const empty = { ...lamp, medium: { ...lamp.medium, sigmaT: 0 } };
    expect(await shaderText(empty)).toBe(await shaderText(clear));
    expect(await shaderText(clear)).not.toMatch(/sampleFreeFlight|glossyLobe|meetTree|marchField/);
    expect((await render(empty, tiny)).mean).toEqual((await render(clear, tiny)).mean);
  });

  test('does not change with a number', async () => {
    const changed = scenes.lampInFog();
    Object.assign(changed.medium, { g: 0, sigmaT: 3, albedo: 0.1 });
    changed.camera = { position: [3, 9, -2], target: [0, 0, 0], fovDegrees: 100 };
    changed.materials.floor.color = [1, 0, 0];
    changed.materials.lamp.emission = 1e6;
    expect(await shaderText(changed, { width: 7, spp: 3, seed: 9, maxBounces: 2 })).toBe(
      await shaderText(scenes.lampInFog()),
    );
  });
});

describe('traversals', () => {
  test.each(['a coarse smooth-shaded mesh', 'lamps of every kind', 'glass and a mirror'])(
    'give the same answers on %s',
    async (name) => {
      const [list, bvh] = await Promise.all(
        ['list', 'bvh'].map((traversal) => render(lampScenes[name], { ...tiny, spp: 8, estimator: 'path', traversal })),
      );
      // Rounding turns a rare path another way.
      const differing = list.mean.filter((value, i) => Math.abs(value - bvh.mean[i]) > 2e-3 * value);
      expect(differing.length).toBeLessThan(0.02 * list.mean.length);
    },
  );

  test.each(['list', 'bvh'])('show a lamp that lies in a wall (%s)', async (traversal) => {
    const shapes = [level([0, 0, 0], 3, matte(0.5)), level([0, 0, 0], 1, glow(2)), level([0, 0, 0], 4, matte(0.5))];
    const above = { position: [0.3, 3, 0.2], target: [0, 0, 0], fovDegrees: 10 };
    expect(
      (await render({ camera: above, shapes }, { ...tiny, spp: 4, traversal })).mean.every((value) => value === 2),
    ).toBe(true);
  });

  test('see a mesh that was changed in place', async () => {
    const mesh = {
      type: 'mesh',
      positions: new Float32Array([-9, -9, 0, 9, -9, 0, 0, 9, 0]),
      indices: [0, 1, 2],
      material: glow(1),
    };
    const first = await render({ camera, shapes: [mesh] }, { ...tiny, spp: 1, traversal: 'bvh' });
    first.scene.shapes[0].positions.set([9, 9, 0, 10, 9, 0, 9, 10, 0]);
    const second = await render(first.scene, { ...tiny, spp: 1, traversal: 'bvh' });
    const third = await render({ camera, shapes: [mesh] }, { ...tiny, spp: 1, traversal: 'bvh' });
    expect([first, second, third].map((image) => image.region().mean)).toEqual(
      [1, 0, 1].map((value) => expect.closeTo(value)),
    );
  });
});

describe('long renders', () => {
  test('report progress, and keep their image when stopped', async () => {
    const stop = new AbortController();
    const seen = [];
    const onProgress = ({ fraction, image }) => {
      seen.push([fraction, image.spp]);
      if (image.spp >= 512) stop.abort();
    };
    const image = await render(lamp, { ...tiny, spp: 2 ** 28, signal: stop.signal, onProgress });
    expect(image).toMatchObject({ cancelled: true, spp: seen.at(-1)[1] });
    expect(seen.every(([fraction, spp]) => fraction === spp / 2 ** 28)).toBe(true);
    expectAgreement(image, await render(lamp, { ...tiny, spp: 512, seed: 2 }));
    await expect(render(lamp, { signal: stop.signal })).rejects.toThrow(/abort/i);
  });

  test('refine with fresh samples, and the error falls as it should', async () => {
    const first = await render(lamp, { ...tiny, spp: 64, sampler: 'independent' });
    const finer = await (await first.refine()).refine({ spp: 128 });
    expect([first.spp, finer.spp, new Set(finer.streams).size]).toEqual([64, 256, 3]);
    expect(finer.relativeError / first.relativeError).toBeCloseTo(0.5, 1);
    expectAgreement(finer, await render(lamp, { ...tiny, spp: 512, seed: 2 }));
  });

  test('stop at a relative error, with the same samples as a plain render of that count', async () => {
    const image = await render(lamp, { ...tiny, relativeError: 0.01 });
    expect(image.relativeError).toBeGreaterThan(0.005);
    expect(image.relativeError).toBeLessThan(0.0115);
    expect(image.mean).toEqual((await render(lamp, { ...tiny, spp: image.spp })).mean);
  });

  test('never take a black or heavy-tailed pilot for converged', async () => {
    const speck = stage([ball([0, 2.8, 0], 0.004, glow(1e5))]);
    for (const scene of [speck, stage([])]) {
      const image = await render(scene, { width: 8, height: 6, estimator: 'naive', relativeError: 0.5, spp: 5000 });
      expect(image.spp).toBe(5000);
      expect(image.warnings.join()).toMatch(/not known to be reached/);
    }
  });

  test('stop at a time, which spp caps', async () => {
    expect((await render(lamp, { ...tiny, seconds: 0.2 })).spp).toBeGreaterThanOrEqual(2);
    expect((await render(lamp, { ...tiny, seconds: 600, spp: 48 })).spp).toBe(48);
  });
});

describe('closed white rooms', () => {
  const room = (material, spp = 16) =>
    render({ camera, shapes: [ball([0, 0, 0], 10, material)] }, { width: 4, height: 4, spp });

  test('end, and a lit one is reported as diverging', async () => {
    expect((await room(matte(1))).warnings).toEqual([expect.stringMatching(/black/)]);
    expect((await room({ ...matte(1), emission: 1 })).warnings.join()).toMatch(/diverging/);
    const grey = await room({ ...matte(0.5), emission: 1 }, 4096);
    expect(Math.abs(grey.region().mean - 2)).toBeLessThan(4 * grey.region().stderr);
    expect(grey.warnings).toEqual([]);
  });
});

test.each([
  [{ estimator: 'paht' }, /options\.estimator: "paht" is not known\. Did you mean "path"\? Allowed: auto, naive/],
  [{ samples: 4 }, /unknown key "samples"/],
  [{ spp: 0 }, /options\.spp: must be at least 1/],
  [{ width: 1.5 }, /options\.width: expected a whole number/],
  [{ width: 16_000, height: 16_000 }, /past the limit of 36000000 pixels/],
  [{ heuristic: 'powr' }, /Did you mean "power"/],
  [{ estimator: 'path', technique: 'cache' }, /'path' estimator has no technique "cache".*hit, connect/],
  [{ shares: { hit: 0, connect: 0 } }, /share above 0/],
])('the option %j is refused by name', async (options, message) => {
  const refusal = await render(lamp, options).catch((error) => error);
  expect(refusal).toBeInstanceOf(InputError);
  expect(refusal.message).toMatch(message);
});

describe('the device', () => {
  const script = (code, env) =>
    execFileSync(process.execPath, ['--input-type=module', '-e', `import * as ff from 'freeflight'; ${code}`], {
      env: { ...process.env, ...env },
      encoding: 'utf8',
    });

  test('is not needed to refuse bad input, and its absence gives the install command', () => {
    const code =
      'for (const spp of [-1, 1]) await ff.render(ff.scenes.plates(), { spp }).catch((error) => console.log(error.message));';
    expect(script(code, { FREEFLIGHT_DRIVER: 'none' })).toMatch(
      /^options\.spp[^]*No WebGPU adapter[^]*micromamba create/,
    );
  });

  test('can be SwiftShader, which gives the same image', async () => {
    const code = `const image = await ff.render(ff.scenes.lampInFog({ lambertian: true }), { width: 24, height: 18, spp: 32 });
      console.log(JSON.stringify({ ...image.region(), name: image.adapter.name }));`;
    const theirs = JSON.parse(script(code, { FREEFLIGHT_DRIVER: 'swiftshader' }));
    const ours = (await render(lamp, { ...tiny, spp: 512, seed: 2 })).region();
    expect(theirs.name).toMatch(/SwiftShader/i);
    expect(Math.abs(theirs.mean - ours.mean)).toBeLessThan(4 * Math.hypot(theirs.stderr, ours.stderr));
  });
});
