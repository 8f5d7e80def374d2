import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Locator } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Lab, startLab } from '../support/lab.js';
import { pythonProgram } from '../support/tools.js';
import { colorAt, drag, pageMemory, pointIn, rampCell, slide } from './support.js';

const markup = '<img src=x onerror="window.ran=1"><b>$a$</b>';

const cells = {
  setUp: `${rampCell}\nconst markup = ${JSON.stringify(markup)};`,
  viewer: `const viewer = view(ramp(20, 10), { exposure: 1, onPick: (x, y) => 'path behind ' + x + ',' + y });\nviewer`,
  region: `viewer.region && [viewer.region.x, viewer.region.width, viewer.region.mean.toFixed(3)].join(' ')`,
  large: `const stripes = new Float32Array(3000 * 300).map((_, i) => i % 2);
    view({ width: 3000, height: 300, mean: stripes }, { curve: 'linear', exposure: 1 })`,
  categories: `new Shown({ kind: 'picture', pixels: ramp(2, 2), layers: { half: ramp(2, 2, 0.5) },
    categories: { names: ['hit', markup], index: [0, 1, 0, 1] } })`,
  comparison: `compare(ramp(20, 10, 1.02), ramp(20, 10, 0.5), { names: ['ours', 'theirs'], exposure: 1 })`,
  plot: `plot.line([1, 10, 100], { [markup]: [1, 0.3, 0.1], path: [0.2, 0.06, 0.02] },
    { logX: true, logY: true, markers: true, error: { path: [0.02, 0.006, 0.002] }, title: markup, xLabel: markup })`,
  plots: `row(plot.histogram([1, 2, 2, 3], { bins: 3 }), plot.heatmap([[1, 2], [3, 4]]), new Table([{ [markup]: markup }]))`,
  crowd: `const xs = new Float64Array(200_000).map((_, i) => i);\nplot.line(xs, xs.map((x) => x % 2))`,
  interact: `const tuned = interact(({ scale, name, twice }) => row(view(ramp(20, 10, scale), { exposure: 1 }), name + (twice ? name : '')),
    { scale: { min: 0, max: 4, value: 1 }, name: ['a', 'b'], twice: false });
    tuned`,
  sliders: `const exact = interact((values) => Object.values(values).join(' '), {
    a: { min: 10, max: 1e6, log: true, step: 1, value: 40000 }, b: { min: 0.3, max: 30, log: true, value: 4.125 },
    c: { min: -1, max: 1, value: 0.0005 }, d: { min: 1, max: 64, log: true, step: 1, value: 1 } })`,
  drawing: `const ball = (x: number, y: number): Shown => new Shown({ kind: 'drawing', min: [0, 0], max: [10, 5], width: 400,
      caption: x.toFixed(1) + ',' + y.toFixed(1), marks: [{ shape: 'circle', center: [x, y], radius: 1, handle: 'ball' }],
      onDrag: async (_, dx, dy) => ball(x + dx, y + dy) });
    row(ball(2, 2), 'beside')`,
  refine: `const enough = new AbortController();
    const stop = checkbox({ label: 'enough' });
    stop.onChange(() => enough.abort());
    display(stop);
    await render(scenes.lampInFog({ lambertian: true }), { width: 48, height: 36, spp: 1e6, estimator: 'path', signal: enough.signal });`,
  progress: `const gate = checkbox({ label: 'go on' });
    display(gate);
    await sweep({ i: [1, 2] }, async ({ i }) => (i === 1 ? 'first' : gate.next()))`,
};

let lab: Lab;
let notebook: Awaited<ReturnType<Lab['open']>>;
const index = (name: keyof typeof cells) => Object.keys(cells).indexOf(name);
const soon = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 30_000 });
const text = (target: Locator) => soon(() => target.innerText());

/** Runs a cell, and waits for its widget to be live. */
async function live(name: keyof typeof cells) {
  await notebook.run(index(name));
  const output = notebook.output(index(name));
  await output.locator('.ff-live').first().waitFor();
  return output;
}

beforeAll(async () => {
  lab = await startLab();
  notebook = await lab.open(Object.values(cells));
  await notebook.run(index('setUp'));
});

afterAll(() => lab.close());

