import { decode } from 'fast-png';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Message } from '../../kernels/protocol/wire.js';
import { type Kernel, startKernel } from '../support/kernel.js';
import { kernelMemoryCell, rampCell } from './support.js';

let kernel: Kernel;
beforeAll(async () => {
  kernel = await startKernel();
  await kernel.run(`${rampCell}\nconst sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));`);
});
afterAll(() => kernel.close());

const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000, interval: 20 });

/** The models that a cell opened, by name. */
function modelsIn(messages: Message[]) {
  const opened = messages.filter(({ header }) => header.msg_type === 'comm_open').map(({ content }) => content);
  return opened.map(({ comm_id, data }) => ({
    id: String(comm_id),
    ...(data as { state: Record<string, unknown> }).state,
  }));
}
const sliderIn = (messages: Message[]) =>
  modelsIn(messages).find((model) => /Slider/.test(String(model._model_name)))!.id;

async function tell(id: string, data: object) {
  const sent = kernel.client.send('shell', 'comm_msg', { comm_id: id, data });
  await kernel.client.next(
    'iopub',
    ({ parent, content }) => parent.msg_id === sent && content.execution_state === 'idle',
  );
}
const move = (id: string, value: number) => tell(id, { method: 'update', state: { value }, buffer_paths: [] });

test('a front end without our extension, such as VS Code, gets a picture and no widget view', async () => {
  const { bundles } = await kernel.run('ramp(20, 10)');
  expect(Object.keys(bundles[0]!).sort()).toEqual([
    'application/vnd.freeflight.widget+json',
    'image/png',
    'text/plain',
  ]);
  const { data, width, channels } = decode(Buffer.from(String(bundles[0]!['image/png']), 'base64'));
  expect(data[channels * (100 * width + 6 + 9.5 * 24)]).toBe(188);
});

test('interact leaves a picture of its first result, and of its latest', async () => {
  const cell = await kernel.run(
    `interact(async ({ n }) => (await sleep(50), plot.line([0, n], { title: 'n is ' + n })), { n: [0, 10, 1] });`,
  );
  expect(modelsIn(cell.messages)).toContainEqual(
    expect.objectContaining({ _model_name: 'IntSliderModel', value: 5, description: 'n' }),
  );
  expect(cell.bundles.at(-1)).toMatchObject({
    'image/png': expect.any(String),
    'text/plain': expect.stringContaining('n is 5'),
  });
  await move(sliderIn(cell.messages), 7);
  await soon(() => cell.later().bundles.at(-1)!['text/plain']).toMatch(/n = 7\nn is 7/);
});

test('a newer value cancels the running work, and a late result is never shown', async () => {
  const cell = await kernel.run(`
    const ended: string[] = [];
    const slow = interact(async ({ n }, signal) => {
      if (n === 1) await sweep({ i: [1] }, () => new Promise(() => {})).catch((error) => ended.push(error.name));
      if (n === 2) await sleep(300).then(() => ended.push('ignored ' + signal.aborted));
      return 'result ' + n;
    }, { n: { min: 0, max: 9, step: 1, value: 0 } })`);
  const slider = sliderIn(cell.messages);
  await move(slider, 1);
  await move(slider, 2);
  await soon(() => kernel.value('ended.length > 0')).toBe('true');
  await move(slider, 3);
  await soon(() => kernel.value('ended.join()')).toContain('Interrupted,ignored true');
  expect(await kernel.value('slow.result')).toContain('result 3');
  expect(cell.later().error).toBe('');
});

test('Stop ends the work that a slider started', async () => {
  const cell = await kernel.run(`let stopped = false;
    interact(({ n }, signal) => n && new Promise(() => (signal.onabort = () => (stopped = true))), { n: { min: 0, max: 1, value: 0 } })`);
  await move(sliderIn(cell.messages), 1);
  kernel.client.interrupt();
  await soon(() => kernel.value('stopped')).toBe('true');
});

test('a throw in a callback is one error under its cell, and the next value recovers', async () => {
  const cell = await kernel.run(
    `const fragile = interact(({ n }) => { if (n > 5) throw new Error('too big'); return n; }, { n: [0, 9, 1] })`,
  );
  for (const value of [6, 7, 8]) await move(sliderIn(cell.messages), value);
  await soon(() => cell.later().bundles.at(-1)!['text/plain']).toMatch(/n = 8\nError: too big/);
  expect(cell.later().messages.filter(({ header }) => header.msg_type === 'error')).toHaveLength(1);
  await kernel.run('fragile.controls.n.value = 2');
  await soon(() => cell.later().bundles.at(-1)!['text/plain']).toBe('n = 2\n2');
});

