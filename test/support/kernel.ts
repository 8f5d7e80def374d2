import { stripVTControlCharacters } from 'node:util';
import { afterAll, beforeAll } from 'vitest';
import { KernelClient, type KernelOptions } from '../../kernels/client/client.js';
import type { Content, Message } from '../../kernels/protocol/wire.js';

/** What a cell, or any list of messages, shows. */
export function outputsOf(messages: Message[]) {
  const of = (...types: string[]) => messages.filter(({ header }) => types.includes(header.msg_type));
  const stream = (name: string) =>
    of('stream')
      .map(({ content }) => (content.name === name ? content.text : ''))
      .join('');
  const bundle = ({ content }: Message) => content.data as Record<string, unknown>;
  return {
    messages,
    stdout: stream('stdout'),
    stderr: stream('stderr'),
    /** The plain text of the cell's last value. */
    text: of('execute_result').map(bundle)[0]?.['text/plain'] as string | undefined,
    /** The MIME bundles of results, displays and their updates. */
    bundles: of('execute_result', 'display_data', 'update_display_data').map(bundle),
    /** Tracebacks, without colours. */
    error: of('error')
      .map(({ content }) => stripVTControlCharacters((content.traceback as string[]).join('\n')))
      .join('\n'),
  };
}

/** A real kernel process. `client` sends and receives any message. Call `close` when done. */
export async function startKernel(options?: KernelOptions) {
  const client = await KernelClient.start(options);
  const log: Message[] = [];
  client.on('iopub', (message) => log.push(message));

  async function run(code: string, content: Content = {}) {
    const request = { code, silent: false, store_history: true, user_expressions: {}, allow_stdin: true, ...content };
    const { id, reply, published } = await client.request('execute_request', request);
    return {
      ...outputsOf(published),
      reply,
      /** The cell's outputs now, with those that came after it had finished. */
      later: () => outputsOf(log.filter(({ parent }) => parent.msg_id === id)),
    };
  }

  return {
    client,
    /** Everything published so far. */
    log,
    run,
    /** The text of the cell's last value. Throws if the cell fails. */
    async value(code: string) {
      const { text, error } = await run(code);
      if (error) throw new Error(error);
      return text;
    },
    /** Runs a cell, and returns its type errors. Needs `npm run build`. */
    async typeErrors(code: string) {
      const cell = await run(code);
      await client.request('type_check_request');
      return cell.later().stderr;
    },
    close: () => client.close(),
  };
}

export type Kernel = Awaited<ReturnType<typeof startKernel>>;

/** One kernel for all the tests of a file. Call it outside any test. */
export function sharedKernel(options?: KernelOptions) {
  const kernel = {} as Kernel;
  beforeAll(async () => void Object.assign(kernel, await startKernel(options)));
  afterAll(() => kernel.close());
  return kernel;
}
