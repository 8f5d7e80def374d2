// The main path, end to end: the first notebook, run in the real JupyterLab under Chromium.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Notebook } from '../kernels/notebook/notebook.js';
import { packagePath } from '../src/support/package.js';
import { type Lab, startLab } from './support/lab.js';

const name = '01-lamp-in-fog.ipynb';

let lab: Lab;
beforeAll(async () => void (lab = await startLab()));
afterAll(() => lab.close());

test('the lamp shows in the image widget, and the plot has its points', { timeout: 400_000 }, async () => {
  // Without its saved outputs, so that all that shows is new.
  const blank = JSON.parse(readFileSync(packagePath('notebooks', name), 'utf8')) as Notebook;
  for (const cell of blank.cells) if (cell.outputs) cell.outputs = [];
  writeFileSync(join(lab.folder, name), JSON.stringify(blank));
  const notebook = await lab.open(name);
  await notebook.runAll();
  const outputs = notebook.page.locator('.jp-Cell-outputArea');

  const canvas = outputs.locator('canvas').first();
  await canvas.scrollIntoViewIfNeeded();
  const shares = () =>
    canvas.evaluate((element: HTMLCanvasElement) => {
      const { data } = element.getContext('2d')!.getImageData(0, 0, element.width, element.height);
      const reds = data.filter((_, i) => i % 4 === 0);
      const share = (low: number, high: number) => reds.filter((red) => red >= low && red <= high).length / reds.length;
      return { lamp: share(250, 255), fog: share(10, 249) };
    });
  await expect.poll(async () => (await shares()).fog, { timeout: 30_000 }).toBeGreaterThan(0.5);
  expect((await shares()).lamp).toSatisfy((share: number) => share > 0 && share < 0.01); // The lamp is a few pixels wide.

  const plot = outputs.locator('.ff-plot').first();
  await plot.scrollIntoViewIfNeeded();
  await plot.locator('.scatterlayer .point').first().waitFor();
  const curves = await plot
    .locator('.scatterlayer .trace:has(.point)')
    .evaluateAll((traces) =>
      traces.map((trace) => [...trace.querySelectorAll('.point')].map((point) => point.getBoundingClientRect().y)),
    );
  expect(curves.length).toBeGreaterThanOrEqual(2);
  for (const heights of curves) {
    expect(heights.length).toBeGreaterThanOrEqual(3);
    expect(heights.at(-1)).toBeGreaterThan(heights[0]!); // The error falls, and y runs down the page.
  }

  expect((await outputs.allInnerTexts()).join('\n')).toContain('4.94');
  expect(await outputs.locator('[data-mime-type="application/vnd.jupyter.stderr"]').allInnerTexts()).toEqual([]);
  expect(notebook.pageErrors).toEqual([]);

  await notebook.save();
  const saved = ((await notebook.saved()) as Notebook).cells.flatMap((cell) => cell.outputs ?? []);
  expect(saved.filter((output) => 'data' in output && 'image/png' in output.data).length).toBeGreaterThanOrEqual(2);
});