test('what interact displays is replaced, not piled up', async () => {
  const cell = await kernel.run(
    `interact(({ n }) => { display('got ' + n); display('twice ' + 2 * n); }, { n: [0, 8, 1] })`,
  );
  await move(sliderIn(cell.messages), 3);
  await soon(() => cell.later().bundles.at(-1)!['text/plain']).toBe('n = 3\ngot 3\ntwice 6');
  expect(cell.later().messages.filter(({ header }) => header.msg_type === 'display_data')).toHaveLength(1);
});

test.each([
  ['interact({ g: [0, 1] }, () => 1)', /takes a function and its controls/],
  ['interact(() => 1, { g: [1, 0] })', /controls\.g: min must be below max/],
  ['interact(() => 1, { g: { min: 0, max: 1, vlaue: 1 } })', /Did you mean "value"/],
  ['interact(() => 1, { g: 3 })', /controls\.g: expected \[min, max\]/],
  ['slider({ min: 0, max: 1, value: 2 })', /must be from 0 to 1, got 2/],
  ['slider({ min: 0, max: 1, log: true })', /above 0 on a log slider/],
  [`dropdown({ options: ['naive', 'path'], value: 'pth' })`, /Did you mean "path"/],
])('%s is refused', async (code, message) => {
  expect((await kernel.run(code)).error).toMatch(message);
});

test("the controls' values are typed", async () => {
  const controls = `{ g: [0, 1], estimator: ['naive', 'path'], on: true, n: slider({ min: 1, max: 2 }) }`;
  const right = `interact(({ g, estimator, on, n }) => { const all: [number, 'naive' | 'path', boolean, number] = [g, estimator, on, n]; }, ${controls})`;
  expect(await kernel.typeErrors(right)).toBe('');
  expect(await kernel.typeErrors(`interact(({ g }) => g.length, ${controls})`)).toMatch(
    /'length' does not exist on type 'number'/,
  );
});

test('frames wait for the page to ask, and it then gets the newest', async () => {
  const cell = await kernel.run(`interact(({ n }) => 'frame ' + n, { n: [0, 99, 1] })`);
  const output = modelsIn(cell.messages).at(-1)!.id;
  const frames = () =>
    kernel.log
      .filter(({ content }) => content.comm_id === output)
      .flatMap(({ content }) => JSON.stringify(content).match(/frame \d+/) ?? []);
  const before = frames().length;
  for (let n = 1; n <= 20; n++) await move(sliderIn(cell.messages), n);
  expect(frames()).toHaveLength(before);
  await tell(output, { method: 'custom', content: { type: 'pull', have: 1 } });
  expect(frames().slice(before)).toEqual(['frame 20']);
});

test('running a cell again closes the widgets of its last run', async () => {
  const open = async () => Object.keys((await kernel.client.request('comm_info_request')).reply.comms as object).length;
  const code = 'interact(({ n }) => ramp(8, 8, n), { n: [0, 1] })';
  const run = () => kernel.client.request('execute_request', { code }, 'shell', { cellId: 'again' });
  await run();
  const once = await open();
  for (let i = 0; i < 5; i++) await run();
  expect(await open()).toBe(once);
});

test('Stop keeps the rows that a sweep has finished', async () => {
  const running = kernel.run(
    `const table = await sweep({ i: [1, 2, 3] }, ({ i }) => (i < 3 ? i * i : (console.log('stuck'), new Promise(() => {}))))`,
  );
  await kernel.client.next('iopub', ({ content }) => content.text === 'stuck\n');
  kernel.client.interrupt();
  expect((await running).bundles.at(-1)!['text/plain']).toMatch(/2 of 3 points finished/);
  expect(await kernel.value(`partial.column('value').join() + ' ' + sweep.last().length`)).toContain('1,4 2');
});

test('memory is level after 1,000 slider moves', async () => {
  const cell = await kernel.run(`interact(({ n }) => row(ramp(96, 72, n), plot.line([0, n])), { n: [0, 2000, 1] })`);
  const [slider, output] = [sliderIn(cell.messages), modelsIn(cell.messages).at(-1)!.id];
  const moves = async (from: number, to: number) => {
    for (let n = from; n < to; n++)
      await Promise.all([move(slider, n), tell(output, { method: 'custom', content: { type: 'pull', have: -1 } })]);
    return Number(await kernel.value(kernelMemoryCell));
  };
  const before = await moves(0, 100);
  // Each move makes 166 kB of floats, so keeping them would take 166 MB.
  expect((await moves(100, 1100)) - before).toBeLessThan(2e6);
});
