import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export interface Reply {
  /** Time in rendering, with none in compiling. */
  seconds: number;
  compileSeconds: number;
  /** Some samplers round the number asked for. */
  spp: number;
  /** A version or a device. */
  about: string;
}

export type Shot = Reply & { pixels: Float32Array };

/** A renderer in a process of its own, which answers each line of JSON with another. Both sides run this way. */
export class Renderer {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #replies: AsyncIterator<string>;
  readonly #closed: Promise<unknown>;
  readonly #out: string;
  #errors = '';

  /** `folder` takes the images and the compilers' caches, so that those start empty. */
  constructor([program, ...words]: string[], folder: string) {
    const caches = { DRJIT_CACHE_DIR: folder, MESA_SHADER_CACHE_DIR: folder, __GL_SHADER_DISK_CACHE_PATH: folder };
    this.#child = spawn(program!, words, { env: { ...process.env, ...caches } });
    this.#child.stderr.on('data', (text) => (this.#errors += text));
    this.#child.stdin.on('error', () => {}); // `render` reports a process that has died.
    this.#closed = once(this.#child, 'close');
    this.#replies = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
    this.#out = join(folder, 'image');
  }

  /** `setup` is what changes from the last request: the scene, its size and the method. */
  async render(spp: number, seed: number, setup: object = {}): Promise<Shot> {
    this.#child.stdin.write(`${JSON.stringify({ ...setup, spp, seed, out: this.#out })}\n`);
    for (let line = await this.#replies.next(); !line.done; line = await this.#replies.next()) {
      if (!line.value.startsWith('{')) continue;
      return { ...JSON.parse(line.value), pixels: new Float32Array(new Uint8Array(readFileSync(this.#out)).buffer) };
    }
    await this.#closed;
    throw new Error(this.#errors.match(/^.*(error|exception).*$/gim)?.at(-1) ?? this.#errors.slice(-400));
  }

  /** The sum of the peak resident sizes of the process and its descendants, in bytes. Linux only. */
  peakBytes(pid = String(this.#child.pid)): number {
    const own = 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]);
    const children = readdirSync('/proc').filter((other) => /^\d+$/.test(other) && parentOf(other) === pid);
    return children.reduce((sum, child) => sum + this.peakBytes(child), own);
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    await this.#closed;
  }
}

function parentOf(pid: string): string | undefined {
  try {
    return /PPid:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  } catch {
    return undefined; // It ended after the listing.
  }
}
