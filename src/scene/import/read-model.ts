import { basename, extname } from 'node:path';
import { parseFile } from '../../io/read.js';
import { InputError } from '../../support/input.js';
import type { Model, Notes } from './model.js';
import { readObj } from './obj.js';
import { readPly } from './ply.js';

type Reader = (bytes: Buffer, path: string, notes: Notes) => Model | Promise<Model>;

const readGltf: Reader = async (...given) => (await import('./gltf.js')).readGltf(...given);
const readers: Record<string, Reader> = { '.obj': readObj, '.ply': readPly, '.gltf': readGltf, '.glb': readGltf };

/** Reads a mesh file of any format. Each note is a sentence that starts with the file's name. */
export async function readModel(path: string): Promise<{ model: Model; notes: Record<keyof Notes, string[]> }> {
  const reader = readers[extname(path).toLowerCase()];
  if (!reader) {
    throw new InputError(`Cannot read "${path}": a mesh file's name ends in ${Object.keys(readers).join(', ')}.`);
  }
  const [shape, material, stage] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const notes: Notes = { shape: (t) => shape.add(t), material: (t) => material.add(t), stage: (t) => stage.add(t) };
  const model = await parseFile(path, async (bytes) => {
    const found = await reader(bytes, path, notes);
    if (found.parts.length === 0) throw new InputError('it has no faces with any area');
    return found;
  });
  const sentences = (texts: Set<string>): string[] => [...texts].map((text) => `${basename(path)}: ${text}.`);
  return { model, notes: { shape: sentences(shape), material: sentences(material), stage: sentences(stage) } };
}
