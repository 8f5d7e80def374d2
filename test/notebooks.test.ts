// Every notebook runs, from a copy as a user gets it, and is saved in the repository with its outputs.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import type { Notebook } from '../kernels/notebook/notebook.js';
import { packagePath } from '../src/support/package.js';
import { freeflight } from './support/command.js';
import { temporaryFolder } from './support/folder.js';

const folder = temporaryFolder();
beforeAll(() => cpSync(packagePath('notebooks'), folder, { recursive: true }));

/** Checks that every cell ran without complaint, and returns how many pictures there are. */
function countPictures(path: string) {
  const cells = (JSON.parse(readFileSync(path, 'utf8')) as Notebook).cells.filter((cell) => cell.cell_type === 'code');
  expect(cells.map((cell) => cell.execution_count)).toEqual(cells.map((_, i) => i + 1));
  const outputs = cells.flatMap((cell) => (cell.metadata?.tags?.includes('raises-exception') ? [] : cell.outputs!));
  expect(
    outputs.filter((output) => output.output_type === 'error' || ('name' in output && output.name === 'stderr')),
  ).toEqual([]);
  return outputs.filter((output) => 'data' in output && 'image/png' in output.data).length;
}

test.each(readdirSync(packagePath('notebooks')).filter((name) => name.endsWith('.ipynb')))('%s', async (name) => {
  const { status, output } = await freeflight(['run', name], { cwd: folder }).ended;
  expect(status, output).toBe(0);
  expect(countPictures(join(folder, name))).toBe(countPictures(packagePath('notebooks', name)));
});
