// The kernel under the real front ends, in Chromium.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Lab, startLab } from '../support/lab.js';

let lab: Lab;
beforeAll(async () => void (lab = await startLab()));
afterAll(() => lab.close());

test.each(['lab', 'notebook'] as const)(
  '%s: cells, a plot, a late type error, input, Stop and completion',
  async (frontEnd) => {
    const notebook = await lab.open(
      [
        'const wavelength: string = 550; wavelength',
        'plot.line([0, 1, 2], [0, 1, 4])',
        `'Hello, ' + await input('Name?')`,
        `console.log('going'); await 0; for (;;);`,
        'wavelength + 1',
        '',
      ],
      frontEnd,
    );
    const { page } = notebook;
    const shows = (cell: number, text: string) => notebook.output(cell).getByText(text).first().waitFor();
    const all = notebook.runAll().catch(() => {}); // It rejects when a cell is stopped.
    await shows(0, 'TS2322');
    await notebook.output(1).locator('.js-plotly-plot .trace').waitFor();
    await page.locator('.jp-Stdin-input').fill('fog');
    await page.locator('.jp-Stdin-input').press('Enter');
    await shows(2, 'Hello, fog');
    await shows(3, 'going');
    await notebook.command('notebook:interrupt-kernel');
    await shows(3, 'Every variable is kept');
    await all;
    await notebook.run(4);
    await shows(4, '551');

    const editor = page.locator('.jp-Notebook .cm-content').nth(5);
    await editor.click();
    await page.keyboard.type('wavel');
    await page.keyboard.press('Tab');
    await page.locator('.jp-Completer-item', { hasText: 'wavelength' }).waitFor();
    await page.keyboard.press('Enter');
    await expect.poll(() => editor.innerText()).toBe('wavelength');
    await page.keyboard.press('Shift+Tab');
    await page.locator('.jp-Tooltip').getByText('wavelength').waitFor();
    // Notebook 7 throws once from its own code, as it loads its settings.
    expect(notebook.pageErrors.filter(({ stack }) => !/'schema'\)\n.*notebook_core/.test(stack!))).toEqual([]);
  },
);

test('100,000 lines reach the notebook', async () => {
  const notebook = await lab.open([
    'for (let i = 0; i < 100_000; i++) console.log(`line ${i} of a long and talkative experiment`)',
  ]);
  await notebook.runAll();
  await notebook.save();
  const [{ text }] = (await notebook.saved()).cells[0].outputs;
  expect([text.length, text.at(-1)]).toEqual([100_000, 'line 99999 of a long and talkative experiment\n']);
});
