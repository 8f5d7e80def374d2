import { expect, test } from 'vitest';
import { sharedKernel } from '../support/kernel.js';

const kernel = sharedKernel();

test('100,000 lines arrive whole and in order, in few messages', async () => {
  const { stdout, messages } = await kernel.run('for (let i = 0; i < 100_000; i++) console.log(i)');
  expect(stdout === Array.from({ length: 100_000 }, (_, i) => `${i}\n`).join('')).toBe(true);
  expect(messages.length).toBeLessThan(1000);
});

test('stdout, stderr and displays keep their order, over thousands of messages', async () => {
  const { messages } = await kernel.run(
    'for (let i = 0; i < 1500; i++) { console.log(3 * i); console.error(3 * i + 1); display.text(String(3 * i + 2)) }',
  );
  const shown = messages.slice(2, -1).map(({ content }) => Number(content.text ?? Object.values(content.data!)[0]));
  expect(shown).toEqual(Array.from({ length: 4500 }, (_, i) => i));
});

test("a timer's output goes to the cell that set it, while another runs", async () => {
  const first = await kernel.run(
    `const told = new Promise((resolve) => setTimeout(() => resolve(console.log('first')), 100))`,
  );
  const second = await kernel.run(`await told; console.log('second')`);
  expect([first.later().stdout, second.stdout]).toEqual(['first\n', 'second\n']);
});

test('process.stdout and the rest of console work, with a character split between writes', async () => {
  const { stdout, stderr } = await kernel.run(`
    const bytes = Buffer.from('σ');
    process.stdout.write(bytes.subarray(0, 1)); process.stdout.write(bytes.subarray(1));
    await new Promise((done) => process.stdout.write('\\n', done));
    console.log('%s=%d', 'g', 1, { a: 1 }); console.log('100%'); console.log(); console.log('a %s', '%d%%');
    console.group('in'); console.info([1]); console.groupEnd(); console.table([{ x: 1 }]); console.warn('careful')`);
  expect(stdout).toMatch(/^σ\ng=1 \{ a: 1 \}\n100%\n\na %d%%\nin\n {2}\[ 1 \]\n┌/);
  expect(stderr).toBe('careful\n');
});

test('a huge array prints as a summary', async () => {
  const summary =
    'Float32Array(10000001) [ 0, 1, 2, ... 9999995 more items, 9999998, 9999999, 10000000 ] (min 0, max 10000000, mean 5000000)';
  const { text, stdout } = await kernel.run(
    'const big = new Float32Array(1e7 + 1).map((_, i) => i); console.log("big:", big); big',
  );
  expect([text, stdout]).toEqual([summary, `big: ${summary}\n`]);
  expect(await kernel.value('Array(200).fill(1).with(9, NaN)')).toContain('mean 1, 1 NaN');
  for (const code of [
    '({ big, rows: Array(1000).fill(Array(1000).fill(0.123)) })',
    '"x".repeat(1e7)',
    'new Set(big.slice(0, 1e5))',
    'Object.fromEntries(big.slice(0, 1e5).entries())',
  ])
    expect((await kernel.value(code))!.length).toBeLessThan(51_000);
});

test('an object with Jupyter.display shows itself', async () => {
  const { bundles } = await kernel.run(
    `({ [Symbol.for('Jupyter.display')]: async () => ({ 'text/html': '<b>hi</b>' }) })`,
  );
  expect(bundles).toMatchObject([{ 'text/html': '<b>hi</b>' }]);
});

test('a display is updated in place, from a later cell too', async () => {
  const first = await kernel.run(`const box = tslab.newDisplay(); box.text('one')`);
  await kernel.run(`box.text('two')`);
  const [shown, updated] = kernel.log.filter(({ header }) => header.msg_type.endsWith('display_data')).slice(-2);
  expect(first.bundles).toEqual([{ 'text/plain': 'one' }]);
  expect(updated!.header.msg_type).toBe('update_display_data');
  expect(updated!.content).toMatchObject({ data: { 'text/plain': 'two' }, transient: shown!.content.transient });
});

test('clearOutput clears', async () => {
  const { messages } = await kernel.run('console.log(1); clearOutput({ wait: true }); console.log(2)');
  expect(messages.slice(2, -1).map(({ content }) => content.text ?? content)).toEqual(['1\n', { wait: true }, '2\n']);
});
