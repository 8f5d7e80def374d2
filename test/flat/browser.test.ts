// The flat world's and the bench's results as live widgets, in JupyterLab.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startLab } from '../support/lab.js';
import { drag, pointIn, slide } from '../widgets/support.js';

const cells = [
  `let room = flat.scenes.glowRoom();
   interact(({ spp }) => flat.findGlow(room, { spp, onDrag: (scene) => (room = scene) }), { spp: { min: 1, max: 64, step: 1, value: 4 } })`,
  `(room.shapes[5] as { center: Vec2 }).center.map(Math.round).join(' and ')`,
  `interact(({ g }) => sample.phase({ g, dimensions: 2, count: 50_000 }), { g: { min: -0.9, max: 0.9, value: 0 } })`,
];

let lab, notebook;
const text = (cell) => expect.poll(() => notebook.output(cell).innerText(), { timeout: 30_000 });

beforeAll(async () => {
  lab = await startLab();
  notebook = await lab.open(cells);
});
afterAll(() => lab.close());

test("the glow room's ball can be dragged, and stays there as the search is stepped", async () => {
  await notebook.run(0);
  const output = notebook.output(0);
  await output.locator('.ff-live .ff-stage').first().waitFor();
  await text(0).toContain('After sample 4');
  const ball = output.locator('.ff-live [data-handle="5"]').first();
  // The ball is 0.7 wide, so this moves it by (1.4, −1.4).
  await drag(notebook.page, await pointIn(ball, 0.4, 0.4), await pointIn(ball, 2.4, 2.4));
  await slide(output, [20]);
  await text(0).toContain('After sample 20');
  await notebook.run(1);
  await text(1).toContain('4 and 1');
});

test('a slider redraws the polar plot, the histogram and its p-value', async () => {
  await notebook.run(2);
  await notebook.output(2).locator('.ff-live .js-plotly-plot').first().waitFor();
  await slide(notebook.output(2), [0.6]);
  await text(2).toMatch(/3D, per steradian[^]*Mean cosine 0\.(59|60).*Passes.*KS p/);
  expect(notebook.pageErrors).toEqual([]);
});
