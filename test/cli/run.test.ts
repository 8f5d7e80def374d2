import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { freeflight, succeed } from '../support/command.js';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { notebookOf, startChromium } from '../support/lab.js';
import { pythonProgram } from '../support/tools.js';

const cwd = temporaryFolder({ 'work/value.ts': 'export const value: number = 7;' });
const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
const outputs = (name: string) => JSON.parse(read(name)).cells.map((cell: { outputs: unknown }) => cell.outputs);
const run = (...args: string[]) => freeflight(['run', ...args], { cwd });

test('a notebook runs in its folder, is saved validly with its pictures, and exports a page that loads nothing', async () => {
  const notebook = notebookOf([
    `import { value } from './value'; console.log('<i>a</i>'); await 0; console.log(value); value`,
    'plot.line([0, 1], [0, value])',
    `const box = tslab.newDisplay(); box.text('old'); clearOutput({ wait: true }); const box2 = tslab.newDisplay(); box2.text('old')`,
    `box2.text('new'); const wrong: string = 1`,
  ]);
  notebook.cells.push({ id: 'm', cell_type: 'markdown', source: '# Fog\nIt is $e^{-t}$.', metadata: {} } as never);
  writeFiles(cwd, { 'work/A b.ipynb': `\uFEFF${JSON.stringify(notebook, null, 1).replaceAll('\n', '\r\n')}` });
  expect((await run('work/A b.ipynb', '--html', 'page.html').ended).status).toBe(0);

  const [printed, plotted, updated, mistyped] = outputs('work/A b.ipynb');
  expect(printed).toMatchObject([
    { text: '<i>a</i>\n7\n' },
    { output_type: 'execute_result', data: { 'text/plain': '7' } },
  ]);
  expect(Object.keys(plotted[0].data)).toEqual(['image/png', 'text/plain']);
  expect(updated).toMatchObject([{ data: { 'text/plain': 'new' } }]);
  expect(mistyped).toMatchObject([{ name: 'stderr', text: expect.stringContaining('TS2322') }]);
  const validate = `import nbformat; nbformat.validate(nbformat.read('work/A b.ipynb', 4))`;
  expect(await succeed(pythonProgram('python'), ['-c', validate], { cwd })).toBe('');

  const browser = await startChromium();
  const page = await browser.newPage({ offline: true });
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(cwd, 'page.html')).href);
  expect(await page.locator('img').evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(100);
  expect(await page.locator('h1 + p math').count()).toBe(1);
  expect(await page.locator('.output').first().innerText()).toContain('<i>a</i>');
  expect(requests).toHaveLength(1);
  await browser.close();
});

test('a failing cell gives status 1 and its traceback; --out leaves the original', async () => {
  const notebook = notebookOf(['throw new Error("meant")', 'throw new Error("broken")', '3']);
  notebook.cells[0]!.metadata = { tags: ['raises-exception'] };
  writeFiles(cwd, { 'fails.ipynb': JSON.stringify(notebook) });
  const { status, output } = await run('fails.ipynb', '--out', 'done.ipynb').ended;
  expect([status, output]).toEqual([
    1,
    expect.stringMatching(/Cell 2 failed\.\nError: broken\n {2}at cell \[2\], line 1/),
  ]);
  expect(outputs('done.ipynb')).toMatchObject([[{ evalue: 'meant' }], [{ evalue: 'broken' }], []]);
  expect(read('fails.ipynb')).toBe(JSON.stringify(notebook));
});

test('Ctrl-C saves what has run', async () => {
  writeFiles(cwd, { 'long.ipynb': JSON.stringify(notebookOf(['1', 'for (;;);', '3'])) });
  const command = run('long.ipynb');
  await command.printed(/\[2\/3\]/);
  command.child.kill('SIGINT');
  expect((await command.ended).status).toBe(1);
  expect(outputs('long.ipynb')).toMatchObject([[{ data: { 'text/plain': '1' } }], [{ ename: 'Interrupted' }], []]);
});

test('a kernel that dies gives status 1', async () => {
  writeFiles(cwd, { 'dies.ipynb': JSON.stringify(notebookOf(['process.exit(3)'])) });
  expect(await run('dies.ipynb').ended).toEqual({
    status: 1,
    output: expect.stringContaining('The kernel ended with status 3'),
  });
});

test.each([
  ['no such file', ['absent.ipynb'], 'there is no such file'],
  ['a cut-off file', ['cut.ipynb'], 'is not a notebook'],
  ['other JSON', ['other.ipynb'], 'notebook.cells'],
  ['another language', ['python.ipynb'], 'is a python notebook'],
  ['a missing folder', ['good.ipynb', '--html', 'absent/page.html'], 'the folder "absent" does not exist'],
  ['a folder to save as', ['good.ipynb', '--out', 'work'], 'it is a folder'],
  ['a page over the notebook', ['good.ipynb', '--html', './good.ipynb'], 'other than the notebook'],
])('%s is refused with status 2', async (_, args, message) => {
  const good = JSON.stringify(notebookOf(['1']));
  writeFiles(cwd, {
    'good.ipynb': good,
    'cut.ipynb': good.slice(0, 50),
    'other.ipynb': '{"nbformat":4}',
    'python.ipynb': good.replace('"typescript"', '"python"'),
  });
  expect(await run(...args).ended).toEqual({ status: 2, output: expect.stringContaining(message) });
  expect(read('good.ipynb')).toBe(good);
});
