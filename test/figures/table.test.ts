import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { csvParseRows } from 'd3-dsv';
import fc from 'fast-check';
import { estimate, sweep, Table } from 'freeflight';
import { expect, onTestFinished, test } from 'vitest';
import { peersFolder } from '../support/tools.js';

test('a sweep visits every point in order, and splits estimates into a mean and an error', async () => {
  const table = await sweep({ g: Float64Array.of(0, 0.5), name: ['a', 'b'] }, async ({ g, name }) => ({
    light: estimate([g, g + 2]),
    loud: name.toUpperCase(),
  }));
  expect(table.columns).toEqual(['g', 'name', 'light', 'lightStderr', 'loud']);
  expect(table.rows.map(Object.values)).toEqual([
    [0, 'a', 1, 1, 'A'],
    [0, 'b', 1, 1, 'B'],
    [0.5, 'a', 1.5, 1, 'A'],
    [0.5, 'b', 1.5, 1, 'B'],
  ]);
  const { series, x, y } = table.plot().figure();
  expect([x.label, y.label]).toEqual(['g', 'light']);
  expect(series[1]).toMatchObject({
    name: 'b',
    x: Float64Array.of(0, 0.5),
    y: Float64Array.of(1, 1.5),
    error: Float64Array.of(1, 1),
  });
});

test('a stopped sweep returns its finished rows, and one that throws keeps them', async () => {
  const stop = new AbortController();
  const table = await sweep({ i: [1, 2, 3, 4] }, ({ i }) => (i === 3 && stop.abort(), i), { signal: stop.signal });
  expect(table.column('value')).toEqual([1, 2]);
  expect(String(table)).toContain('2 of 4 points finished');
  await expect(sweep({ i: [1, 2] }, ({ i }) => (i === 2 ? Promise.reject(new Error('no')) : 7))).rejects.toThrow('no');
  expect(sweep.last()!.rows).toEqual([{ i: 1, value: 7 }]);
});

test('a result never overwrites a parameter', async () => {
  const table = await sweep({ value: [1, 2], spp: [4] }, ({ value, spp }) => ({ value: 10 * value, spp }));
  expect(table.rows[1]).toEqual({ value: 2, spp: 4, valueResult: 20 });
});

test.each([
  [() => sweep({ g: 1 } as never, () => 1), /grid\.g: expected an array/],
  [() => sweep((() => 1) as never, {} as never), /grid: expected an object of arrays/],
  [() => sweep({ g: [1] }, () => {}), /returned nothing/],
  [() => sweep({ a: new Uint8Array(1e4), b: new Uint8Array(1e4) }, () => 1), /the limit is/],
])('bad sweep %# is named', (run, message) => expect(run()).rejects.toThrow(message));

test('tables sort, filter and fill gaps', () => {
  const table = new Table([{ a: 2 }, { b: 'x' }, { a: NaN }, { a: 10 }]);
  expect(table.sort('a', 'descending').column('a')).toEqual([10, 2, null, NaN]);
  expect(table.filter(({ b }) => b).rows).toEqual([{ a: null, b: 'x' }]);
  expect(() => table.column('A')).toThrow(/Did you mean "a"/);
  expect(() => Table.fromColumns({ a: [1], b: [1, 2] })).toThrow(/"b" has 2 values/);
});

test('CSV keeps every digit', () => {
  fc.assert(
    fc.property(fc.double(), (value) => {
      expect(Number(csvParseRows(new Table([{ value }]).toCsv())[1]![0]) + 0).toBe(value + 0);
    }),
    { seed: 3 },
  );
});

test('Python reads a saved CSV, in which text stays text', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'freeflight-test-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await new Table([{ 'σ, "t"': 'two\nlines', '=a': '=1+1', n: -1.5, gap: null }]).save(join(folder, 'é t.CSV'));
  const script = `import csv, json; print(json.dumps(list(csv.reader(open('é t.CSV', encoding='utf8', newline='')))))`;
  expect(JSON.parse(execFileSync('python3', ['-c', script], { cwd: folder, encoding: 'utf8' }))).toEqual([
    ['σ, "t"', "'=a", 'n', 'gap'],
    ['two\nlines', "'=1+1", '-1.5', ''],
  ]);
});

test('toDanfo gives a real DataFrame where danfojs-node is installed, and says what to install elsewhere', () => {
  const script = `import { sweep } from ${JSON.stringify(pathToFileURL('dist/index.js'))};
    const table = await sweep({ name: ['a', 'b'], g: Float32Array.of(1, 2) }, ({ g }) => g / 4);
    const frame = table.toDanfo();
    console.log(JSON.stringify([frame.shape, frame.column('value').sum(), frame.groupby(['name']).col(['g']).sum().values, table.filter(() => false).toDanfo().shape[0]]));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: peersFolder,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  expect(JSON.parse(output.trim().split('\n').at(-1)!)).toEqual([
    [4, 3],
    1.5,
    [
      ['a', 3],
      ['b', 3],
    ],
    0,
  ]);
  expect(() => new Table([{ a: 1 }]).toDanfo()).toThrow(/npm install danfojs-node/);
});
