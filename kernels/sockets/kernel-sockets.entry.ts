// The kernel's socket thread. It answers whatever needs no variables, even while a cell is busy.
import { readFileSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { version } from '../../src/support/package.js';
import { backlog, closed, type SocketsData, type ToSession, type ToSockets } from '../protocol/threads.js';
import { type Content, type Message, protocolVersion, Wire } from '../protocol/wire.js';
import { TypeService } from '../types/service.js';
import { Sockets } from './sockets.js';
import { Watchdog } from './watchdog.js';

const { connectionFile, shared } = workerData as SocketsData;
const sockets = new Sockets(new Wire(JSON.parse(readFileSync(connectionFile, 'utf8'))));
await sockets.bind();

const tell = (message: ToSession): void => parentPort!.postMessage(message);
const watchdog = new Watchdog(shared);
const types = new TypeService();

const kernelInfo = {
  protocol_version: protocolVersion,
  implementation: 'freeflight',
  implementation_version: version,
  language_info: {
    name: 'typescript',
    version: '6.0',
    mimetype: 'text/typescript',
    file_extension: '.ts',
    pygments_lexer: 'typescript',
    codemirror_mode: 'typescript',
  },
  banner: `freeflight ${version}: TypeScript on Node ${process.versions.node}`,
  help_links: [],
  debugger: false,
};

const answers: Record<string, (content: Content) => Content | Promise<Content>> = {
  kernel_info_request: () => kernelInfo,
  complete_request: (content) => types.ask('complete', content),
  inspect_request: (content) => types.ask('inspect', content),
  /** Our own addition: answered once the type errors of all cells so far have been sent. */
  type_check_request: () => types.finish().then(() => ({})),
  interrupt_request: () => (watchdog.start(), tell({ kind: 'stop' }), {}),
  shutdown_request: ({ restart }) => (setImmediate(shutDown), { restart: restart === true }),
};

async function receive(channel: 'shell' | 'control' | 'stdin', message: Message): Promise<void> {
  const { header: parent, identities } = message;
  if (!Object.hasOwn(answers, parent.msg_type)) return tell({ kind: 'message', message });
  sockets.publish('status', { execution_state: 'busy' }, parent);
  let content: Content;
  try {
    content = { status: 'ok', ...(await answers[parent.msg_type]!(message.content)) };
  } catch (error) {
    content = { status: 'error', ename: 'Error', evalue: (error as Error).message, traceback: [] };
  }
  const type = parent.msg_type.replace(/request$/, 'reply');
  sockets.send(channel, { type, content: JSON.stringify(content), parent, identities });
  sockets.publish('status', { execution_state: 'idle' }, parent);
}

function shutDown(): void {
  watchdog.start();
  tell({ kind: 'shutdown' });
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), 2000); // A blocking system call cannot be ended otherwise.
}

parentPort!.on('message', (message: ToSockets) => {
  switch (message.kind) {
    case 'send':
      return sockets.send(message.channel, message.message);
    case 'stream':
      Atomics.sub(shared, backlog, message.text.length);
      return sockets.stream(message.name, message.text, message.parent);
    case 'cell':
      return types.add(message.code, (errors) => message.parent && sockets.stream('stderr', errors, message.parent));
    case 'exit':
      types.close();
      sockets.close();
      return setImmediate(() => (Atomics.store(shared, closed, 1), Atomics.notify(shared, closed)));
    case 'terminate':
      return watchdog.terminate();
    case 'stopped':
      return watchdog.rest();
  }
});

for (const channel of ['shell', 'control', 'stdin'] as const) {
  void sockets.listen(channel, (message) => void receive(channel, message));
}
sockets.publish('status', { execution_state: 'starting' });

// Jupyter names itself here when the kernel should not outlive it. Windows passes a handle instead of a process id.
if (process.env.JPY_PARENT_PID) {
  const launcher = process.platform === 'win32' ? process.ppid : Number(process.env.JPY_PARENT_PID);
  const poll = setInterval(() => {
    try {
      process.kill(launcher, 0);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') return;
      clearInterval(poll);
      shutDown();
    }
  }, 1000);
}
