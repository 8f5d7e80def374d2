import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { RenderedImage } from '../image/rendered-image.js';
import { encodeArchive } from '../io/archive.js';
import { loadResult } from '../io/result-file.js';
import type { Scene } from '../scene/types.js';
import type { RenderSettings } from '../tracer/options.js';

/** The file from which a stopped render resumes. Its name depends on what is rendered, so no other render takes it up. */
export class Checkpoint {
  readonly path: string;
  #last = performance.now();
  #writing?: Promise<void>;

  constructor(
    out: string,
    scene: Scene,
    settings: RenderSettings,
    private readonly seconds: number,
  ) {
    const hash = createHash('sha256');
    for (const piece of encodeArchive([scene, { ...settings, spp: 0 }])) hash.update(piece);
    this.path = `${out}.checkpoint-${hash.digest('hex').slice(0, 8)}.ffr`;
  }

  async load(): Promise<RenderedImage | undefined> {
    return existsSync(this.path) ? loadResult(this.path) : undefined;
  }

  get due(): boolean {
    return !this.#writing && performance.now() - this.#last >= 1000 * this.seconds;
  }

  /** A failure is only a warning: the render is still worth finishing. */
  async save(image: RenderedImage): Promise<void> {
    this.#writing = Promise.resolve(this.#writing)
      .then(() => image.save(this.path))
      .catch((error: Error) => console.warn(`Warning: no checkpoint was saved. ${error.message}`));
    await this.#writing;
    this.#writing = undefined;
    this.#last = performance.now();
  }

  async remove(): Promise<void> {
    await this.#writing;
    await rm(this.path, { force: true });
  }
}
