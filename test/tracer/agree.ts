import { compareImages } from 'freeflight';
import { expect } from 'vitest';

export const tiny = { width: 24, height: 18, replicates: 32 };

/** The whole image and a 3 × 2 grid of tiles agree within their errors, which are under `precision` for the whole. */
export function expectAgreement(image, oracle, precision = 0.015) {
  const comparison = compareImages(image, oracle, { tiles: { columns: 3, rows: 2 } });
  expect(comparison.agree, String(comparison)).toBe(true);
  expect(comparison.signed.stderr, 'too noisy to tell').toBeLessThan(precision);
  expect(image.nonFinite).toBe(0);
}
