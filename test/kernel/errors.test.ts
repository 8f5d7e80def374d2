import { expect, test } from 'vitest';
import { sharedKernel } from '../support/kernel.js';

const kernel = sharedKernel();

test("a traceback names the user's cells and lines, and nothing else", async () => {
  await kernel.run(
    `interface Ray {\n  t: number;\n}\n\nfunction march(ray: Ray): number {\n  return [ray]\n    .map((r: Ray) => r.t)\n    .missing();\n}`,
  );
  const { error, reply } = await kernel.run(
    `type T = 1;\nconst t = await 1;\n\n  const far: number = await march({ t });`,
  );
  expect(reply).toMatchObject({ status: 'error', ename: 'TypeError', execution_count: 2 });
  expect(error.split('\n').slice(1)).toEqual([
    '  at cell [1], line 8, in march',
    '    .missing();',
    '     ^',
    '  at cell [2], line 4',
    '    const far: number = await march({ t });',
    '                              ^',
  ]);
});

test("an error from the library points at the user's call", async () => {
  const { error } = await kernel.run(`const path = 'absent.npy';\nawait loadImage(path)`);
  expect(error).toMatch(/^InputError: Cannot read "absent.npy".*\n {2}at cell \[\d+\], line 2\n.*\n.*$/);
});

test('a syntax error shows its place, and runs nothing', async () => {
  const { error, stdout } = await kernel.run(`console.log('σσσ');\nconst é = (1 +* 2);`);
  expect(error).toMatch(/^SyntaxError: .*\n {2}at line 2\n {4}const é = \(1 \+\* 2\);\n {18}\^$/);
  expect(stdout).toBe('');
});

test.each([
  [`throw 'text'`, 'Uncaught: text'],
  ['throw null', 'Uncaught: null'],
  ['throw Object.create(null)', 'Uncaught: [Object: null prototype] {}'],
  [`throw new Error('outer', { cause: new RangeError('inner') })`, 'Caused by:\nRangeError: inner'],
  [`class Leak extends Error {}; throw new Leak('light')`, 'Leak: light'],
  ['const deep = (): number => deep() + 1; deep()', 'RangeError: Maximum call stack'],
  [`throw Object.defineProperty(new Error(), 'message', { get() { throw 1 } })`, 'cannot be described'],
  [`({ [Symbol.for('Jupyter.display')]() { throw new Error('no picture') } })`, 'no picture'],
  ['return 1', 'SyntaxError'],
  [`await require('node:fs/promises').readFile('absent')`, 'line 1'],
])('%s fails with "%s"', async (code, expected) => {
  const { error, reply } = await kernel.run(code);
  expect(error).toContain(expected);
  expect(reply.status).toBe('error');
});

test.each([
  ['a rejection that nothing handles', `void Promise.reject(new Error('stray'))`],
  ['a throw in a timer', `void setTimeout(() => { throw new Error('stray') }, 50)`],
  ['a rejection in a timer', `void setTimeout(async () => { await 0; throw new Error('stray') }, 50)`],
  ['a throw in a microtask', `queueMicrotask(() => { throw new Error('stray') })`],
])('%s becomes an error in its cell, and the variables survive', async (_, code) => {
  const cell = await kernel.run(`const alive = 1;\n${code}`);
  expect(await kernel.value('await new Promise((resolve) => setTimeout(resolve, 100)); alive')).toBe('1');
  expect(cell.later().error).toMatch(/^Error: stray\n {2}at cell \[\d+\], line 2/);
});

test('a failure cancels the cells sent with it, unless it is told not to', async () => {
  const statuses = async (options: Record<string, unknown>) =>
    (await Promise.all([kernel.run('throw 1', options), kernel.run('2')])).map(({ reply }) => reply.status);
  expect(await statuses({})).toEqual(['error', 'aborted']);
  expect(await statuses({ stop_on_error: false })).toEqual(['error', 'ok']);
});

test('a printed error has the same frames', async () => {
  const { stdout } = await kernel.run(`type T = 1;\nconsole.log(Object.assign(new Error('seen'), { code: 7 }))`);
  expect(stdout).toMatch(/^Error: seen\n {4}at cell \[\d+\], line 2 \{\n {2}code: 7\n\}\n$/);
});