describe('the image viewer', () => {
  test('applies exposure and the tone curve, and shows false colour and noise with a scale', async () => {
    const output = await live('viewer');
    const radianceOne = () => colorAt(output.locator('canvas').first(), 9.5 / 20);
    expect(await radianceOne()).toEqual([188, 188, 188]); // sRGB of 1 / (1 + 1)
    await output.getByLabel('Tone curve').selectOption('linear');
    await soon(radianceOne).toEqual([255, 255, 255]);
    await output.getByLabel('Exposure').fill('-2');
    await soon(radianceOne).toEqual([137, 137, 137]); // sRGB of 1/4
    await output.getByLabel('View').selectOption('falseColor');
    await text(output.locator('.ff-scale')).toMatch(/≤ 0\.1\s+1\s+≥ 10\s+luminance/);
    expect((await radianceOne())[1]).toBeCloseTo(0x91, -1); // The middle of viridis
    await output.getByLabel('View').selectOption('noise');
    await text(output.locator('.ff-scale')).toMatch(/standard error/);
    await output.getByLabel('View').selectOption('color');
    await soon(radianceOne).toEqual([137, 137, 137]);
  });

  test('probes a pixel, measures a region for the kernel, and shows what a click returns', async () => {
    const output = notebook.output(index('viewer'));
    const pane = output.locator('.ff-pane').first();
    await notebook.page.mouse.move(...(await pointIn(pane, 4.5 / 20, 0.25)));
    await text(output.locator('.ff-probe')).toMatch(/\(4, 2\)\s+0\.5000 ± 0\.0050/);
    await drag(notebook.page, await pointIn(pane, 2.5 / 20, 0.15), await pointIn(pane, 5.5 / 20, 0.55));
    await text(output.locator('.ff-measured')).toMatch(/4 × 5 at \(2, 1\)\s+mean luminance 0\.4500 ± 0\.0010/);
    await notebook.run(index('region'));
    await text(notebook.output(index('region'))).toContain('2 4 0.450');
    await notebook.page.mouse.click(...(await pointIn(pane, 7.5 / 20, 0.35)));
    await text(output).toContain('path behind 7,3');
  });

  test('zooms to crisp pixels, fetching those of an image that arrived reduced', async () => {
    const output = await live('large');
    const greys = () =>
      output
        .locator('canvas')
        .first()
        .evaluate((canvas: HTMLCanvasElement) => {
          const { data } = canvas.getContext('2d')!.getImageData(0, 10, canvas.width, 1);
          return [...new Set(data.filter((_, i) => i % 4 === 0))].sort((a, b) => a - b);
        });
    expect(await greys()).not.toContain(255);
    for (let i = 0; i < 5; i++) await output.getByLabel('Zoom in').click();
    await soon(greys).toEqual([0, 255]);
  });

  test('shows categories with a legend, and layers', async () => {
    const output = await live('categories');
    const canvas = output.locator('canvas').first();
    expect([await colorAt(canvas, 0.25), await colorAt(canvas, 0.75)]).toEqual([
      [0, 114, 178],
      [230, 159, 0],
    ]);
    expect(await output.locator('.ff-key').allInnerTexts()).toEqual(['hit', markup]);
    await output.getByLabel('Layer').selectOption('half');
    await notebook.page.mouse.move(...(await pointIn(canvas, 0.75, 0.75)));
    await text(output.locator('.ff-probe')).toMatch(/0\.1000 ± 0\.0010/);
  });
});

test('the comparison viewer wipes, links its zoom, and maps differences and z-scores', async () => {
  const output = await live('comparison');
  const [left, right] = [0, 1].map((i) => output.locator('canvas').nth(i)) as [Locator, Locator];
  const grey = async (canvas: Locator, across: number) => (await colorAt(canvas, across))[0];
  expect(await grey(left, 9.5 / 20)).toBe(188);
  await drag(notebook.page, await pointIn(left, 0.5, 0.5), await pointIn(left, 0.2, 0.5));
  expect(await grey(left, 9.5 / 20)).toBe(156); // sRGB of 0.5 / 1.5
  await output.getByLabel('View').selectOption('sideBySide');
  await right.waitFor();
  const before = [await grey(left, 0.01), await grey(right, 0.01)];
  await notebook.page.mouse.move(...(await pointIn(left, 0.99, 0.5)));
  await notebook.page.keyboard.down('Control');
  await notebook.page.mouse.wheel(0, -100);
  await notebook.page.keyboard.up('Control');
  await soon(() => grey(left, 0.01)).toBeGreaterThan(before[0]! + 30);
  expect(await grey(right, 0.01)).toBeGreaterThan(before[1]! + 30);
  for (const [mode, label] of [
    ['difference', 'difference'],
    ['zScore', 'z-score'],
  ] as const) {
    await output.getByLabel('View').selectOption(mode);
    await text(output.locator('.ff-scale')).toContain(label);
    const [red, , blue] = await colorAt(left, 0.9);
    expect(red).toBeGreaterThan(blue! + 80);
  }
  await notebook.page.mouse.move(...(await pointIn(left, 0.5, 0.5)));
  await text(output.locator('.ff-probe')).toMatch(/ours .* theirs .* z 46/); // 0.52 / hypot(0.0102, 0.005)
});

