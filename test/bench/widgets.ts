// Times the widgets in the real JupyterLab under headless Chromium.
import { Table } from '../../src/index.js';
import { startLab } from '../support/lab.js';
import { kernelMemoryCell, pageMemory, rampCell, slide } from '../widgets/support.js';

const control = '{ v: { min: 0.01, max: 0.9, step: 0.001, value: 0.01 } }';
const sliders: Record<string, string> = {
  'text alone': `'v is ' + v`,
  'image, 96 × 72': 'ramp(96, 72, v)',
  'image, 512 × 512': '({ ...large, mean: large.mean.map((x) => x * v) })',
  'line plot, 500 points': 'plot.line(xs, (x) => Math.sin(v * x))',
  'sample.phase, 3,000 draws': 'sample.phase({ g: v, count: 3000, dimensions: 2 })',
  'flat.crofton, 4,000 lines': `flat.crofton({ radius: 2, shapes: [{ type: 'disc', center: [0, 0], radius: v }], lines: 4000 })`,
  'render, 96 × 72, 4 spp': `render({ ...lamp, medium: { ...lamp.medium, g: v } }, { width: 96, height: 72, spp: 4, estimator: 'path' })`,
};

const setUp = `${rampCell}
const large = ramp(512, 512), xs = Array.from({ length: 500 }, (_, i) => i / 10), lamp = scenes.lampInFog({ lambertian: true });`;

/** A scene that even a software adapter traces quickly, so that the widget sets the pace. */
const refining = `await render({ camera: lamp.camera, shapes: [], sky: 0.5 },
  { width: 512, height: 512, spp: 1e6, estimator: 'naive', signal: AbortSignal.timeout(9000) });`;

/** Replaces an image as often as the page can draw it. */
const streaming = `const stream = interact(({ v }) => ({ ...large }), { v: [0, 1e6, 1] });
const timer = setInterval(() => stream.controls.v.value++, 10);
setTimeout(() => clearInterval(timer), 9000);
display(stream.output);
await new Promise((resolve) => setTimeout(resolve, 9000));`;

const moves = (count: number) => Array.from({ length: count }, (_, i) => 0.1 + ((i * 37) % 80) / 100);

export async function run(): Promise<void> {
  const lab = await startLab();
  try {
    const interacts = [...Object.values(sliders), 'row(ramp(96, 72, v), plot.line(xs, (x) => Math.sin(v * x)))'];
    const cells = [
      setUp,
      refining,
      streaming,
      kernelMemoryCell,
      ...interacts.map((body) => `interact(({ v }) => ${body}, ${control})`),
    ];
    const notebook = await lab.open(cells);
    const start = async (index: number) => {
      await notebook.command('notebook:clear-all-cell-outputs');
      await notebook.run(index);
      const output = notebook.output(index);
      await output.locator('.noUi-target').waitFor();
      await output.scrollIntoViewIfNeeded();
      return output;
    };
    await notebook.run(0);

    const rows = [];
    for (const [i, result] of Object.keys(sliders).entries()) {
      const times = (await slide(await start(4 + i), moves(45))).slice(5).sort((a, b) => a - b);
      rows.push({ result, 'median ms': Math.round(times[20]!), '90th percentile ms': Math.round(times[36]!) });
    }
    console.log(`${new Table(rows, { title: 'From a slider move to its result on the page' })}\n`);

    const rates = [];
    for (const [i, source] of ['a render of the sky', 'ready-made images'].entries()) {
      const running = notebook.run(1 + i);
      const canvas = notebook
        .output(1 + i)
        .locator('canvas')
        .first();
      await canvas.waitFor();
      const frames = await canvas.evaluate(async (element) => {
        let count = 0;
        new MutationObserver(() => count++).observe(element.closest('.ff-live')!, {
          attributeFilter: ['data-revision'],
        });
        await new Promise((resolve) => setTimeout(resolve, 5000));
        return count;
      });
      await running;
      rates.push({ source, 'frames a second': frames / 5 });
    }
    console.log(`${new Table(rates, { title: 'A 512 × 512 image as it refines' })}\n`);

    const output = await start(cells.length - 1);
    const memory = [];
    for (const [total, count] of [
      [100, 100],
      [600, 500],
      [1100, 500],
    ] as const) {
      await slide(
        output,
        moves(count).map((value, i) => value + (i % 2) / 1000),
      );
      await notebook.run(3);
      const kernel = Number((await notebook.output(3).locator('pre').first().innerText()).replace(/\D/g, ''));
      const { bytes, nodes } = await pageMemory(notebook.page);
      memory.push({
        moves: total,
        'kernel MB': Math.round(kernel / 1e5) / 10,
        'page MB': Math.round(bytes / 1e5) / 10,
        nodes,
      });
    }
    console.log(String(new Table(memory, { title: 'Memory as a slider drives an image and a plot' })));
  } finally {
    await lab.close();
  }
}
