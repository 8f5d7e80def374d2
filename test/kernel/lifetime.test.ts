// The kernel with real work: Stop, a crash in Dawn, idling, and its own end.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { type Kernel, sharedKernel, startKernel } from '../support/kernel.js';
import { childrenOf, cpuSeconds, stillRunning } from '../support/processes.js';

const small = 'await render(scenes.lampInFog(), { width: 8, height: 6, spp: 16 })';
const announce = `onProgress: () => console.log('go')`;
const endless = `await render(scenes.lampInFog(), { width: 64, height: 48, spp: 1e6, ${announce} })`;
const disc = `{ type: 'disc', center: [0, 0], radius: 1 }`;

const kernel = sharedKernel();
const underWay = (it: Kernel) => it.client.next('iopub', ({ content }) => String(content.text).startsWith('go'));

test('Stop ends a render, and keeps the variables and the partial image', async () => {
  const cell = kernel.run(`const kept = 1; const image = ${endless}`);
  await underWay(kernel);
  kernel.client.interrupt();
  const { error, bundles } = await cell;
  expect(error).toContain('`partial`');
  expect(bundles.at(-1)).toBeDefined();
  expect(await kernel.value('[kept, partial.spp > 0 && partial.spp < 1e6, partial.mean.length]')).toBe(
    '[ 1, true, 9216 ]',
  );
  expect(await kernel.value(`(${small}).spp`)).toBe('16');
});

test.each([
  [
    'a flat job',
    `setTimeout(() => console.log('go'), 300); await flat.crofton({ radius: 2, shapes: [${disc}], lines: 1e9 })`,
  ],
  [
    "a sweep that is stuck in the user's function",
    `await sweep({ n: [1, 2] }, async ({ n }) => { console.log('go'); for (;;); })`,
  ],
])('Stop ends %s', async (_, code) => {
  const cell = kernel.run(code);
  await Promise.race([underWay(kernel), cell]);
  kernel.client.interrupt();
  expect((await cell).reply).toMatchObject({ ename: 'Interrupted' });
  expect(
    await kernel.value(`(await flat.crofton({ radius: 2, shapes: [${disc}], lines: 1000 })).counts.length + kept`),
  ).toBe('2');
});

test('Stop ends a render that its cell did not wait for', async () => {
  const started = underWay(kernel);
  await kernel.run(`const pending = ${endless.replace('await ', '')}`);
  await started;
  kernel.client.interrupt();
  await kernel.client.request('kernel_info_request', {}, 'control');
  expect(await kernel.value('await pending.catch((error) => error.name)')).toBe(`'Interrupted'`);
});

test('a crash in Dawn is an error in the cell, and the next render works', async () => {
  const cell = kernel.run(endless);
  await underWay(kernel);
  process.kill(childrenOf(kernel.client.process.pid!, 'gpu-process')[0]!, 'SIGSEGV');
  expect((await cell).error).toMatch(/The GPU process ended[^]*at cell/);
  expect(await kernel.value(`(${small}).spp + kept`)).toBe('17');
});

test.runIf(process.platform === 'linux')('after a render, an idle kernel uses under 2% of a core', async () => {
  await kernel.client.request('type_check_request');
  const all = [kernel.client.process.pid!, ...childrenOf(kernel.client.process.pid!)];
  const share = async () => {
    const before = cpuSeconds(all);
    await sleep(2000);
    return (cpuSeconds(all) - before) / 2;
  };
  await expect.poll(share, { timeout: 20_000 }).toBeLessThan(0.02); // Garbage collection takes a moment to end.
});

test.each([
  ['a shutdown', (it: Kernel) => it.close()],
  ['a kill', (it: Kernel) => it.client.process.kill('SIGKILL')],
])('no process is left after %s in the middle of a render', async (_, end) => {
  const doomed = await startKernel();
  await doomed.typeErrors('1');
  void doomed.run(endless).catch(() => {});
  await underWay(doomed);
  const all = [doomed.client.process.pid!, ...childrenOf(doomed.client.process.pid!)];
  expect(all).toHaveLength(3);
  await end(doomed);
  await expect.poll(() => stillRunning(all), { timeout: 20_000 }).toEqual([]);
});

test("a shutdown in a busy loop is clean, and ends the cells' own programs", async () => {
  const doomed = await startKernel();
  const code = `require('node:child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 99)']); console.log('go'); for (;;);`;
  void doomed.run(code).catch(() => {});
  await underWay(doomed);
  const children = childrenOf(doomed.client.process.pid!);
  await doomed.close();
  expect(doomed.client.process.exitCode).toBe(0);
  await expect.poll(() => stillRunning(children), { timeout: 20_000 }).toEqual([]);
});

test('the kernel ends when its launcher has', async () => {
  const launcher = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  const orphan = await startKernel({ env: { JPY_PARENT_PID: String(launcher.pid) } });
  launcher.kill('SIGKILL');
  expect(await once(orphan.client.process, 'exit')).toEqual([0, null]);
});

test('with no adapter, a render gives the install command, and the kernel still runs', async () => {
  const bare = await startKernel({ env: { FREEFLIGHT_DRIVER: 'none' } });
  expect((await bare.run(small)).error).toMatch(/[Ii]nstall/);
  expect(await bare.value('1 + 1')).toBe('2');
  await bare.close();
});