describe('plots', () => {
  test('load plotly when first needed, draw every point, and show labels as text', async () => {
    const loaded = () => notebook.page.evaluate(() => 'Plotly' in window);
    expect(await loaded()).toBe(false);
    const output = await live('plot');
    expect(await loaded()).toBe(true);
    expect(await output.locator('.scatterlayer .point').count()).toBe(6);
    expect(await output.locator('.js-fill[d^="M"]').count()).toBeGreaterThan(0);
    expect(await output.locator('.xtitle').textContent()).toBe(markup);
    expect(await output.locator('.ff-title').innerText()).toBe(markup);
    await output.locator('.ff-key', { hasText: 'path' }).click();
    await soon(() => output.locator('.scatterlayer .point').count()).toBe(3);
  });

  test('stand in a row with tables', async () => {
    const output = await live('plots');
    expect(await output.locator('.errorbar').count()).toBe(3);
    expect(await output.locator('.heatmaplayer image').count()).toBe(1);
    expect(await output.locator('.ff-table').locator('th, td').allInnerTexts()).toEqual([markup, markup]);
    const tops = await output
      .locator('.ff-plot')
      .evaluateAll((plots) => plots.map((one) => one.getBoundingClientRect().top));
    expect(tops[0]).toBe(tops[1]);
    expect(await notebook.page.evaluate(() => 'ran' in window)).toBe(false);
  });

  test('bring back thinned points when zoomed', async () => {
    const graph = (await live('crowd')).locator('.ff-graph');
    const xs = () => graph.evaluate((element) => (element as unknown as { data: { x: number[] }[] }).data[0]!.x);
    expect((await xs()).length).toBeLessThan(3000);
    const area = graph.locator('.nsewdrag');
    for (let i = 0; i < 2; i++) {
      const first = (await xs())[4];
      await drag(notebook.page, await pointIn(area, 0.5, 0.2), await pointIn(area, 0.56, 0.2));
      await soon(async () => (await xs())[4]).toBeGreaterThan(first! + 10);
    }
    const consecutive = async () => (await xs()).slice(10, -10).every((x, i, all) => x === all[0]! + i);
    await soon(consecutive).toBe(true);
  });

  test('follow the theme', async () => {
    const ink = () =>
      notebook
        .output(index('plot'))
        .locator('.xtitle')
        .evaluate((title) => getComputedStyle(title).fill);
    const light = await ink();
    await notebook.setTheme('Dark');
    await soon(ink).toBe('rgb(230, 232, 235)');
    expect(light).toBe('rgb(36, 41, 47)');
    await notebook.page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
  });
});

test('a shape can be dragged, again and again, and its neighbours stay', async () => {
  const output = await live('drawing');
  const stage = output.locator('.ff-stage');
  await drag(notebook.page, await pointIn(stage, 0.2, 0.6), await pointIn(stage, 0.5, 0.4));
  await text(output).toMatch(/5\.0,3\.0\s+beside/);
  await drag(notebook.page, await pointIn(stage, 0.5, 0.4), await pointIn(stage, 0.8, 0.4));
  await text(output).toMatch(/8\.0,3\.0\s+beside/);
});

test('long work shows a bar with time left and its partial result, and a cell can wait on a control', async () => {
  const running = notebook.run(index('progress'));
  const output = notebook.output(index('progress'));
  await text(output).toMatch(/sweep · 50% · \d+ s left/);
  await text(output).toContain('first');
  await output.getByRole('checkbox').check();
  await running;
  await text(output).toMatch(/first\s+2\s+true/);
  expect(await output.locator('.ff-progress').count()).toBe(0);
});

test('a render refines on screen, and its result takes the place of the preview', async () => {
  const running = notebook.run(index('refine'));
  const output = notebook.output(index('refine'));
  const samples = async () => Number(/(\d+) spp/.exec(await output.innerText())?.[1] ?? 0);
  await soon(samples).toBeGreaterThan(0);
  await soon(samples).toBeGreaterThan(await samples());
  await text(output.locator('.ff-progress')).toMatch(/\d+% · .* left/);
  await output.getByRole('checkbox').check();
  await running;
  await text(output.locator('.ff-caption:visible')).toContain('Stopped early');
  expect(await output.locator('.ff-image').count()).toBe(1);
  const canvas = output.locator('canvas').first();
  expect((await colorAt(canvas, 0.61, 0.2))[0]).toBeGreaterThan((await colorAt(canvas, 0.05, 0.05))[0]! + 80); // The lamp
});

