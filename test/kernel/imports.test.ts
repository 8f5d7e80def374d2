import { expect, test } from 'vitest';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { sharedKernel } from '../support/kernel.js';

const folder = temporaryFolder({
  'node_modules/modern/package.json': '{ "type": "module", "exports": { "import": "./m.js" } }',
  'node_modules/modern/m.js': 'export let count = 0; export const bump = () => count++; export default "modern";',
  'node_modules/classic/index.js': 'module.exports = Object.assign(() => "called", { ["hid" + "den"]: 7 });',
  'node_modules/compiled/index.js':
    'exports.__esModule = true; exports.default = "inner"; exports.named = require("./one.json");',
  'node_modules/compiled/one.json': '1',
  'lib/shapes.ts': `import { unit, Length } from './units.js';\nexport interface Disc { r: Length }\nexport enum Kind { Disc }\nexport const area = ({ r }: Disc): number => 3 * r * r * unit;`,
  'lib/units.ts': '\uFEFFexport type Length = number;\r\nexport const unit: Length = 1;\r\n',
  'lib/index.ts': `export * from './shapes';`,
  'uses.ts': `import { InputError } from 'freeflight'; import { display } from 'tslab'; export { InputError }; export const hello = () => display.text('hello');`,
  'throws.ts': 'type A = 1;\n\ninterface B {}\nexport function boom(): never {\n  throw new RangeError("inside");\n}',
  'broken.ts': '\nexport const = 1;',
  'data.json': '\uFEFF{ "spp": 64 }',
  'old.cjs': `exports.age = require('./age.json').age;`,
  'age.json': '{ "age": 9 }',
});
const kernel = sharedKernel({ cwd: folder });

test.each([
  [
    `import { basename } from 'node:path'; import os from 'os'; [basename('a/b'), typeof os.cpus]`,
    `[ 'b', 'function' ]`,
  ],
  [`import name, { bump, count } from 'modern'; bump(); [name, count]`, `[ 'modern', 1 ]`],
  [`(await import('modern')).count`, '1'],
  [`import call, { hidden } from 'classic'; [call(), hidden]`, `[ 'called', 7 ]`],
  [`import * as classic from 'classic'; classic.hidden`, '7'],
  [`import inner, { named } from 'compiled'; [inner, named]`, `[ 'inner', 1 ]`],
  [`import viaRequire = require('classic'); [viaRequire.hidden, require('./old.cjs').age]`, '[ 7, 9 ]'],
  [`import { age } from './old.cjs'; age`, '9'],
  [
    `import { area, Disc, Kind } from './lib/shapes.ts'; const disc: Disc = { r: 2 }; [area(disc), Kind.Disc]`,
    '[ 12, 0 ]',
  ],
  [`import * as lib from './lib'; lib.area === area && (await import('./lib/shapes.js')).area === area`, 'true'],
  [`(await import(import.meta.dirname + '/lib/units')).unit`, '1'],
  [`import data from './data.json'; data.spp`, '64'],
  [`import data from './data.json' with { type: 'json' }; data.spp`, '64'],
  [
    `import * as ff from 'freeflight'; import * as uses from './uses'; [ff.InputError, uses.InputError].every((it) => it === InputError)`,
    'true',
  ],
])('%s', async (code, expected) => {
  expect(await kernel.value(code)).toBe(expected);
});

test('an import that its cell does not use is there for the next', async () => {
  await kernel.run(`import { extname } from 'node:path'`);
  expect(await kernel.value(`extname('a.b')`)).toBe(`'.b'`);
});

test("a local module's tslab displays go to the calling cell", async () => {
  expect((await kernel.run(`(await import('./uses')).hello()`)).bundles).toEqual([{ 'text/plain': 'hello' }]);
});

test('importing again picks up an edit, also in a module further down', async () => {
  writeFiles(folder, { 'lib/units.ts': 'export type Length = number; export const unit = 10;' });
  expect(await kernel.value(`import { area } from './lib/shapes.ts'; area({ r: 1 })`)).toBe('30');
});

test('a package that is missing is named, and is found once installed', async () => {
  expect((await kernel.run(`import late from 'late'`)).error).toContain(
    `Cannot find "late" from ${folder}. Install it`,
  );
  writeFiles(folder, {
    'node_modules/late/package.json': '{ "main": "main.js", "types": "main.d.ts" }',
    'node_modules/late/main.js': 'exports.here = 1;',
    'node_modules/late/main.d.ts': 'export const here: number;',
  });
  await kernel.client.request('type_check_request');
  expect(await kernel.typeErrors(`import { here } from 'late'; const mine: number = here`)).toBe('');
  expect(await kernel.value('mine')).toBe('1');
});

test('a missing export is named where it is used', async () => {
  expect((await kernel.run(`import { nope } from 'modern'; nope()`)).error).toContain(
    '"modern" has no export named "nope"',
  );
});

test('errors in a local file point at its TypeScript lines', async () => {
  const { error } = await kernel.run(`import { boom } from './throws';\nboom()`);
  expect(error).toMatch(/at boom \(.*throws\.ts:5:9\)\n {2}at cell \[\d+\], line 2/);
  expect((await kernel.run(`import './broken'`)).error).toMatch(/SyntaxError: .*broken\.ts, line 2/);
});

test('local files and packages have their types', async () => {
  expect(await kernel.typeErrors(`import { area } from './lib'; area({ r: '1' })`)).toContain(
    `'string' is not assignable`,
  );
  expect(await kernel.typeErrors(`import data from './data.json'; import call from 'classic'; data.spp + 1`)).toBe('');
});
