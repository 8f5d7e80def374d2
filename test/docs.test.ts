// The ```ts blocks of a page run in order, as the cells of one notebook in an empty folder, and have no type error.
import { existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../src/support/package.js';
import { temporaryFolder } from './support/folder.js';
import { startKernel } from './support/kernel.js';

const folder = temporaryFolder();
const pages = [...readdirSync(packagePath()), ...readdirSync(packagePath('docs')).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith('.md'))
  .map((name) => {
    const text = readFileSync(packagePath(name), 'utf8');
    return { name, text, blocks: [...text.matchAll(/^```ts\r?\n([^]*?)^```/gm)].map((match) => match[1]!) };
  });

test.each(pages.filter(({ blocks }) => blocks.length > 0))('the examples in $name run', async ({ blocks }) => {
  const kernel = await startKernel({ cwd: mkdtempSync(join(folder, 'page-')) });
  try {
    const cells = [];
    for (const block of blocks) cells.push(await kernel.run(block, { allow_stdin: false }));
    await kernel.client.request('type_check_request');
    expect(cells.map((cell) => cell.later().error + cell.later().stderr).filter(Boolean)).toEqual([]);
  } finally {
    await kernel.close();
  }
});

test('links between pages lead somewhere', () => {
  const broken = pages.flatMap(({ name, text }) =>
    [...text.replace(/^```[^]*?^```|`.*?`/gm, '').matchAll(/\]\((?!\w+:)([^)#]+)/g)]
      .map((match) => join(dirname(name), match[1]!))
      .filter((target) => !existsSync(packagePath(target)))
      .map((target) => `${name} → ${target}`),
  );
  expect(broken).toEqual([]);
});
