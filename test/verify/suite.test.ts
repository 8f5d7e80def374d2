import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { faults, verify, type VerifyRow } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { checks } from '../../src/experiments/verify/checks/index.ts';
import { freeflight } from '../support/command.ts';
import { temporaryFolder } from '../support/folder.ts';

const folder = temporaryFolder({ 'a file': '' });
const read = (...parts: string[]) => readFileSync(join(folder, ...parts), 'utf8');
const command = (...args: string[]) => freeflight(['verify', ...args], { cwd: folder });
const few = {
  quick: true,
  estimators: ['path'],
  traversals: ['list'],
  checks: ['furnace', 'bounce-sweep'],
} as Parameters<typeof verify>[0];

describe('freeflight verify', () => {
  test('--quick passes every check on every estimator and both traversals', { timeout: 600_000 }, async () => {
    const { status, output } = await command('--quick').ended;
    expect(output.split('\n').filter((line) => line.startsWith('FAIL'))).toEqual([]);
    expect(status).toBe(0);

    const report = JSON.parse(read('freeflight-verify', 'report.json'));
    expect(report).toMatchObject({ passed: true, complete: true });
    expect(report.outcomes.length + report.skipped.length).toBe(checks.length * 6 * 2);
    expect(new Set(report.rows.map((row: VerifyRow) => row.check)).size).toBe(checks.length);
    const [text, html] = [read('freeflight-verify', 'report.txt'), read('freeflight-verify', 'report.html')];
    for (const each of [output, text, html]) expect(each).toContain(report.adapter.name);
    expect(text.match(/^pass /gm)).toHaveLength(report.rows.length);
    expect(html.match(/data:image\/png/g)!.length).toBeGreaterThanOrEqual(18);
  });

  test('a fault exits with 1, and names what caught it', async () => {
    const { status, output } = await command(
      '--fault',
      'light-twice',
      '--check',
      'furnace',
      '--traversal',
      'list',
      '--out',
      'fault',
    ).ended;
    expect(status).toBe(1);
    expect(output).toContain('The fault was caught by: furnace.');
    expect(read('fault', 'report.txt')).toMatch(/^FAIL +furnace/m);
  });

  test.each([[[]], [['nonsense']], [['constructor']]])('--fault %j lists the faults', async (name) => {
    const { status, output } = await command('--fault', ...name).ended;
    expect(status).toBe(2);
    for (const known of Object.keys(faults)) expect(output).toContain(known);
  });

  test('a crash keeps the checks that had finished', async () => {
    const { child, printed, ended } = command('--quick', '--out', 'crash');
    await printed(/^pass/m);
    child.kill('SIGKILL');
    await ended;
    const report = JSON.parse(read('crash', 'report.json'));
    expect(report).toMatchObject({ passed: false, complete: false });
    expect(report.rows.length).toBeGreaterThan(0);
  });
});

describe('verify()', () => {
  test('a stopped run returns what it has, and has not passed', async () => {
    const stop = new AbortController();
    const report = await verify({ ...few, signal: stop.signal, onProgress: () => stop.abort() });
    expect(report).toMatchObject({ planned: 2, complete: false, passed: false, failed: [] });
    expect(report.outcomes).toHaveLength(1);
  });

  test("checks a user's own heuristic", async () => {
    expect((await verify({ ...few, heuristic: { wgsl: 'own / (own + other)' } })).passed).toBe(true);
    expect((await verify({ ...few, heuristic: { wgsl: '0.49' } })).failed).toEqual(['furnace', 'bounce-sweep']);
  });

  test('an edit that matches nothing is no pass, and stays text in the page', async () => {
    const report = await verify({
      ...few,
      shaderEdits: [{ find: '<b id=x>', replace: '' }],
      out: join(folder, 'edit'),
    });
    expect(report).toMatchObject({ passed: false, failed: [], unmatchedEdits: ['<b id=x>'] });
    expect(read('edit', 'report.html')).not.toContain('<b id=x>');
  });

  test('samples that are not finite fail their check, and the rest still run', async () => {
    const shaderEdits = [{ find: 'inverse / (4.0 * PI)', replace: 'inverse / (world.fogDensity * PI)' }];
    const report = await verify({ ...few, shaderEdits });
    expect(report.complete).toBe(true);
    expect(report.rows[0]).toMatchObject({ verdict: 'FAIL', quantity: expect.stringMatching(/NaN or infinite/) });
  });

  test('bad input is named', async () => {
    await expect(verify({ checks: ['furnance'] })).rejects.toThrow(/Did you mean "furnace"/);
    await expect(verify({ checks: ['giovanelli'], estimators: ['light'] })).rejects.toThrow(/cannot see through glass/);
    await expect(verify({ ...few, shaderEdits: [{ find: 'fn phase(', replace: 'fn (' }] })).rejects.toThrow(
      /shaderEdits/,
    );
    await expect(verify({ ...few, out: join(folder, 'a file') })).rejects.toThrow(/a file/);
  });
});
