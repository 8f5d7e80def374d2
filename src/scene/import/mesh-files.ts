import { resolve } from 'node:path';
import type { MeshFile, Scene, Shape } from '../types.js';

function isMeshFile(shape: Shape): shape is MeshFile {
  return shape.type === 'mesh' && 'file' in shape;
}

/**
 * Replaces each `{ type: 'mesh', file }` shape by the meshes in that file, whose path is taken from `folder`.
 * The warnings name, once each, what the tracer cannot honour. The scene given is left as it was.
 */
export async function readMeshFiles(scene: Scene, folder: string): Promise<{ scene: Scene; warnings: string[] }> {
  if (!scene.shapes.some(isMeshFile)) return { scene, warnings: [] };
  const { readModel } = await import('./read-model.js');
  const files = new Map<string, Awaited<ReturnType<typeof readModel>>>();
  const warnings = new Set<string>();
  const shapes: Shape[] = [];
  for (const shape of scene.shapes) {
    if (!isMeshFile(shape)) {
      shapes.push(shape);
      continue;
    }
    const path = resolve(folder, shape.file.replaceAll('\\', '/'));
    const read = files.get(path) ?? (await readModel(path));
    files.set(path, read);
    for (const part of read.model.parts)
      shapes.push({ type: 'mesh', ...part, material: shape.material ?? part.material });
    for (const note of [...read.notes.shape, ...(shape.material ? [] : read.notes.material)]) warnings.add(note);
    if (read.model.sun || read.model.lamps?.length) {
      warnings.add(`${shape.file}: its lights are left out, because a mesh shape takes only triangles.`);
    }
  }
  return { scene: { ...scene, shapes }, warnings: [...warnings] };
}
