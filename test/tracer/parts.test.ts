// The tracer's geometry, sampler and materials, each on its own.
import fc from 'fast-check';
import { render } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { chooseTargets } from '../../src/glow/targets.js';
import { assemble } from '../../src/gpu/assemble.js';
import { ballMesh } from '../../src/scene/meshes.js';
import { probe } from '../../src/tracer/probe.js';
import { appetites, schedule } from '../../src/tracer/schedule.js';
import { tiny } from './agree.js';
import { ball, glass, glow, level, matte } from './scenes.js';

const camera = { position: [0, 0, 5], target: [0, 0, 0], fovDegrees: 20 };
const real = (min, max) => fc.integer({ min: 0, max: 1000 }).map((n) => min + ((max - min) * n) / 1000);
const point = fc.tuple(real(-1, 1), real(-1, 1), real(-1, 1));

test('the tree finds the hits that testing every primitive does', async () => {
  const body = `let ray = Ray(6.0 * random3() - 3.0, sampleSphere(random3().xy));
    var every = Hit(FAR, NONE);
    for (var i = 0u; i < u32(inputs[0]); i++) { every = meet(every, stored(i), details[i].w >> 28u, i, ray); }
    put(0, trace(ray, FAR, false).distance); put(1, every.distance); put(2, trace(ray, FAR, true).distance);`;
  const soup = fc.array(fc.tuple(point, point, point), { minLength: 3, maxLength: 300, size: 'max' });
  const property = fc.asyncProperty(
    soup,
    fc.array(point, { minLength: 1, maxLength: 5 }),
    real(0.01, 1),
    async (triangles, centers, size) => {
      const positions = triangles.flatMap(([a, b, c]) =>
        [a, b, c].flatMap((corner, k) => a.map((x, i) => x + size * (0.1 * corner[i] + Number(i === k)))),
      );
      const mesh = { type: 'mesh', positions, indices: [...Array(positions.length / 3).keys()], material: matte(1) };
      const scene = { camera, shapes: [mesh, ...centers.map((center) => ball(center, size / 2, matte(1)))] };
      const inputs = Float32Array.of(triangles.length + centers.length);
      const { values } = await probe({ scene, options: { traversal: 'bvh' }, body, inputs, threads: 2000, outputs: 3 });
      for (let i = 0; i < values.length; i += 3) {
        if (values[i] !== values[i + 1] || values[i] < 1e29 !== values[i + 2] < 1e29) return false;
      }
      return true;
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("each of the sampler's sets is stratified in every dimension, and a net in its first two", async () => {
  const body = 'for (var k = 0u; k < 6u; k++) { put(k, draw(k / 3u)[k % 3u]); }';
  const { values } = await probe({ options: { sampler: 'sobol' }, body, threads: 1024, outputs: 6 });
  const cells = (...grid) =>
    new Set(Array.from({ length: 1024 }, (_, i) => grid.map(([k, n]) => Math.floor(values[6 * i + k] * n)).join()))
      .size;
  for (let k = 0; k < 6; k++) expect(cells([k, 1024])).toBe(1024);
  for (let bits = 0; bits <= 10; bits++) expect(cells([0, 2 ** bits], [1, 2 ** (10 - bits)])).toBe(1024);
  expect(cells([3, 8], [4, 8], [5, 8])).toBe(512);
  // Two sets are shuffled apart: tied together they would fill 32 cells.
  expect(cells([0, 32], [3, 32])).toBeGreaterThan(250);
});

describe('glossy materials', () => {
  const scene = { camera, shapes: [ball([0, 0, 0], 1, { type: 'pbr', color: 1 })] };
  const helpers = `fn facing(back: vec3f) -> Vertex {
    let material = Material(vec3f(1), u32(inputs[0]), max(inputs[1] * inputs[1], 0.001), inputs[2], 0, 0, vec3f(0), false);
    return Vertex(vec3f(0), 0, vec3f(0, 0, 1), vec3f(0, 0, 1), back, true, material, 0, 0);
  }`;

  async function albedo(kind, roughness, metallic, cosine) {
    const body = `let vertex = facing(vec3f(sqrt(1.0 - inputs[3] * inputs[3]), 0, inputs[3]));
      let lobe = lobeAt(vertex, sampleDirection(vertex, draw(0u).xy), false);
      put(0, select(0.0, lobe.value.x / lobe.forward, lobe.forward > 0.0));`;
    const inputs = Float32Array.of(kind, roughness, metallic, cosine);
    const { values } = await probe({
      scene,
      options: { sampler: 'sobol' },
      helpers,
      body,
      inputs,
      threads: 2 ** 14,
      outputs: 1,
    });
    return values.reduce((a, b) => a + b) / values.length;
  }

  test('white pbr never reflects more than 1, where the uncoupled model reflects 1.3', async () => {
    for (const roughness of [0, 0.1, 0.2, 0.3, 0.45, 0.7, 1]) {
      for (const cosine of [0.01, 0.1, 0.2, 0.4, 0.6, 0.8, 1]) {
        for (const metallic of [0, 0.5, 1]) expect(await albedo(1, roughness, metallic, cosine)).toBeLessThan(1 + 2e-4);
      }
    }
    expect(await albedo(1, 0.1, 0, 1)).toBeGreaterThan(0.99);
    expect(await albedo(2, 0.1, 0, 0.2)).toBeCloseTo(1.3, 1);
  });

  test('pbr is reciprocal, and its reverse density is the forward one turned round', async () => {
    const body = `let a = sampleCosine(vec3f(0, 0, 1), random3().xy); let b = sampleCosine(vec3f(0, 0, 1), random3().xy);
      let there = lobeAt(facing(a), b, false); let back = lobeAt(facing(b), a, false);
      put(0, (there.value.x / b.z) / (back.value.x / a.z)); put(1, there.reverse / back.forward);`;
    const { values } = await probe({
      scene,
      helpers,
      body,
      inputs: Float32Array.of(1, 0.3, 0.4),
      threads: 1000,
      outputs: 2,
    });
    expect(Math.max(...values.map((ratio) => Math.abs(ratio - 1)))).toBeLessThan(1e-3);
  });
});

test.each([
  ['matte', ball([0, 0, 0], 1, matte(1))],
  ['glass', ball([0, 0, 0], 1, glass())],
  ['milky glass', ball([0, 0, 0], 1, glass(1.5, { sigmaT: 3, albedo: 1, g: 0.5 }))],
  [
    'inside-out glass',
    {
      type: 'mesh',
      ...ballMesh([0, 0, 0], -1, 8, 6),
      normals: undefined,
      material: glass(1.5, { sigmaT: 1, albedo: 1 }),
    },
  ],
])('white %s vanishes in a furnace', async (_, shape) => {
  const { mean } = await render({ camera, shapes: [shape], sky: 1 }, { width: 8, height: 8, spp: 64 });
  expect(Math.max(...mean.map((value) => Math.abs(value - 1)))).toBeLessThan(1e-4);
});

test('a shading normal that faces away does not shade black', async () => {
  const mesh = {
    type: 'mesh',
    positions: [-9, -9, 0, 9, -9, 0, 0, 9, 0],
    indices: [0, 1, 2],
    normals: [1, 0, 0.2, 1, 0, 0.2, 1, 0, 0.2],
    material: matte(0.5),
  };
  const image = await render(
    { camera: { ...camera, position: [-4, 0, 4] }, shapes: [mesh], sky: 1 },
    { width: 4, height: 4 },
  );
  expect(image.region().mean).toBeCloseTo(0.5, 4);
});

test('a schedule takes every sample of every replicate once, within the room of the film', () => {
  const whole = (max) => fc.integer({ min: 1, max });
  const demands = fc.record({ spp: whole(3000), replicates: whole(40), slots: whole(40), pixels: whole(2_000_000) });
  const property = fc.property(demands, fc.constantFrom(...Object.values(appetites)), (demand, appetite) => {
    const taken = Array(Math.min(demand.replicates, demand.spp)).fill(0);
    for (const pass of schedule({ ...demand, mostThreads: 4e6, mostSamples: Infinity }, appetite)) {
      if (pass.chunks > pass.samples || pass.replicates * pass.chunks * demand.pixels > 4e6) return false;
      for (let i = pass.firstReplicate; i < pass.firstReplicate + pass.replicates; i++) {
        if (taken[i] !== pass.firstSample) return false;
        taken[i] += pass.samples;
      }
    }
    return taken.reduce((a, b) => a + b) === demand.spp && Math.max(...taken) - Math.min(...taken) <= 1;
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('at most 64 targets hold every cell where glow was seen', () => {
  const cell = fc
    .tuple(point, real(0, 0.05), real(-6, 9))
    .map(([min, side, exponent]) => ({ box: { min, max: min.map((x) => x + side) }, brightness: 10 ** exponent }));
  const property = fc.property(fc.array(cell, { maxLength: 300, size: 'max' }), (cells) => {
    const targets = chooseTargets(cells, 0.01);
    const holds = ({ center, radius }, corner) => Math.hypot(...corner.map((x, i) => x - center[i])) <= radius;
    return (
      targets.length <= 64 &&
      cells.every(({ box }) => targets.some((target) => holds(target, box.min) && holds(target, box.max)))
    );
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('the shader assembler keeps the lines that its features ask for', () => {
  const source = 'a\n#if X && !Y || Z\nb\n#if Y\nc\n#endif\n#else\nd\n#endif\ne';
  const property = fc.property(fc.record({ X: fc.boolean(), Y: fc.boolean(), Z: fc.boolean() }), ({ X, Y, Z }) => {
    expect(assemble(source, { X, Y, Z }).replaceAll('\n', '')).toBe((X && !Y) || Z ? (Y ? 'abce' : 'abe') : 'ade');
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
  expect(() => assemble(source, {})).toThrow(/unknown feature/);
});

test('a ground sphere of radius 100,000 is lit like a flat floor', async () => {
  const lit = (ground) =>
    render(
      { camera, shapes: [ground, ball([0, 0, 0], 0.5, matte(0.5)), ball([1, 2, 0], 0.1, glow(100))] },
      { ...tiny, spp: 256 },
    );
  const [round, flat] = await Promise.all(
    [ball([0, -100_000.5, 0], 1e5, matte(0.5)), level([0, -0.5, 0], 500, matte(0.5))].map(lit),
  );
  expect(round.region().mean / flat.region().mean).toBeCloseTo(1, 3);
});
