// The first slider of each interactive cell in the flat world's notebooks: from a move to its result on the page.
import { readFileSync } from 'node:fs';
import { Table } from '../../src/index.js';
import { packagePath } from '../../src/support/package.js';
import { startLab } from '../support/lab.js';
import { slide } from '../widgets/support.js';

const notebooks = [
  '02-crofton-lines',
  '03-free-flight-and-phase',
  '04-beam-in-dusty-air',
  '05-white-furnace',
  '06-mis-weighting',
  '07-finding-the-glow',
];
const callOf = (cell: string) => /interact\([^]*?\b((?:flat|sample|mis)\.\w+)\(/.exec(cell)?.[1];

export async function run(): Promise<void> {
  const lab = await startLab();
  const rows = [];
  try {
    for (const name of notebooks) {
      const all: string[] = JSON.parse(readFileSync(packagePath('notebooks', `${name}.ipynb`), 'utf8'))
        .cells.filter((cell) => cell.cell_type === 'code')
        .map((cell) => [cell.source].flat().join(''));
      const cells = all.slice(0, all.findLastIndex(callOf) + 1);
      const notebook = await lab.open(cells);
      await notebook.runAll();
      for (const [i, call] of cells.map(callOf).entries()) {
        if (!call) continue;
        const output = notebook.output(i);
        await output.locator('.ff-live .ff-live svg').first().waitFor();
        await output.scrollIntoViewIfNeeded();
        const slider = output.locator('.noUi-target').first();
        const { min, max } = await slider.evaluate((element) => element.noUiSlider.options.range);
        const values = Array.from({ length: 25 }, (_, k) => min + (max - min) * ((0.9 + 0.382 * k) % 1));
        const times = (await slide(output, values)).slice(5).sort((a, b) => a - b);
        rows.push({ notebook: name, call, 'median ms': Math.round(times[10]), 'slowest ms': Math.round(times[19]) });
      }
      await notebook.page.close();
    }
  } finally {
    await lab.close();
  }
  console.log(String(new Table(rows, { caption: 'Target: under 100 ms.' })));
}
