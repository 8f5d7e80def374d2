import { crofton3d } from 'freeflight';
import { expect, test } from 'vitest';
import { ballMesh } from '../../src/scene/meshes.js';
import { expectAgreement } from '../flat/support.js';

const sphere = { type: 'sphere', center: [5.3, 0, 0], radius: 1 };
const field = (sdf) => ({ type: 'sdf', sdf: { type: 'transform', translate: [5, 0, 0], of: sdf } });

test('crossings give the area of every kind of shape', async () => {
  const ball = (x) => ({ type: 'sphere', center: [x, 0, 0], radius: 1 });
  const shapes = [
    sphere,
    { type: 'disc', center: [5, 0, 0], normal: [1, 2, 3], radius: 1.5 },
    {
      type: 'quad',
      corners: [
        [4, -1, 0],
        [6, -1, 0],
        [6, 1, 0],
        [4, 1, 0],
      ],
    },
    { type: 'mesh', ...ballMesh([5, 0, 0], 1.5, 12, 8) },
    field({ type: 'torus', majorRadius: 1.5, minorRadius: 0.4 }),
    field({ type: 'union', of: [ball(-0.5), ball(0.5)] }),
  ];
  const result = await crofton3d({ radius: 2, center: [5, 0, 0], shapes, lines: 100_003 });
  expect(result.lines).toBe(100_003);
  expect([...result.trueAreas].filter((_, i) => i !== 3)).toEqual(
    [4 * Math.PI, 2.25 * Math.PI, 4, 2.4 * Math.PI ** 2].map((area) => expect.closeTo(area)).concat(NaN),
  );
  shapes.forEach((_, i) => {
    expectAgreement({ mean: result.areas[i], stderr: result.areaStderr[i] }, result.trueAreas[i] || 6 * Math.PI, 0.01);
  });
  // A line crosses the sphere twice with chance 1/4.
  expect(result.stderr[0] / (2 * Math.sqrt((100_003 * 3) / 16))).toBeCloseTo(1, 1);
});

test('a ball that fills the whole is crossed twice by each line', async () => {
  const { counts } = await crofton3d({ radius: 1, center: sphere.center, shapes: [sphere], lines: 13 });
  expect(counts[0]).toBe(26);
});

test.each([
  [{ ...sphere, radius: 1.8 }, /shapes\[1\]: it leaves the ball/],
  [field({ type: 'box', halfSize: [1.5, 1.5, 0.2] }), /shapes\[1\]: it leaves the ball/],
  [{ ...sphere, radius: -1 }, /options.shapes\[1\].radius/],
])('bad input is named: %#', async (shape, message) => {
  await expect(crofton3d({ radius: 2, center: [5, 0, 0], shapes: [sphere, shape] })).rejects.toThrow(message);
});
