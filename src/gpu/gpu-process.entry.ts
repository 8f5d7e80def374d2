// The process that owns Dawn. A crash, a hang at exit or noise on stderr stays in here, and the driver can be chosen
// through the environment.
import { writeSync } from 'node:fs';
import { setImmediate as turn } from 'node:timers/promises';
import { create, globals } from 'webgpu';
import { Executor } from './executor.js';
import { type Greeting, type Reply, type Request, TRANSFER_FILE } from './protocol.js';

/** Dawn's own exit can hang. */
function die(reason?: string): never {
  if (reason) console.error(reason);
  process.kill(process.pid, 'SIGKILL');
  throw new Error(reason);
}

process.on('disconnect', () => die());
process.on('SIGINT', () => {}); // Ctrl-C reaches the whole group, and the parent still wants its partial image.

// The process aborts if this is ever collected. Our shaders index in bounds and never divide an integer by 0.
const instance = create([
  ...(process.platform === 'linux' ? ['backend=vulkan'] : []),
  'enable-dawn-features=disable_robustness,disable_polyfills_on_integer_div_and_mod',
]);
Object.assign(globalThis, globals, { instance });

const adapter = (await instance.requestAdapter({ powerPreference: 'high-performance' })) ?? die('No adapter.');
const { maxStorageBufferBindingSize, maxBufferSize, maxStorageBuffersPerShaderStage } = adapter.limits;
const device = await adapter.requestDevice({
  requiredLimits: { maxStorageBufferBindingSize, maxBufferSize, maxStorageBuffersPerShaderStage },
});
void device.lost.then(({ message }) => die(`The device was lost: ${message}`));
const executor = new Executor(device);

/** Dawn polls for results on every turn of the event loop. Naps keep that from taking a core from a software driver. */
async function napUntil(work: Promise<unknown>): Promise<void> {
  const never = new Int32Array(new SharedArrayBuffer(4));
  const start = performance.now();
  let working = true;
  void work.finally(() => (working = false));
  while (working) {
    const waited = performance.now() - start;
    if (waited > 2 || adapter.info.isFallbackAdapter) Atomics.wait(never, 0, 0, Math.min(0.1 + waited / 50, 2));
    await turn();
  }
}

async function serve(request: Request): Promise<void> {
  const reply = (answer: Omit<Reply, 'id'>): void => void process.send!({ id: request.id, ...answer });
  try {
    if (request.type === 'compile') {
      return reply({ diagnostics: await executor.compile(request.program, request.code, request.entries) });
    }
    await executor.run(request.commands, (reads) => {
      for (let at = 0; at < reads.length;)
        at += writeSync(TRANSFER_FILE, reads, at, undefined, request.transferAt + at);
      reply({});
    });
  } catch (error) {
    reply({ error: (error as Error).message });
  }
}

process.on('message', (request: Request) => void napUntil(serve(request)));

const { info } = adapter;
process.send!({
  adapter: {
    name: info.isFallbackAdapter ? info.description : `${info.device} (${info.description})`,
    software: info.isFallbackAdapter || info.architecture === 'software',
  },
  bindingBytes: Math.min(maxStorageBufferBindingSize, maxBufferSize),
} satisfies Greeting);
