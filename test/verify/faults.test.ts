// The suite can fail: each planted fault is caught.
import { type FaultName, faults, verify } from 'freeflight';
import { expect, test } from 'vitest';

const catchers: Record<FaultName, string> = {
  'distance-density': 'single-scattering',
  'phase-normalisation': 'furnace',
  'sampler-mismatch': 'van-de-hulst',
  'transmittance-twice': 'furnace',
  'shadow-hits-lamp': 'lamp',
  'light-twice': 'furnace',
  'simpler-material': 'enclosure',
  'changing-targets': 'glow',
  'sky-camera': 'dust-furnace',
};

test.each(Object.keys(faults) as FaultName[])('%s has a place in the shader, and is caught', async (fault) => {
  const report = await verify({ fault, checks: [catchers[fault]], traversals: ['list'] });
  expect(report.unmatchedEdits).toEqual([]);
  expect(report.outcomes[0]!.error).toBeUndefined();
  expect(report.failed).toEqual([catchers[fault]]);
  expect(report.passed).toBe(false);
});

test('only the controls catch a camera that sees only sky', async () => {
  const { rows } = await verify({ fault: 'sky-camera', checks: ['dust-furnace'], traversals: ['list'] });
  for (const { quantity, verdict } of rows) expect(verdict).toBe(quantity.startsWith('control') ? 'FAIL' : 'pass');
});

test('error bars that are too narrow are caught', async () => {
  // Neighbouring replicates get the same samples.
  const shaderEdits = [
    { find: 'batch.firstReplicate + item / each', replace: '(batch.firstReplicate + item / each) / 2u' },
  ];
  const report = await verify({
    quick: true,
    shaderEdits,
    checks: ['error-bars'],
    estimators: ['naive'],
    traversals: ['list'],
  });
  expect(report.unmatchedEdits).toEqual([]);
  expect(report.failed).toEqual(['error-bars']);
});
