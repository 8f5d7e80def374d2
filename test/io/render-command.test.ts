import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadImage, loadResult, render, scenes } from 'freeflight';
import { expect, onTestFinished, test, vi } from 'vitest';
import { flagOf } from '../../src/cli/render.js';
import { renderOptionsSchema } from '../../src/tracer/options.js';
import { fixture, folder } from './support.js';

/** Starts `freeflight render` in a process group of its own, as a shell does. */
function start(path, line) {
  const child = spawn(process.execPath, [resolve('dist/cli.js'), 'render', ...line.split(' ')], {
    cwd: path(),
    detached: true,
  });
  const signal = (name) => process.kill(-child.pid, name);
  onTestFinished(() => void (child.exitCode === null && child.signalCode === null && signal('SIGKILL')));
  const output = { text: '' };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output.text += text));
  return { output, signal, done: once(child, 'close').then(([status]) => ({ status, text: output.text })) };
}

const run = (...given) => start(...given).done;
const until = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 20 });
const checkpoints = (path) => readdirSync(path()).filter((name) => name.includes('checkpoint'));
const small = '--width 16 --height 12 --estimator path';

test('flags give the bits that the same options do, in each format', async () => {
  const path = folder();
  const flags = '--spp 8 --seed 7 --max-bounces 2 --no-jitter --heuristic {"type":"power","exponent":3}';
  const { status, text } = await run(path, `lamp-in-fog -o a.png -o a.exr -o a.npy -o a.ffr ${small} ${flags}`);
  expect(status, text).toBe(0);
  expect(readdirSync(path())).toEqual(['a.exr', 'a.ffr', 'a.npy', 'a.png']);
  const options = { width: 16, height: 12, estimator: 'path', spp: 8, seed: 7, maxBounces: 2, jitter: false };
  const image = await render(scenes.lampInFog(), { ...options, heuristic: { type: 'power', exponent: 3 } });
  for (const name of ['a.exr', 'a.npy', 'a.ffr']) expect((await loadImage(path(name))).mean).toEqual(image.mean);

  expect((await run(path, 'a.ffr -o a.ffr --spp 20')).status).toBe(0);
  expect((await loadResult(path('a.ffr'))).mean).toEqual((await image.refine({ spp: 12 })).mean);
});

test('refines a saved result to an error, and adds nothing once it is met', async () => {
  const path = folder();
  const first = await render(scenes.lampInFog(), { width: 16, height: 12, estimator: 'path', spp: 256 });
  await first.save(path('a.ffr'));
  await run(path, `a.ffr -o b.ffr --relative-error ${first.relativeError * 1.1}`);
  expect((await loadResult(path('b.ffr'))).spp).toBe(256);
  await run(path, `a.ffr -o b.ffr --relative-error ${first.relativeError / 3}`);
  expect((await loadResult(path('b.ffr'))).relativeError).toBeLessThan(first.relativeError / 2);
});

test('the help has examples, and a flag for every option', async () => {
  const { text } = await run(folder(), '--help');
  expect(text).toContain('Examples:');
  const options = Object.keys(renderOptionsSchema.shape).filter((name) => !['signal', 'onProgress'].includes(name));
  for (const name of options) expect(text).toContain(`${flagOf(name)} `);
});

test.each([
  ['lampInFgo -o a.png', 'Did you mean "lampInFog"'],
  ['none.obj -o a.png', 'there is no such file'],
  ['lampInFog -o a.jpg', '.png, .exr, .npy, .ffr'],
  ['lampInFog -o none/a.png --spp 1e9', 'the folder "none" does not exist'],
  ['lampInFog -o a.png --max-bounces many', '--max-bounces: '],
  ['lampInFog -o a.png --width 99999', '--width: must be at most 16384'],
  ['a.ffr -o a.png --width 4', 'refined with its own options'],
])('refuses "%s" with status 2, before any work', async (line, message) => {
  const path = folder();
  const result = await run(path, line.replace('a.ffr', fixture('result-v1.ffr')));
  expect(result).toEqual({ status: 2, text: expect.stringContaining(message) });
  expect(readdirSync(path())).toEqual([]);
});

test('Ctrl-C saves the image so far, from which the same render resumes and no other', async () => {
  const path = folder();
  const job = start(path, `lampInFog -o a.ffr ${small} --spp 1e9`);
  await until(() => /Rendering [\d.]+%/.test(job.output.text));
  job.signal('SIGINT');
  expect(await job.done).toEqual({ status: 130, text: expect.stringContaining('resume') });
  const partial = await loadResult(path('a.ffr'));
  expect(partial.cancelled).toBe(true);
  expect(partial.region().mean).toBeGreaterThan(0);

  expect((await run(path, `lampInFog -o a.ffr ${small} --spp 4 --seed 2`)).text).not.toContain('Resuming');
  const { status, text } = await run(path, `lampInFog -o a.ffr ${small} --spp ${partial.spp + 32}`);
  expect([status, text]).toEqual([0, expect.stringContaining(`Resuming from ${partial.spp} `)]);
  expect((await loadResult(path('a.ffr'))).mean).toEqual((await partial.refine({ spp: 32 })).mean);
  expect(readdirSync(path())).toEqual(['a.ffr']);
});

test('a killed render resumes from its last checkpoint', async () => {
  const path = folder();
  const job = start(path, `lampInFog -o a.ffr ${small} --spp 1e9 --checkpoint 0.2`);
  await until(() => checkpoints(path).length > 0);
  job.signal('SIGKILL');
  await job.done;
  expect(readdirSync(path())).not.toContain('a.ffr');
  const kept = await loadResult(path(checkpoints(path)[0]));
  expect(kept.replicates.tile).toBe(1);
  expect((await run(path, `lampInFog -o a.ffr ${small} --spp ${kept.spp + 32}`)).status).toBe(0);
  const finished = await loadResult(path('a.ffr'));
  expect(finished).toMatchObject({ spp: kept.spp + 32, cancelled: false, mean: (await kept.refine({ spp: 32 })).mean });
  expect(checkpoints(path)).toEqual([]);
});
