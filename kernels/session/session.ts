import type { Worker } from 'node:worker_threads';
import * as library from '../../src/index.js';
import { surroundings } from '../../src/work/task.js';
import { completeness } from '../compile/cell.js';
import { closed, type ToSession } from '../protocol/threads.js';
import type { Content, Message } from '../protocol/wire.js';
import { createTslab } from '../tslab/display.js';
import { createWidgets } from '../widgets/index.js';
import { Cells } from './cells.js';
import { captureOutput } from './console.js';
import { Evaluator } from './evaluator.js';
import type { KernelGlobals } from './globals.js';
import { KernelHost } from './host.js';
import { Link } from './link.js';
import { Stdin } from './stdin.js';
import { Stopper } from './stopper.js';
import { Tracebacks } from './traceback.js';

/** Sets this thread up to run cells, and serves the messages that the socket thread passes on. */
export function startSession(sockets: Worker, shared: Int32Array): void {
  const link = new Link(sockets, shared);
  const tracebacks = new Tracebacks();
  const host = new KernelHost(link, tracebacks);
  const widgets = createWidgets(host);
  const stdin = new Stdin(link);
  const stopper = new Stopper(link, shared, () => cells.current?.execution.abandonIn(0));
  const tslab = createTslab(host);
  const evaluator = new Evaluator(link, { freeflight: library, tslab }, stopper.unwind);
  const cells: Cells = new Cells(link, evaluator, tracebacks, widgets);

  const globals: KernelGlobals = {
    input: (prompt = '', { password = false } = {}) => stdin.ask(String(prompt), password),
    clearOutput: ({ wait = false } = {}) => link.output('clear_output', { wait }),
    stopSignal: () => surroundings().signal ?? new AbortController().signal,
    comms: { openComm: host.openComm.bind(host), acceptComms: host.acceptComms.bind(host) },
    tslab,
    display: Object.assign(widgets.globals.display, tslab.display),
  };
  for (const [name, value] of Object.entries({ ...library, ...widgets.globals, ...globals })) {
    evaluator.variables.set(name, value);
  }

  const answers: Record<string, (content: Content) => Content> = {
    is_complete_request: ({ code }) => completeness(String(code)),
    comm_info_request: ({ target_name: target }) => host.comms.list(target),
    history_request: (content) => cells.history.find(content),
  };

  function receive(message: Message): void {
    const type = message.header.msg_type;
    if (type === 'execute_request') return cells.submit(message);
    if (type === 'input_reply') return stdin.receive(String(message.content.value));
    link.status('busy', message);
    if (/^comm_(open|msg|close)$/.test(type)) host.comms.receive(message);
    else if (Object.hasOwn(answers, type)) link.reply(message, answers[type]!(message.content));
    link.status('idle', message);
    if (cells.current) link.status('busy', cells.current.request); // Front ends show the last status that they saw.
  }

  function stop(): void {
    const { current } = cells;
    stdin.reset();
    widgets.interrupt();
    cells.stop();
    stopper.begin(() => !current || cells.current !== current);
  }

  sockets.on('message', (event: ToSession) => {
    if (event.kind === 'message') receive(event.message);
    else if (event.kind === 'stop') stop();
    else shutDown();
  });

  captureOutput(link, tracebacks);
  Error.stackTraceLimit = 30;
  process.on('uncaughtException', stopper.unlessUnwinding(host.showError));
  process.on('unhandledRejection', host.showError);
  process.on('SIGINT', stop);
  process.on('exit', () => {
    // This sends the last output, and zeromq aborts the process if its thread is ended with sockets open.
    link.post({ kind: 'exit' });
    Atomics.wait(shared, closed, 0, 1000);
  });
}

/** Exits, and takes along the programs that cells started, which Jupyter puts in a process group with the kernel. */
function shutDown(): void {
  process.on('SIGTERM', () => {});
  try {
    process.kill(-process.pid, 'SIGTERM');
  } catch {
    // There is no such group: on Windows, or under another launcher.
  }
  process.exit(0);
}
