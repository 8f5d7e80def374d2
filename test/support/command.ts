import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../../src/support/package.js';

/** Starts a program. `printed` resolves with the first match in its output, and rejects if it ends without one. */
export function start(program: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(program, args, {
    ...options,
    env: { ...process.env, ...options.env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  const streams = [child.stdout!, child.stderr!];
  for (const stream of streams) stream.setEncoding('utf8').on('data', (text) => (output += text));
  const ended = once(child, 'close').then(([status]) => ({ status: status as number | null, output }));
  const printed = (pattern: RegExp) =>
    new Promise<string>((resolve, reject) => {
      const look = () => pattern.test(output) && resolve(pattern.exec(output)![0]);
      for (const stream of streams) stream.on('data', look);
      look();
      void ended.then(() => reject(new Error(`It ended without printing ${pattern}:\n${output}`)));
    });
  return { child, ended, printed };
}

/** Starts the `freeflight` command. */
export const freeflight = (args: string[], options?: SpawnOptions) =>
  start(process.execPath, [packagePath('dist', 'cli.js'), ...args], options);

/** What a program prints. Throws that if it fails. */
export async function succeed(program: string, args: string[], options?: SpawnOptions) {
  const { status, output } = await start(program, args, options).ended;
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} ended with ${status}:\n${output}`);
  return output;
}

export const labAddress = /http:\/\/127\.0\.0\.1:\d+\/\S*token=\w{48}/;

/** Asks the Jupyter server that printed `address`, with its token. */
export function askJupyter(address: string, path: string, init?: RequestInit) {
  const { origin, search } = new URL(address);
  return fetch(origin + path + search, init);
}
