// The library's handle on the device: buffers, compiled programs, and a queue of commands.
import type { Adapter } from '../image/types.js';
import { drivers, noAdapterAdvice } from './drivers.js';
import { Link } from './link.js';
import type { Command, Diagnostic, Greeting } from './protocol.js';

/** Threads in a workgroup, in every shader. */
export const WORKGROUP = 64;
/** The most threads that one dispatch can start. */
export const MOST_THREADS = 65_535 * WORKGROUP;
const KEPT_PROGRAMS = 128;
const KEPT_BUFFER_BYTES = 2 ** 28;

export interface GpuBuffer {
  id: number;
  bytes: number;
}

/** WGSL that did not compile. */
export class ShaderError extends Error {
  override name = 'ShaderError';
  constructor(
    readonly diagnostic: Diagnostic,
    code: string,
  ) {
    super(`${diagnostic.message}\n  ${code.split('\n')[diagnostic.line - 1]?.trim()}`);
  }
}

export class Gpu {
  readonly adapter: Adapter;
  readonly bindingBytes: number;
  private commands: Command[] = [];
  private targets: NodeJS.ArrayBufferView[] = [];
  private lastRun: Promise<unknown> = Promise.resolve();
  private lastId = 0;
  /** By code, least recently used first. */
  private readonly programs = new Map<string, Promise<number>>();
  /** Released buffers, oldest first. */
  private readonly spare: GpuBuffer[] = [];

  constructor(
    readonly link: Link,
    greeting: Greeting,
  ) {
    this.adapter = greeting.adapter;
    this.bindingBytes = greeting.bindingBytes;
  }

  /** Compiles every entry point in `code`, once, and returns the program's number. */
  compile(code: string): Promise<number> {
    const compiling = this.programs.get(code) ?? this.build(code);
    this.programs.delete(code);
    this.programs.set(code, compiling);
    if (this.programs.size > KEPT_PROGRAMS) {
      const [oldCode, old] = this.programs.entries().next().value!;
      this.programs.delete(oldCode);
      old.then((id) => this.commands.push({ op: 'forget', id })).catch(() => {});
    }
    return compiling;
  }

  private async build(code: string): Promise<number> {
    const program = ++this.lastId;
    const entries = [...code.matchAll(/@compute[^{]*?fn (\w+)/g)].map((match) => match[1]!);
    const { diagnostics } = await this.link.send({ type: 'compile', program, code, entries });
    if (diagnostics?.[0]) throw new ShaderError(diagnostics[0], code);
    return program;
  }

  /** A buffer of zeros, or of `contents`. Give it back with `release`. */
  buffer(contents: number | ArrayBufferView): GpuBuffer {
    const buffer = this.scratch(typeof contents === 'number' ? contents : contents.byteLength);
    if (typeof contents === 'number') this.clear(buffer);
    else this.write(buffer, contents);
    return buffer;
  }

  /** A buffer that may hold anything. */
  scratch(least: number): GpuBuffer {
    const bytes = 64 * Math.max(Math.ceil(least / 64), 1);
    const index = this.spare.findLastIndex((spare) => spare.bytes === bytes);
    if (index >= 0) return this.spare.splice(index, 1)[0]!;
    this.commands.push({ op: 'create', buffer: ++this.lastId, bytes });
    return { id: this.lastId, bytes };
  }

  release(buffers: GpuBuffer[]): void {
    this.spare.push(...buffers);
    let bytes = this.spare.reduce((sum, spare) => sum + spare.bytes, 0);
    const queued = this.commands.length;
    while (bytes > KEPT_BUFFER_BYTES || this.spare.length > 256) {
      const oldest = this.spare.shift()!;
      bytes -= oldest.bytes;
      this.commands.push({ op: 'forget', id: oldest.id });
    }
    if (this.commands.length > queued) this.submit().catch(() => {}); // A dead process has freed them too.
  }

  write(buffer: GpuBuffer, data: ArrayBufferView): void {
    if (data.byteLength > 0) this.commands.push({ op: 'write', buffer: buffer.id, data });
  }

  clear(buffer: GpuBuffer): void {
    this.commands.push({ op: 'clear', buffer: buffer.id });
  }

  /** `given` has a buffer, or a packed uniform, for each of the shader's bindings. */
  dispatch(program: number, entry: string, given: Record<string, GpuBuffer | Uint32Array>, threads: number): void {
    const bound = Object.fromEntries(
      Object.entries(given).map(([name, value]) => [name, 'id' in value ? value.id : value]),
    );
    this.commands.push({ op: 'dispatch', program, entry, bound, workgroups: Math.ceil(threads / WORKGROUP) });
  }

  /** Queues a copy into `target`, which holds it once the next `submit` is done. `offset` is in bytes. */
  read<Target extends NodeJS.ArrayBufferView>(buffer: GpuBuffer, target: Target, offset = 0): Target {
    this.commands.push({ op: 'read', buffer: buffer.id, offset, bytes: target.byteLength });
    this.targets.push(target);
    return target;
  }

  /** Runs all that is queued, then reads the given buffers whole. */
  async submit(buffers: GpuBuffer[] = []): Promise<Uint32Array[]> {
    const contents = buffers.map((buffer) => this.read(buffer, new Uint32Array(buffer.bytes / 4)));
    const running = this.link.run(this.commands, this.targets);
    [this.commands, this.targets] = [[], []];
    // Renders share the queue, so an earlier run may be carrying this one's reads.
    await (this.lastRun = Promise.all([this.lastRun, running]).then(() => {}));
    return contents;
  }
}

/** The same bits as floats. */
export function floats(words: Uint32Array): Float32Array {
  return new Float32Array(words.buffer, words.byteOffset, words.length);
}

async function start(): Promise<Gpu> {
  const failures: string[] = [];
  for (const driver of drivers()) {
    const link = new Link(driver);
    try {
      return new Gpu(link, await link.greeting);
    } catch (error) {
      failures.push(`${driver.name}: ${(error as Error).message.split('Cause: ')[1]}`);
    }
  }
  throw new Error(`No WebGPU adapter was found. ${noAdapterAdvice()}`, { cause: failures.join('\n') });
}

let current: Promise<Gpu> | undefined;

/** The device, started on first use and again after it has failed. */
export async function gpu(): Promise<Gpu> {
  const attempt = (current ??= start());
  const forget = (): void => void (current === attempt && (current = undefined));
  const device = await attempt.catch((error: unknown) => {
    forget();
    throw error;
  });
  if (!device.link.failure) return device;
  forget();
  return gpu();
}

/** The adapter that renders: hardware if there is any, else a software driver. With none, says what to install. */
export async function adapter(): Promise<Adapter> {
  return { ...(await gpu()).adapter };
}
