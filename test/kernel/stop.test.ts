import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { sharedKernel } from '../support/kernel.js';

const kernel = sharedKernel();
beforeAll(async () => {
  await kernel.run(
    `const kept = 42; let turns = 0; const nap = (ms: number) => new Promise((r) => setTimeout(r, ms));`,
  );
});

/** Runs `code`, which must print once it is under way, and presses Stop. */
async function stop(code: string) {
  const cell = kernel.run(code);
  await kernel.client.next('iopub', ({ content }) => String(content.text).startsWith('go'));
  kernel.client.interrupt();
  return cell;
}

const go = `console.log('go');`;

test.each([
  ['a busy loop', `${go} for (;;) turns++;`],
  ['a busy loop after an await', `await nap(1); ${go} for (;;) turns++;`],
  ['a busy loop after an immediate', `await new Promise(setImmediate); ${go} for (;;) turns++;`],
  ['a busy loop after reading a file', `await require('node:fs/promises').readdir('.'); ${go} for (;;) turns++;`],
  ['a busy loop in a timer', `setTimeout(() => { ${go} for (;;) turns++; }); await nap(1e6);`],
  ['a loop of settled promises', `${go} for (;;) { await Promise.resolve(); turns++; }`],
  ['a loop that prints', `for (;;) { console.log('go', turns++); }`],
  ['a runaway regular expression', `${go} /(a+)+b/.test('a'.repeat(99))`],
  ['a wait', `${go} await new Promise(() => {});`],
  ['a blocking wait', `${go} Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`],
  ['a loop of waits', `${go} for (;;) { await nap(1); turns++; }`],
  ['a loop that swallows errors', `${go} for (;;) { try { await nap(1); } catch {} turns++; }`],
  ['a busy loop entered on Stop', `${go} try { await nap(1e6); } catch { for (;;) turns++; }`],
  ['a for-await loop', `${go} for await (const _ of require('node:timers/promises').setInterval(1)) turns++;`],
  ['a question', `${go} await input('?')`],
])('Stop ends %s and keeps every variable', async (_, code) => {
  const { reply } = await stop(code);
  expect(reply).toMatchObject({ status: 'error', ename: 'Interrupted' });
  const turns = await kernel.value('turns');
  await sleep(30);
  expect(await kernel.value('await nap(1); [kept, turns]')).toBe(`[ 42, ${turns} ]`);
});

test('a stopped cell keeps what it had assigned, and the old value of what it had not', async () => {
  await kernel.run('const late = "old"');
  await stop(`const early = 1; ${go} const late = await nap(1e6);`);
  expect(await kernel.value('[early, late]')).toBe(`[ 1, 'old' ]`);
});

test('finally blocks run', async () => {
  const { stdout } = await stop(`try { ${go} await nap(1e6); } finally { console.log('tidied'); }`);
  expect(stdout).toContain('tidied');
});

test('Stop cancels the cells that wait', async () => {
  const [, waiting] = await Promise.all([stop(`${go} for (;;);`), kernel.run('turns = -1')]);
  expect(waiting.reply.status).toBe('aborted');
});

test('Stop ends a busy timer of a cell that has finished, and other timers go on', async () => {
  await stop(`let ticks = 0; const ticker = setInterval(() => ticks++, 5); setTimeout(() => { ${go} for (;;); }, 50);`);
  expect(await kernel.value('ticks = 0; await nap(100); clearInterval(ticker); ticks > 0')).toBe('true');
});

test('Stop with nothing running does nothing', async () => {
  await kernel.client.request('interrupt_request', {}, 'control');
  expect(await kernel.value('await nap(400); kept')).toBe('42');
});

test.skipIf(process.platform === 'win32')('SIGINT ends a wait', async () => {
  const cell = kernel.run(`${go} await nap(1e6)`);
  await kernel.client.next('iopub', ({ content }) => content.text === 'go\n');
  kernel.client.process.kill('SIGINT');
  expect((await cell).reply.ename).toBe('Interrupted');
});

test('Stop ends a busy widget callback, and the widget works afterwards', async () => {
  const { messages } = await kernel.run(
    `const knob = slider({ min: 0, max: 9, step: 1 }); let seen = 0;
     interact(({ n }) => { if (n === 1) { ${go} for (;;); } return seen = n }, { n: knob })`,
  );
  const opened = messages.find(({ content }) => /"_model_name":"\w+SliderModel"/.test(JSON.stringify(content)));
  const move = (value: number) =>
    kernel.client.send('shell', 'comm_msg', {
      comm_id: opened!.content.comm_id,
      data: { method: 'update', state: { value }, buffer_paths: [] },
    });
  move(1);
  await kernel.client.next('iopub', ({ content }) => content.text === 'go\n');
  kernel.client.interrupt();
  expect(await kernel.value('kept')).toBe('42');
  move(2);
  await expect.poll(() => kernel.value('seen'), { timeout: 5000 }).toBe('2');
});

test("a partial result does not replace the user's own `partial`", async () => {
  const { error } = await stop(
    `const partial = 1; await sweep({ n: [1, 2] }, async ({ n }) => { if (n === 2) { ${go} await nap(1e6) } return { n2: n } })`,
  );
  expect(error).toContain('`partial_`');
  expect(await kernel.value('[partial, partial_.rows.length]')).toBe('[ 1, 1 ]');
});
