// Our kernel beside tslab, Deno and ipykernel, all through jupyter_client. Deno must be on PATH to take part.
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram, outputOf, runProgram } from '../../src/cli/setup/programs.js';
import { Table } from '../../src/stats/table.js';
import { packagePath } from '../../src/support/package.js';
import { installPeers, installPython, pythonProgram, tslabCommand } from '../support/tools.js';

const file = '{connection_file}';
const typescript = { cell: 'const a#: number = 40; a# + 2', object: 'const thing = { value: 42 }; thing.value' };
const python = {
  cell: 'a# = 40; a# + 2',
  object: 'import types; thing = types.SimpleNamespace(value=42); thing.value',
};

export async function run(): Promise<void> {
  await installPython();
  installPeers();
  const deno = findProgram('deno');
  const kernels = [
    { name: 'freeflight', argv: [process.execPath, packagePath('dist', 'kernel.js'), file], ...typescript },
    { name: 'tslab', argv: [...tslabCommand, file], ...typescript },
    { name: 'ipykernel', argv: [pythonProgram('python'), '-m', 'ipykernel_launcher', '-f', file], ...python },
  ];
  if (deno) {
    const name = (await outputOf(deno, ['-V']))!;
    process.env.DENO_NO_UPDATE_CHECK = '1';
    kernels.push({ name, argv: [deno, 'jupyter', '--kernel', '--conn', file], ...typescript });
  } else {
    console.log('Deno is left out: it is not on PATH.');
  }

  const folder = await mkdtemp(join(tmpdir(), 'freeflight-bench-'));
  const script = packagePath('test', 'bench', 'kernel.py');
  await runProgram(pythonProgram('python'), [script, JSON.stringify(kernels), 'rows.json'], folder);
  const rows = JSON.parse(await readFile(join(folder, 'rows.json'), 'utf8'));
  await rm(folder, { recursive: true });
  console.log(String(new Table(rows, { title: 'Kernels: median milliseconds' })));
}
