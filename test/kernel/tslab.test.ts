// The library in stock tslab, and tslab's display calls in our kernel.
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/support/package.js';
import { temporaryFolder } from '../support/folder.js';
import { sharedKernel } from '../support/kernel.js';
import { peersFolder, tslabCommand } from '../support/tools.js';

const folder = temporaryFolder();
beforeAll(() => {
  // A copy, as npm makes: through a link, tslab forgets a variable's type from one cell to the next.
  const installed = join(folder, 'node_modules', 'freeflight');
  for (const part of ['package.json', 'dist', 'data'])
    cpSync(packagePath(part), join(installed, part), { recursive: true });
  symlinkSync(packagePath('node_modules'), join(installed, 'node_modules'), 'junction');
  symlinkSync(join(peersFolder, 'node_modules', 'tslab'), join(folder, 'node_modules', 'tslab'), 'junction');
});
const stock = sharedKernel({ cwd: folder, argv: tslabCommand });
const ours = sharedKernel({ cwd: folder });

test('the library imports, runs and shows its pictures in stock tslab', async () => {
  const imported = await stock.run(`import { flat, plot, render, scenes, Table } from 'freeflight'`);
  expect(imported.stderr).toBe('');
  await stock.run('const image = await render(scenes.lampInFog(), { width: 16, height: 12, spp: 16 })');
  for (const code of ['image', 'plot.line([1, 2], [3, 4])']) {
    const { bundles, stderr } = await stock.run(code);
    expect(stderr).toBe('');
    expect(Buffer.from(bundles[0]!['image/png'] as string, 'base64').toString('latin1', 1, 4)).toBe('PNG');
  }
  expect((await stock.run('new Table([{ g: 0.5 }])')).bundles[0]!['text/html']).toContain('<table');
  const lines = `(await flat.crofton({ radius: 2, shapes: [{ type: 'disc', center: [0, 0], radius: 1 }], lines: 100 })).counts.length`;
  expect(await stock.run(lines)).toMatchObject({ stdout: '1\n', stderr: '' });
});

test("tslab's display calls put out the same in both kernels", async () => {
  const code = `
    import * as tslab from 'tslab';
    import { display, newDisplay } from 'tslab';
    for (const kind of ['javascript', 'html', 'markdown', 'latex', 'svg', 'text'] as const) tslab.display[kind]('é');
    for (const kind of ['png', 'jpeg', 'gif', 'pdf'] as const) display[kind](new Uint8Array([1, 2, 255]));
    display.raw('text/csv', 'a,b');
    const box = newDisplay();
    box.text('one');
    box.html('two');`;
  const [theirs, mine] = await Promise.all([stock.run(code), ours.run(code)]);
  expect(theirs.stderr).toBe('');
  expect(theirs.bundles).toHaveLength(13);
  expect(mine.bundles).toEqual(theirs.bundles);
  expect(mine.messages.at(-2)!.header.msg_type).toBe('update_display_data');
});

// Last, because tslab drops the cells that closely follow a failed one.
test("the library's types are checked in stock tslab", async () => {
  const { stderr } = await stock.run(
    `const text: string = image.mean[0];\nrender(scenes.lampInFog(), { spp: 'many' })`,
  );
  expect(stderr).toMatch(/^1:7 - Type 'number' is not assignable.*\n2:30 - Type 'string' is not assignable/);
});
