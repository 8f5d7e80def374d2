import { runInNewContext } from 'node:vm';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharedKernel } from '../support/kernel.js';

const kernel = sharedKernel();

test.each<[string, string[], string | undefined]>([
  ['a const is declared again', ['const a = 1', 'const a = "two"', 'a'], `'two'`],
  ['a name changes kind', ['const b = 1', 'class b {}', 'let b = 2', 'function b() { return 3 }', 'b()'], '3'],
  ['a declaration uses the old value', ['const c = 1', 'const c = c + 1; c'], '2'],
  [
    'callers see a new function',
    ['function f() { return 1 }; const g = () => f()', 'function f() { return 2 }', 'g()'],
    '2',
  ],
  [
    'functions are hoisted and named',
    ['[h(3), h.name]; function h(n: number): number { return n ? n * h(n - 1) : 1 }', '[h(3), h.name]'],
    `[ 6, 'h' ]`,
  ],
  [
    'a class is declared again',
    ['class K { v = 1 }', 'class K { constructor(readonly v: number) {} }', 'new K(2)'],
    'K { v: 2 }',
  ],
  ['closures share a let', ['let n = 0; const more = () => ++n', 'more(); n += 10; more()'], '12'],
  ['a bare let resets', ['let u = 1', 'let u', 'typeof u'], `'undefined'`],
  [
    'patterns declare their names',
    ['const { p, q: [r = 2, ...s], ...t } = { p: 1, q: [undefined, 3], z: 4 }', '[p, r, s, t]'],
    '[ 1, 2, [ 3 ], { z: 4 } ]',
  ],
  [
    'var leaves its block',
    ['for (var i = 0, j; i < 3; i++) { var k = i }; for (var [e] of [[7]]); var w', '[i, j, k, e, w]'],
    '[ 3, undefined, 2, 7, undefined ]',
  ],
  ['let stays in its block', ['{ let inner = 1 }', 'typeof inner'], `'undefined'`],
  ['await works at the top', ['const x = await Promise.resolve(2); var y = await await x', '(await x) ** y'], '4'],
  [
    'for await works at the top',
    [
      'async function* two() { yield 1; yield 2 }',
      'let sum = 0; for await (const v of two()) sum += v; for await (const v of [4]) sum += v; sum',
    ],
    '7',
  ],
  ['a promise is shown, not awaited', ['String(new Promise(() => {}))', 'Promise.resolve(5)'], 'Promise { 5 }'],
  [
    'enums and namespaces run',
    ['enum E { A, B }; namespace N { export const z = 5 }', '[E.B, E[0], N.z]'],
    `[ 1, 'A', 5 ]`,
  ],
  ['an enum is declared again', ['enum F { A }', 'enum F { B }', 'Object.keys(F)'], `[ '0', 'B' ]`],
  [
    'export is allowed',
    ['export const out = 1; export function fn() {}; export type T = 1; export default 3', 'out'],
    '1',
  ],
  ['braces alone are an object', ['{ a: 1, b: 2 }'], '{ a: 1, b: 2 }'],
  ['a string alone is a value', ['"use strict"'], `'use strict'`],
  ['a comment may end the cell', ['1 + 1 // two'], '2'],
  ['types alone show nothing', ['interface I { x: 1 }'], undefined],
  ['a type may follow the value', ['const z1 = 1; type Z = 1; z1'], '1'],
  ['an empty cell shows nothing', [''], undefined],
  ['CRLF and a byte-order mark read as clean text', ['\uFEFFconst cr = `a\r\nb`;\r\ncr.length'], '3'],
  [
    'using disposes',
    ['const log: string[] = []; { using r = { [Symbol.dispose]: () => log.push("gone") }; }', 'log'],
    `[ 'gone' ]`,
  ],
  [
    "Node's names work as keys and locals",
    [
      'const window = 3; const { self = 4, crypto } = { crypto: { window } }',
      'const twice = (window: number) => 2 * window; [self, crypto, twice(5), { self }.self]',
    ],
    '[ 4, { window: 3 }, 10, 4 ]',
  ],
  ['a variable of another cell can be exported', ['const mine = 1', 'export { mine }; mine'], '1'],
  ['decorators run', ['const tag = (it: any) => void (it.tagged = true); @tag class D {}', 'D.tagged'], 'true'],
  ['the library is in scope', ['estimate([1, 2, 3]).mean'], '2'],
  ['a library name can be reused', ['const limits = 3', 'limits'], '3'],
  [
    "Node's names can be reused",
    [
      'const process = 1; let performance = 2; function setTimeout() {}; class Map {}',
      'performance += process; [performance, Map.name]',
    ],
    `[ 3, 'Map' ]`,
  ],
  [
    'and the kernel still has its own',
    ['[typeof globalThis.process.pid, typeof globalThis.Map.prototype.get]'],
    `[ 'number', 'function' ]`,
  ],
])('%s', async (_, cells, expected) => {
  let last;
  for (const cell of cells) last = await kernel.value(cell);
  expect(last).toBe(expected);
});

test('a const cannot be assigned', async () => {
  await kernel.run('const fixed = 1');
  expect((await kernel.run('fixed = 2')).error).toMatch(/TypeError: Cannot assign to read only property 'fixed'/);
  expect(await kernel.value('fixed')).toBe('1');
});

test('a failed cell keeps what it had assigned, and leaves the rest undefined by name', async () => {
  await kernel.run('const before = 1; throw new Error(); const after = 2;');
  expect(await kernel.value('before')).toBe('1');
  expect((await kernel.run('after')).error).toContain('ReferenceError: after is not defined');
});

test('statements give the same values split into cells as in one script', async () => {
  const name = fc.constantFrom('v0', 'v1', 'URL');
  const statement = fc
    .tuple(fc.nat(7), name, name)
    .map(
      ([form, a, b]) =>
        [
          `var ${a} = ${b} + 1`,
          `var { ${a} = 3 } = { other: ${b} }`,
          `if (${a} % 2) var ${b} = await ${a} * 2; else ${b}--`,
          `for (var ${a} of [${b}, 5]) v0 += 1`,
          `{ let ${a} = 9; v1 += ${a} }`,
          `(function () { var ${a} = 100; ${b} += 1 })()`,
          `try { throw await (${a}, ${b}) } catch (e) { var ${a} = -e }`,
          `switch (${a} % 3) { case 0: var ${b} = 4; default: ${a} += await(1) }`,
        ][form]!,
    );
  const property = fc.asyncProperty(fc.array(statement, { maxLength: 6 }), async (statements) => {
    const all = ['var v0 = 1, v1 = 2, URL = 3', ...statements];
    for (const cell of all) await kernel.value(cell);
    const expected = await runInNewContext(`(async () => { ${all.join(';\n')}; return [v0, v1, URL].join() })()`);
    expect(await kernel.value('[v0, v1, URL].join()')).toBe(inspect(expected));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
