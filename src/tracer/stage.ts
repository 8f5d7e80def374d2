// A job made ready for the device: the shader's features, and the buffers that it reads.
import type { Features } from '../gpu/assemble.js';
import type { Gpu, GpuBuffer } from '../gpu/gpu.js';
import { checkUserFunction, type UserFunction, userFunctionText } from '../gpu/user-code.js';
import { boxAt } from '../scene/vector.js';
import { joinTables } from './core/rows.js';
import { packWorld } from './core/uniforms.js';
import { estimatorNumbers, isNearGlass, sceneNumbers } from './core/world.js';
import { estimatorFeatures, sceneFeatures } from './features.js';
import { type Layout, layOut, MOST_LISTED } from './geometry/geometry.js';
import type { Job } from './job.js';
import { lampTables, markSplattedLamps } from './lights/lamps.js';
import { type Lighting, lightingOf } from './lights/lighting.js';
import type { RenderSettings } from './options.js';
import { materialTables } from './scattering/materials.js';

export class Stage {
  readonly layout: Layout;
  readonly lighting: Lighting;
  readonly features: Features;
  /** What the shader's modules need written for this job. */
  readonly code: string;
  /** Whether some lamp's own image is left to lamp-splats.wgsl. */
  readonly splatsLamps: boolean;
  private readonly own: Record<string, GpuBuffer>;
  private readonly userFunctions: UserFunction[];

  constructor(
    private readonly gpu: Gpu,
    job: Job,
  ) {
    const { scene, settings } = job;
    const layout = (this.layout = layOut(gpu, scene, settings.traversal));
    const lighting = (this.lighting = lightingOf(job, layout));
    const { materials, solids, features, isMilky } = materialTables(layout.bodies, layout.frame.unit, lighting.unit);
    const has = { ...layout.features, ...features, ...sceneFeatures(job, lighting, isMilky) };
    this.features = { ...has, ...estimatorFeatures(job, lighting, has) };
    const heuristic = userHeuristic(settings);
    this.userFunctions = [...layout.fields.userFunctions, ...heuristic];
    this.code = [layout.code, ...heuristic.map(userFunctionText)].join('\n');

    if (this.features.LAMP_SPLATS && !isNearGlass(layout, boxAt(scene.camera.position, 0))) {
      markSplattedLamps(lighting.lamps, scene, settings);
    }
    this.splatsLamps = lighting.lamps.some(({ isSplatted }) => isSplatted);
    const { lamps, tree } = lampTables(lighting.lamps, layout.frame, lighting.unit);
    const { rows, details, count } = layout.listed;
    const listed = Array.from({ length: count }, (_, i) => {
      const word = details[4 * i + 3]!;
      return [...rows.subarray(12 * i, 12 * i + 12), word >>> 28, word & 0xfffffff, 0, 0];
    });
    const { tables, starts } = joinTables([listed.flat(), materials, solids, lamps, tree, layout.fields.rows]);
    const [, materialsAt, solidsAt, lampsAt, lampTreeAt, fieldsAt] = starts;
    const world = packWorld({
      ...{ materialsAt, solidsAt, lampsAt, lampTreeAt, fieldsAt, onlyLamp: lamps.subarray(0, 24) },
      ...sceneNumbers(job, layout, lighting),
      ...estimatorNumbers(job),
    });
    const listedRows = new Float32Array(12 * MOST_LISTED);
    listedRows.set(rows);
    this.own = { world: gpu.buffer(world), tables: gpu.buffer(tables), listed: gpu.buffer(listedRows) };
  }

  get buffers(): Record<string, GpuBuffer> {
    return { ...this.own, ...this.layout.store?.buffers };
  }

  async checkUserCode(): Promise<void> {
    for (const given of this.userFunctions) await checkUserFunction(this.gpu, given);
  }

  release(): void {
    this.gpu.release(Object.values(this.own));
    if (this.layout.store) this.layout.store.users--;
  }
}

function userHeuristic({ heuristic }: RenderSettings): UserFunction[] {
  if (typeof heuristic === 'string' || !('wgsl' in heuristic)) return [];
  const signature = 'fn userHeuristic(own: f32, other: f32, densities: vec4f, technique: u32) -> f32';
  return [{ field: 'options.heuristic.wgsl', signature, code: heuristic.wgsl }];
}
