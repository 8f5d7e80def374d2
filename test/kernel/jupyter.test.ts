// The kernel under Jupyter's own Python tools.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { register } from '../../src/cli/setup/register.js';
import { temporaryFolder } from '../support/folder.js';
import { notebookOf } from '../support/lab.js';
import { pythonProgram } from '../support/tools.js';

const cells = ['const g: number = 0.5', 'console.log(g)', 'plot.line([0, 1], [0, g])'];
const folder = temporaryFolder({ 'small.ipynb': JSON.stringify(notebookOf(cells)) });
const python = (...args: string[]) =>
  promisify(execFile)(pythonProgram('python'), args, { cwd: folder, env: { ...process.env, JUPYTER_PATH: folder } });

beforeAll(() => register(folder));

test('jupyter_kernel_test passes, and jupyter_client interrupts and restarts the kernel', async () => {
  const { stderr } = await python(join(import.meta.dirname, 'conformance.py'), '-v');
  expect(stderr).toMatch(/\nOK/);
  // The pager is a deprecated payload that only IPython has.
  expect(stderr.match(/^test_\w+(?=.*skipped)/gm)).toEqual(['test_pager']);
});

test('nbconvert runs a notebook, and its HTML has the picture', async () => {
  await python('-m', 'nbconvert', '--execute', '--to', 'html', 'small.ipynb');
  expect(readFileSync(join(folder, 'small.html'), 'utf8')).toMatch(
    /<pre>0\.5\n[^]*<img[^>]*src="data:image\/png;base64,/,
  );
});
