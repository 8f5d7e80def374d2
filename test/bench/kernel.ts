// Our kernel beside tslab, Deno and ipykernel, all through jupyter_client. Deno must be on PATH to take part.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { KernelClient } from '../../kernels/client/client.js';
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
  console.log(String(new Table(await ownTimes(), { title: 'freeflight: the slowest of five, in milliseconds' })));
}

const disc = `{ type: 'disc', center: [0, 0], radius: 1 }`;
const stoppable = {
  'a busy loop': 'await 0; for (;;);',
  'a wait': 'await new Promise(() => {})',
  'a flat job': `await flat.crofton({ radius: 2, shapes: [${disc}], lines: 1e9 })`,
  'a 512² render': 'await render(scenes.lampInFog(), { width: 512, height: 512, spp: 1e5 })',
};

/** What the other kernels have no equal of. */
async function ownTimes() {
  const client = await KernelClient.start();
  const execute = (code: string) => client.request('execute_request', { code });
  const rows: { job: string; time: number }[] = [];
  /** `prepare` is not timed, and returns the work that is. */
  async function time(job: string, prepare: (turn: number) => Promise<() => Promise<unknown>>) {
    let slowest = 0;
    for (let turn = 0; turn < 5; turn++) {
      const work = await prepare(turn);
      const began = performance.now();
      await work();
      slowest = Math.max(slowest, performance.now() - began);
    }
    rows.push({ job, time: slowest });
  }

  for (const [name, code] of Object.entries(stoppable)) {
    await time(`Stop ${name}`, async () => {
      const cell = execute(code);
      await sleep(1500);
      return async () => (client.interrupt(), assert.equal((await cell).reply.ename, 'Interrupted'));
    });
  }
  await time('100,000 printed lines', async () => () => execute('for (let i = 0; i < 1e5; i++) console.log(i)'));
  for (let i = 0; i < 300; i++) await execute(`const v${i} = { value: ${i > 0 ? `v${i - 1}.value + 1` : 0} }`);
  await client.request('type_check_request');
  const complete = (turn: number) => client.request('complete_request', { code: `${turn}; v299.val`, cursor_pos: 11 });
  assert.deepEqual((await complete(9)).reply.matches, ['value']);
  await time('Completion after 300 chained cells', async (turn) => () => complete(turn));
  await client.close();
  return rows;
}
