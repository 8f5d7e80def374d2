import { Dealer, Request } from 'zeromq';
import { expect, test } from 'vitest';
import { Wire } from '../../kernels/protocol/wire.js';
import { sharedKernel } from '../support/kernel.js';

const kernel = sharedKernel();
const ofType = (type: string) => (message: { header: { msg_type: string } }) => message.header.msg_type === type;

test('a message with a wrong signature, or none, is not run', async () => {
  const { connection } = kernel.client;
  const socket = new Dealer({ linger: 0 });
  socket.connect(new Wire(connection).address('shell'));
  const request = (key: string, code: string) =>
    socket.send(
      new Wire({ ...connection, key }).encode({ type: 'execute_request', content: JSON.stringify({ code }) }),
    );
  await request('another key', 'globalThis.unsigned = 1');
  await request('', 'globalThis.unsigned = 2');
  await socket.send(['not', 'a message']);
  await request(connection.key, 'const signed = typeof unsigned');
  await socket.receive();
  socket.close();
  expect(await kernel.value('signed')).toBe(`'undefined'`);
});

test('the heartbeat answers during a busy loop', async () => {
  const cell = kernel.run('console.log("go"); for (;;);');
  await kernel.client.next('iopub', ofType('stream'));
  const socket = new Request({ linger: 0 });
  socket.connect(new Wire(kernel.client.connection).address('hb'));
  await socket.send('ping');
  expect(String(await socket.receive())).toBe('ping');
  socket.close();
  kernel.client.interrupt();
  await cell;
});

test('input asks the front end, one question at a time', async () => {
  const cell = kernel.run(`await Promise.all([input('Name? '), input('Key? ', { password: true })])`);
  for (const [value, question] of [
    ['fog', { prompt: 'Name? ', password: false }],
    ['x', { prompt: 'Key? ', password: true }],
  ]) {
    expect((await kernel.client.next('stdin', ofType('input_request'))).content).toEqual(question);
    kernel.client.send('stdin', 'input_reply', { value });
  }
  expect((await cell).text).toBe(`[ 'fog', 'x' ]`);
  expect((await kernel.run('await input()', { allow_stdin: false })).error).toContain('needs a front end');
});

test.each([
  ['const a: number = 1', 'complete'],
  ['{ a: 1, b: 2 }', 'complete'],
  ['function f() {', 'incomplete'],
  ['interface A {\n  x: 1', 'incomplete'],
  ['[1,\n', 'incomplete'],
  ['1 +', 'incomplete'],
  ['`open', 'incomplete'],
  ['`open ${1} still', 'incomplete'],
  ['/* open', 'incomplete'],
  ['"open', 'invalid'],
  ['const = )', 'invalid'],
])('%j is %s', async (code, status) => {
  expect((await kernel.client.request('is_complete_request', { code })).reply.status).toBe(status);
});

test('a silent cell runs, shows nothing and is not counted', async () => {
  const { execution_count: count } = (await kernel.run('0')).reply;
  const quiet = await kernel.run('const q = 2; console.log(q); q', {
    silent: true,
    user_expressions: { twice: '2 * q', bad: 'nope' },
  });
  expect(quiet.messages.every(ofType('status'))).toBe(true);
  expect(quiet.reply).toMatchObject({
    execution_count: count,
    user_expressions: { twice: { status: 'ok', data: { 'text/plain': '4' } }, bad: { ename: 'ReferenceError' } },
  });
});

test('a comm carries binary buffers both ways while its cell awaits', async () => {
  const cell = kernel.run(`
    const comm = comms.openComm('echo', { data: { hello: 1 }, buffers: [new Uint8Array([9, 1, 2, 9]).subarray(1, 3)] });
    await new Promise((done) => {
      comm.onMessage = ({ data, buffers }) => done(comm.send({ data, buffers: [buffers![0].toReversed()] }));
    });`);
  const opened = await kernel.client.next('iopub', ofType('comm_open'));
  expect([opened.content.data, [...opened.buffers[0]!]]).toEqual([{ hello: 1 }, [1, 2]]);
  const { comm_id } = opened.content;
  const listed = async () => (await kernel.client.request('comm_info_request', { target_name: 'echo' })).reply.comms;
  expect(await listed()).toEqual({ [comm_id as string]: { target_name: 'echo' } });

  const id = kernel.client.send('shell', 'comm_msg', { comm_id, data: { n: 2 } }, { buffers: [Uint8Array.of(0, 255)] });
  const echoed = await kernel.client.next('iopub', ofType('comm_msg'));
  expect([echoed.parent.msg_id, echoed.content.data, [...echoed.buffers[0]!]]).toEqual([id, { n: 2 }, [255, 0]]);
  expect((await cell).reply.status).toBe('ok');
  kernel.client.send('shell', 'comm_close', { comm_id });
  expect(await listed()).toEqual({});
});

test('a throw in a comm callback shows in the cell that opened the comm', async () => {
  const cell = await kernel.run(
    `comms.openComm('x', { data: {} }).onMessage = async () => { throw new Error('in callback') }`,
  );
  await kernel.run('1');
  kernel.client.send('shell', 'comm_msg', {
    comm_id: cell.messages.find(ofType('comm_open'))!.content.comm_id,
    data: {},
  });
  await expect.poll(() => cell.later().error).toContain('in callback');
});

test('a comm on an unknown target is closed', async () => {
  kernel.client.send('shell', 'comm_open', { comm_id: 'c1', target_name: 'unknown', data: {} });
  expect((await kernel.client.next('iopub', ofType('comm_close'))).content.comm_id).toBe('c1');
});
