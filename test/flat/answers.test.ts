// The flat world against values that are known from outside it.
import { estimate, flat } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { circleDistance, expectAgreement, glow, lambert } from './support.js';

describe('the beam room', () => {
  test.each([
    [{ dust: false }, [0.002099, 0.000005], [0.12042, 0.00006]],
    [{}, [0.01087, 0.00002], [0.03508, 0.00005]],
    [{ g: -0.5 }, [0.00469, 0.00001], [0.02437, 0.00003]],
    [{ meanFreePath: 1 }, [0.00169, 0.00001], [0.00174, 0.00001]],
  ])('%o', async (knobs, beam, patch) => {
    const image = await flat.render(flat.scenes.beamRoom(knobs), { spp: 40_000 });
    expectAgreement(image.region({ x: 15, width: 11 }), { mean: beam[0], stderr: beam[1] });
    expectAgreement(image.region({ x: 26, width: 2 }), { mean: patch[0], stderr: patch[1] }, 0.05);
  });

  test('a bounce limit loses light that the same check notices', async () => {
    const image = await flat.render(flat.scenes.beamRoom(), { spp: 10_000, maxBounces: 2 });
    expect(() => expectAgreement(image.region({ x: 15, width: 11 }), 0.01087)).toThrow(/against/);
  });
});

describe('the furnace', () => {
  const render = (knobs, spp = 256) => flat.render(flat.scenes.furnace(knobs), { pixels: 32, spp });

  test.each([[{}], [{ meanFreePath: 0.1, g: -0.9 }], [{ discAlbedo: 0, headingDegrees: 118 }]])(
    '%o reads exactly 1',
    async (knobs) => {
      const image = await render(knobs);
      expect([...image.mean]).toEqual(Array(32).fill(1));
      expect([...image.stderr]).toEqual(Array(32).fill(0));
    },
  );

  test('its controls absorb', async () => {
    expectAgreement((await render({ discAlbedo: 0 }, 20_000)).region(), { mean: 0.5682, stderr: 0.0002 });
    expectAgreement((await render({ albedo: 0.5 }, 20_000)).region(), { mean: 0.4441, stderr: 0.0001 });
  });

  test('mirrors, milky and overlapping glass, polygons and distance functions lose nothing', async () => {
    const scene = flat.scenes.furnace();
    scene.shapes = [
      { type: 'disc', center: [-0.5, 0], radius: 0.7, material: { type: 'glass', ior: 1.3 } },
      {
        type: 'box',
        center: [0, 0],
        halfSize: [0.5, 0.4],
        material: { type: 'glass', ior: 1.7, interior: { sigmaT: 3, albedo: 1 } },
      },
      { type: 'sdf', distance: circleDistance(1, 1, 0.4), material: { type: 'glass', ior: 1.5 } },
      { type: 'segment', from: [0, -1], to: [1, -0.8], radius: 0.1, material: lambert(1) },
      {
        type: 'polygon',
        points: [
          [-1, 1],
          [0, 1],
          [-0.5, 1.2],
          [-0.5, 1.5],
        ],
        material: { type: 'mirror' },
      },
    ];
    expect([...(await flat.render(scene, { pixels: 32, spp: 500 })).mean]).toEqual(Array(32).fill(1));
  });
});

test.each([
  [0.5, 0.132943],
  [0.9, 0.452252],
  [0.99, 0.778354],
])('a half-space of albedo %f under a unit sky', async (albedo, radiance) => {
  const scene = {
    camera: { position: [0, 1], target: [0, 0], fovDegrees: 1 },
    shapes: [],
    medium: { sigmaT: 1, albedo, bounds: { min: [-1e6, -1e6], max: [1e6, 0] } },
    sky: 1,
  };
  expectAgreement((await flat.render(scene, { pixels: 1, spp: 200_000, jitter: false })).region(), radiance, 0.005);
});

test.each([
  [0.3, 0],
  [3, 0.8],
])('the mean path length in a convex shape is πA / P, at sigmaT %f and g %f', async (sigmaT, g) => {
  // Under a unit sky 2P of power enters, and power × mean length is the fluence summed over the area.
  const bounds = { min: [0, 0], max: [2, 1] };
  const scene = { ...flat.scenes.furnace(), shapes: [], medium: { sigmaT, albedo: 1, g, bounds } };
  const { mean, stderr } = (await flat.lightField(scene, { bounds, width: 8, photons: 100_000 })).region();
  const toLength = (2 * Math.PI * 2) / (2 * 6);
  expectAgreement({ mean: mean * toLength, stderr: stderr * toLength }, (Math.PI * 2) / 6, 0.005);
});

test('a floor under a glowing disc reads albedo × radiance × sin of the half angle', async () => {
  const floor = { type: 'segment', from: [-9, 0], to: [9, 0], material: lambert(0.5) };
  const lamps = [
    { type: 'disc', center: [0, 2], radius: 0.5 },
    { type: 'sdf', distance: circleDistance(0, 2, 0.5) },
    { type: 'sdf', distance: (x, y) => 5 * (x * x + (y - 2) ** 2 - 0.25) },
  ];
  for (const lamp of lamps) {
    const scene = {
      camera: { position: [-3, 1], target: [0, 0], fovDegrees: 1 },
      shapes: [floor, { ...lamp, material: glow(4) }],
    };
    const image = await flat.render(scene, { pixels: 1, spp: 30_000, jitter: false });
    expectAgreement(image.region(), 0.5 * 4 * 0.25, 0.005);
  }
});

test('a lamp inside glass is dimmed by Fresnel and by the index', async () => {
  const scene = {
    camera: { position: [-3, 0], target: [0, 0], fovDegrees: 1 },
    shapes: [
      { type: 'disc', center: [0, 0], radius: 1, material: { type: 'glass', ior: 1.5 } },
      { type: 'disc', center: [0, 0], radius: 0.2, material: glow(1) },
    ],
  };
  expectAgreement((await flat.render(scene, { pixels: 1, spp: 50_000, jitter: false })).region(), 0.96 / 1.5);
});

test('an eye deep under water sees the sky brightened by the index', async () => {
  const water = { type: 'sdf', distance: (x, y) => y, material: { type: 'glass', ior: 1.5 } };
  const scene = { camera: { position: [0, -50], headingDegrees: 90, fovDegrees: 1 }, shapes: [water], sky: 1 };
  // The 4% that is reflected goes down for ever, and there meets the same sky without leaving the water.
  expectAgreement((await flat.render(scene, { pixels: 1, spp: 5000 })).region(), 0.96 * 1.5 + 0.04);
});

test('error bars match the spread over seeds', async () => {
  const scene = flat.scenes.furnace({ albedo: 0.5 });
  const squares = [];
  for (let seed = 0; seed < 300; seed++) {
    const { mean, stderr } = (await flat.render(scene, { pixels: 32, spp: 32, seed })).region();
    squares.push(((mean - 0.4441) / stderr) ** 2);
  }
  expectAgreement(estimate(squares), 1, 0.12);
});
