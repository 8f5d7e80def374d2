import { beforeAll, expect, test } from 'vitest';
import { sharedKernel } from '../support/kernel.js';
import { childrenOf } from '../support/processes.js';

const kernel = sharedKernel();

/** Asks at the `|` in `text`. */
async function ask(type: string, text: string) {
  const cursor = [...text].indexOf('|');
  return (await kernel.client.request(type, { code: text.replace('|', ''), cursor_pos: cursor, detail_level: 0 }))
    .reply;
}
const matches = async (text: string) => (await ask('complete_request', text)).matches as string[];
const hover = async (text: string) =>
  ((await ask('inspect_request', text)).data as Record<string, string>)['text/plain'];

beforeAll(async () => {
  await kernel.run(`
    interface Lamp {
      /** In watts. */
      power: number; kind: 'disc' | 'quad' }
    /** Doubles the power. */
    function brighter(lamp: Lamp): Lamp { return { ...lamp, power: 2 * lamp.power } }
    let level = 1;`);
  await kernel.run(`const lamp = brighter({ power: 1, kind: 'disc' })`);
});

test.each([
  ['lamp.po|', ['power']],
  ['bright|', ['brighter']],
  ['lev|', ['level']],
  ['const l: Lam|', ['Lamp']],
  ['brighter({ ki| })', ['kind']],
  [`brighter({ kind: 'q|' })`, ['quad']],
  ['estimate([1, 2]).std|', ['stderr']],
  ['(await Promise.resolve(lamp)).|', ['kind', 'power']],
  ['const fresh = { one: 1 };\nfresh.|', ['one']],
  ['display.ht|', ['html']],
  ['intera|', ['interact']],
  [`import { basen| } from 'node:path'`, ['basename']],
  ['1|', []],
])('%s completes to %j', async (text, expected) => {
  expect(await matches(text)).toEqual(expected);
});

test('the cursor counts code points', async () => {
  expect(await ask('complete_request', '"𝜎𝜎"; lamp.po|')).toMatchObject({
    matches: ['power'],
    cursor_start: 11,
    cursor_end: 13,
  });
});

test("none of the kernel's own names are offered", async () => {
  expect((await matches('|')).filter((name) => name.includes('$'))).toEqual([]);
});

test.each([
  ['la|mp', /^const lamp: Lamp$/],
  ['level|', /^let level: number$/],
  ['lamp.power|', /power: number\n\nIn watts\.$/],
  ['brighter|', /^function brighter\(lamp: Lamp\): Lamp\n\nDoubles the power\.$/],
  ['brighter(|)', /brighter\(lamp: Lamp\): Lamp\n\nDoubles the power\.$/],
  ['InputError|', /class InputError\n\nThe caller's input is at fault/],
  ['interact|', /A newer value cancels[^]*@example/],
  ['input|', /Asks the user/],
])('the help at %s is %s', async (text, expected) => {
  expect(await hover(text)).toMatch(expected);
});

test('there is no help on nothing', async () => {
  expect((await ask('inspect_request', 'unheardOf|')).found).toBe(false);
});

test('a type error shows under its cell, after the cell has run', async () => {
  const cell = await kernel.run(`level = 2;\nconst wrong: Lamp = { power: '3', kind: 'disc' };\nwrong.power`);
  expect([cell.reply.status, cell.text]).toEqual(['ok', `'3'`]);
  await expect
    .poll(() => cell.later().stderr, { timeout: 60_000 })
    .toMatch(
      /^Type error in line 2: Type 'string' is not assignable to type 'number'\. \(TS2322\)\n {4}const wrong.*\n {26}\^\n$/,
    );
});

test('a variable keeps its type, and takes a new one when declared again', async () => {
  expect(await kernel.typeErrors(`level = 'high'`)).toContain('TS2322');
  await kernel.run(`const held = lamp; const level = 'high'; type Lamp = string`);
  expect(await kernel.typeErrors(`const text: Lamp = level.toUpperCase(); held.power.toFixed()`)).toBe('');
});

test.each([
  'const twice = (x) => 2 * x; twice(1)',
  'const samples = new Float32Array(4) as Float32Array<ArrayBuffer>; samples[0] + 1',
  'try { await fetch } catch (error) { error.message }',
  'const top = 1, name = 2, performance = 3, estimate = 4',
  'const samples = samples.map((x) => x + 1)',
  'let later',
  '// @ts-nocheck\nconst unchecked: string = 1',
  'later = 5; later.toFixed()',
  'let list = []',
  'list.push(1)',
  'const none = []; let nothing = null',
  'none.push(1); nothing = 3',
  '{ a: 1, b: 2 }',
  'export const shared = import.meta.url + __dirname + require("os").EOL',
  'import * as tslab from "tslab"; const d: tslab.Display = tslab.newDisplay()',
  'const found: Estimate = { mean: 1, stderr: 0 } as Estimate',
])('%s has no type error', async (code) => {
  expect(await kernel.typeErrors(code)).toBe('');
});

test('completion answers while a cell is busy', async () => {
  const cell = kernel.run('console.log("go"); for (;;);');
  await kernel.client.next('iopub', ({ content }) => content.text === 'go\n');
  expect(await matches('held.po|')).toEqual(['power']);
  kernel.client.interrupt();
  await cell;
});

test('the type checker comes back, with every cell, if it is killed', async () => {
  for (const pid of childrenOf(kernel.client.process.pid!)) process.kill(pid, 'SIGKILL');
  await expect.poll(() => matches('held.po|'), { timeout: 60_000 }).toEqual(['power']);
});
