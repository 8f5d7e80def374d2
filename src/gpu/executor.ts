// Carries out the library's commands on a device. Runs in the GPU process.
/// <reference types="@webgpu/types" />
import type { Command, Diagnostic } from './protocol.js';

interface Program {
  layout: GPUBindGroupLayout;
  bindings: { binding: number; name: string }[];
  pipelines: Map<string, GPUComputePipeline>;
}

const DECLARATION = /@binding\((\d+)\)\s*var<(uniform|storage)(, read_write)?>\s*(\w+)/g;
/** Making a buffer to read into costs as much as a small render, so the last one is kept up to this size. */
const KEPT_STAGING_BYTES = 2 ** 26;
/** The most that a uniform buffer may hold. */
const WARMING_BYTES = 2 ** 16;
const UNIFORM_BYTES = 2 ** 20;
const UNIFORM_ALIGNMENT = 256;

export class Executor {
  private readonly buffers = new Map<number, GPUBuffer>();
  private readonly programs = new Map<number, Program>();
  private staging?: GPUBuffer;
  /** Holds the uniforms that come with dispatches. */
  private readonly uniforms: GPUBuffer;

  constructor(private readonly device: GPUDevice) {
    this.uniforms = device.createBuffer({
      size: UNIFORM_BYTES,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
  }

  async compile(id: number, code: string, entries: string[]): Promise<Diagnostic[]> {
    const { device } = this;
    device.pushErrorScope('validation');
    const module = device.createShaderModule({ code });
    if (await device.popErrorScope()) {
      const { messages } = await module.getCompilationInfo();
      return [...messages]
        .filter(({ type }) => type === 'error')
        .map(({ message, lineNum, linePos }) => ({ message, line: lineNum, column: linePos }));
    }
    const bindings = [...code.matchAll(DECLARATION)].map(([, binding, space, writable, name]) => {
      const type: GPUBufferBindingType = space === 'uniform' ? 'uniform' : writable ? 'storage' : 'read-only-storage';
      return { binding: Number(binding), name: name!, type };
    });
    const layout = device.createBindGroupLayout({
      entries: bindings.map(({ binding, type }) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer: { type } })),
    });
    const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts: [layout] });
    const pipelines = await Promise.all(
      entries.map(async (entryPoint) => {
        const descriptor = { layout: pipelineLayout, compute: { module, entryPoint } };
        return [entryPoint, await device.createComputePipelineAsync(descriptor)] as const;
      }),
    );
    this.programs.set(id, { layout, bindings, pipelines: new Map(pipelines) });
    if (device.adapterInfo.isFallbackAdapter) await this.warm(id, entries);
    return [];
  }

  /** A software driver compiles at the first dispatch. With zeros for uniforms, each of our entry points just returns. */
  private async warm(program: number, entries: string[]): Promise<void> {
    const { bindings } = this.programs.get(program)!;
    const bound = Object.fromEntries(bindings.map(({ name, binding }) => [name, -32 * program - binding]));
    const ids = Object.values(bound);
    const commands: Command[] = [
      ...ids.map((buffer) => ({ op: 'create', buffer, bytes: WARMING_BYTES }) as const),
      ...entries.map((entry) => ({ op: 'dispatch', program, entry, bound, workgroups: 1 }) as const),
      ...ids.map((id) => ({ op: 'forget', id }) as const),
    ];
    await this.run(commands, () => {});
  }

  /** Runs the commands to their end. What they read is valid only during `deliver`. */
  async run(commands: Command[], deliver: (reads: Uint8Array) => void): Promise<void> {
    const { device } = this;
    const total = commands.reduce((sum, command) => sum + (command.op === 'read' ? command.bytes : 0), 0);
    device.pushErrorScope('validation');
    device.pushErrorScope('out-of-memory');
    const staging = total > 0 ? this.takeStaging(total) : undefined;
    this.submit(commands, staging);
    const errors = Promise.all([device.popErrorScope(), device.popErrorScope()]);
    const finished = staging?.mapAsync(GPUMapMode.READ, 0, total) ?? device.queue.onSubmittedWorkDone();
    const [[memory, invalid]] = await Promise.all([errors, finished.catch(() => {})]);
    if (memory) throw new Error(`The GPU ran out of memory: ${memory.message}`);
    if (invalid) throw new Error(invalid.message);
    await finished;
    deliver(staging ? new Uint8Array(staging.getMappedRange(0, total)) : new Uint8Array());
    staging?.unmap();
    if (staging && !this.staging && staging.size <= KEPT_STAGING_BYTES) this.staging = staging;
    else staging?.destroy();
  }

  private takeStaging(size: number): GPUBuffer {
    const kept = this.staging;
    this.staging = undefined;
    if (kept && kept.size >= size) return kept;
    kept?.destroy();
    return this.device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  }

  /** Submitting is the slow part of a small render, so it is put off until a write would overtake a command. */
  private submit(commands: Command[], staging?: GPUBuffer): void {
    const { device, buffers } = this;
    let pending: GPUCommandEncoder | undefined;
    const inUse = new Set<number>();
    let [uniformsAt, stagingAt] = [0, 0];
    const encoder = (): GPUCommandEncoder => (pending ??= device.createCommandEncoder());
    const use = (id: number): GPUBuffer => (inUse.add(id), buffers.get(id)!);
    const flush = (): void => {
      if (pending) device.queue.submit([pending.finish()]);
      [pending, uniformsAt] = [undefined, 0];
      inUse.clear();
    };
    const resource = (bound: number | Uint32Array): GPUBufferBinding => {
      if (typeof bound === 'number') return { buffer: use(bound) };
      const offset = uniformsAt;
      uniformsAt += UNIFORM_ALIGNMENT * Math.ceil(bound.byteLength / UNIFORM_ALIGNMENT);
      device.queue.writeBuffer(this.uniforms, offset, bound as Uint32Array<ArrayBuffer>);
      return { buffer: this.uniforms, offset, size: bound.byteLength };
    };

    for (const command of commands) {
      switch (command.op) {
        case 'create': {
          const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
          const usage = STORAGE | UNIFORM | COPY_SRC | COPY_DST;
          buffers.set(command.buffer, device.createBuffer({ size: command.bytes, usage }));
          break;
        }
        case 'write':
          if (inUse.has(command.buffer)) flush();
          device.queue.writeBuffer(buffers.get(command.buffer)!, 0, command.data as ArrayBufferView<ArrayBuffer>);
          break;
        case 'clear':
          encoder().clearBuffer(use(command.buffer));
          break;
        case 'dispatch': {
          if (uniformsAt > UNIFORM_BYTES / 2) flush();
          const { layout, bindings, pipelines } = this.programs.get(command.program)!;
          const entries = bindings.map(({ binding, name }) => ({ binding, resource: resource(command.bound[name]!) }));
          const pass = encoder().beginComputePass();
          pass.setPipeline(pipelines.get(command.entry)!);
          pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
          pass.dispatchWorkgroups(command.workgroups);
          pass.end();
          break;
        }
        case 'read':
          encoder().copyBufferToBuffer(use(command.buffer), command.offset, staging!, stagingAt, command.bytes);
          stagingAt += command.bytes;
          break;
        case 'forget':
          if (inUse.has(command.id)) flush();
          buffers.get(command.id)?.destroy();
          buffers.delete(command.id);
          this.programs.delete(command.id);
      }
    }
    flush();
  }
}