test('clicking a pixel of a render shows the paths behind it', async () => {
  const output = notebook.output(index('refine'));
  await notebook.page.mouse.click(...(await pointIn(output.locator('.ff-pane').first(), 24.5 / 48, 28.5 / 36)));
  await text(output).toContain('pixel (24, 28)');
  expect(await output.locator('.ff-overlay path').count()).toBeGreaterThan(0);
});

describe('interact', () => {
  const shown = () => colorAt(notebook.output(index('interact')).locator('canvas').first(), 9.5 / 20);

  test('runs on stock sliders, dropdowns and checkboxes', async () => {
    const output = await live('interact');
    expect(await shown()).toEqual([188, 188, 188]);
    await drag(
      notebook.page,
      await pointIn(output.locator('.noUi-handle'), 0.5, 0.5),
      await pointIn(output.locator('.noUi-base'), 1.1, 0.5),
    );
    await soon(shown).toEqual([231, 231, 231]); // sRGB of 4 / 5
    await output.locator('.widget-dropdown select').selectOption('b');
    await output.getByRole('checkbox').check();
    await text(output.locator('.ff-text')).toBe('bb');
  });

  test('keeps the values that it was given until a slider moves, and reaches the ends', async () => {
    const output = await live('sliders');
    await output.locator('.noUi-handle').last().press('End');
    await text(output.locator('.ff-text')).toBe('40000 4.125 0.0005 64');
    await output.locator('.noUi-handle').first().press('End');
    await text(output.locator('.ff-text')).toBe('1000000 4.125 0.0005 64');
  });

  test('leaves nothing behind in the page as a slider moves', async () => {
    const output = notebook.output(index('interact'));
    const moves = Array.from({ length: 60 }, (_, i) => 1 + (i % 3));
    await slide(output, moves.slice(0, 12));
    const before = await pageMemory(notebook.page);
    await slide(output, moves);
    const after = await pageMemory(notebook.page);
    expect(after.nodes - before.nodes).toBeLessThan(50);
    expect(after.bytes - before.bytes).toBeLessThan(2e6);
  });

  test('still works after the page is reloaded', async () => {
    const saved = async () => (
      await notebook.save(),
      (await notebook.saved()).cells[index('interact')].outputs[0].data
    );
    await soon(async () => String((await saved())['text/plain'])).toMatch(/scale = 3.*bb/s);
    await notebook.reload();
    const output = notebook.output(index('interact'));
    await text(output.locator('.ff-text')).toBe('bb');
    await slide(output, [0]);
    expect(await shown()).toEqual([0, 0, 0]);
    await notebook.output(index('plot')).locator('.scatterlayer .point').first().waitFor();
  });
});

test('widgets are live in Notebook 7 too', async () => {
  const classic = await lab.open([cells.setUp, cells.interact], 'notebook');
  await classic.runAll();
  const output = classic.output(1);
  await output.locator('.noUi-target').waitFor();
  await slide(output, [4]);
  expect(await colorAt(output.locator('canvas').first(), 9.5 / 20)).toEqual([231, 231, 231]);
  await classic.page.close();
});

describe('without a kernel', () => {
  const pictures = (root: Locator) =>
    root
      .locator('img[src^="data:image/png"]:visible')
      .evaluateAll((images) => images.filter((image) => (image as HTMLImageElement).naturalWidth > 100).length);
  const figures = 10;

  test('live widgets turn back into pictures when the kernel restarts', async () => {
    await notebook.page.evaluate(() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel());
    await soon(() => pictures(notebook.page.locator('.jp-Notebook'))).toBe(figures);
    expect(await notebook.page.locator('.ff-live').count()).toBe(0);
    expect(notebook.pageErrors).toEqual([]);
  });

  test('a reopened notebook shows its pictures', async () => {
    await writeFile(join(lab.folder, 'copy.ipynb'), JSON.stringify(await notebook.saved()));
    await notebook.command('docmanager:open', {
      path: 'copy.ipynb',
      kernel: { name: '' },
      kernelPreference: { shouldStart: false },
    });
    const page = notebook.page.locator('.jp-Notebook').last();
    await soon(() => notebook.page.locator('.jp-Notebook').count()).toBe(2);
    await soon(() => pictures(page)).toBe(figures);
    expect(await page.textContent()).not.toMatch(/model not found|Loading widget/);
  });

  test('an export by nbconvert has the pictures and no widget scripts', async () => {
    await promisify(execFile)(pythonProgram('jupyter-nbconvert'), ['--to', 'html', notebook.name], { cwd: lab.folder });
    const html = await readFile(join(lab.folder, notebook.name.replace('.ipynb', '.html')), 'utf8');
    expect(html.match(/<img [^>]*src="data:image\/png/g)).toHaveLength(figures);
    expect(html).not.toMatch(/html-manager|widget-view\+json/);
  });
});
