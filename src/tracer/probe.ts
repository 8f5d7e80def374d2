// Runs a piece of WGSL against the tracer's own modules, so that a test or a histogram sees the code that renders.
import type { Features } from '../gpu/assemble.js';
import { gpu as device, MOST_THREADS } from '../gpu/gpu.js';
import type { Scene } from '../scene/types.js';
import { packBatch } from './core/uniforms.js';
import type { Frame } from './geometry/frame.js';
import { checkOptions, type RenderOptions } from './options.js';
import { prepare } from './render.js';
import { editShader, sceneShader } from './shader.js';
import { Stage } from './stage.js';

export interface ProbeRequest {
  /** Default: an empty scene. Its `materialAt(i)` follows the order of its shapes if they are few and not fields. */
  scene?: Scene;
  /** The default estimator here is `'path'`, and the default sampler `'independent'`. */
  options?: RenderOptions;
  /** Parts of the shader to force in, such as `{ MEDIUM: true }`. */
  features?: Features;
  /** Statements. They have the thread's `index`, `random()`, `draw(n)`, `inputs[i]`, and `put(k, value)` for output k. */
  body: string;
  /** Further functions. */
  helpers?: string;
  inputs?: Float32Array;
  threads: number;
  /** Floats that each thread puts. */
  outputs: number;
  /** The index of the first thread, to go on from an earlier probe. */
  first?: number;
}

const EMPTY: Scene = { camera: { position: [0, 0, 1], target: [0, 0, 0], fovDegrees: 45 }, shapes: [] };

/** `values` is threads × outputs. The shader's lengths are those of `frame`, and its light is over `lightUnit`. */
export async function probe(request: ProbeRequest): Promise<{ values: Float32Array; frame: Frame; lightUnit: number }> {
  const { scene = EMPTY, body, helpers = '', threads, outputs, first = 0 } = request;
  const { settings } = checkOptions({ estimator: 'path', sampler: 'independent', ...request.options });
  const { job } = await prepare(scene, settings);
  const gpu = await device();
  const stage = new Stage(gpu, job);
  const most = Math.min(threads, MOST_THREADS, Math.floor(2 ** 24 / outputs));
  const own = {
    tally: gpu.buffer(0),
    inputs: gpu.buffer(request.inputs ?? 0),
    probed: gpu.buffer(4 * most * outputs),
  };
  try {
    await stage.checkUserCode();
    const shared = sceneShader({ ...stage.features, DISCOVERY: false, ...request.features });
    const code = `${shared}\n${stage.code}\n${helpers}
      @group(0) @binding(17) var<storage> inputs: array<f32>;
      @group(0) @binding(18) var<storage, read_write> probed: array<f32>;
      var<private> probedAt: u32;
      fn put(output: u32, value: f32) { probed[probedAt + output] = value; }
      @compute @workgroup_size(64)
      fn probe(@builtin(global_invocation_id) id: vec3u) {
        let index = batch.firstItem + id.x;
        if (index >= batch.endItem) { return; }
        probedAt = ${outputs}u * id.x;
        startSample(hash(hash(batch.stream.x) + ${settings.sampler === 'sobol' ? '0u' : 'index / 4096u'}), index);
        ${body}
      }`;
    const program = await gpu.compile(editShader(code, settings.shaderEdits).code);
    const values = new Float32Array(threads * outputs);
    for (let done = 0; done < threads; done += most) {
      const count = Math.min(most, threads - done);
      const batch = packBatch({ firstItem: first + done, endItem: first + done + count, stream: [settings.seed, 0] });
      gpu.clear(own.probed);
      gpu.dispatch(program, 'probe', { ...stage.buffers, ...own, batch }, count);
      gpu.read(own.probed, values.subarray(done * outputs, (done + count) * outputs));
      await gpu.submit();
    }
    return { values, frame: stage.layout.frame, lightUnit: stage.lighting.unit };
  } finally {
    gpu.release(Object.values(own));
    stage.release();
  }
}
