import { dirname, extname, isAbsolute, relative, sep } from 'node:path';
import * as z from 'zod';
import { checkScene } from '../scene/check.js';
import { readMeshFiles } from '../scene/import/mesh-files.js';
import { sceneSchema } from '../scene/schema.js';
import type { Scene } from '../scene/types.js';
import { check, fields, InputError } from '../support/input.js';
import { parseFile } from './read.js';
import { writeWhole } from './write.js';

export interface LoadSceneOptions {
  /** Gets each thing in a mesh file that the tracer cannot honour, once. Default: `console.warn`. */
  onWarning?: (warning: string) => void;
}

const optionsSchema = fields({
  onWarning: z.custom<(text: string) => void>((f) => typeof f === 'function', 'expected a function').optional(),
});

/** JSON is parsed from one string, and V8's longest is a little over this. */
const maxJsonBytes = 500 * 2 ** 20;
/** The longest that a number and its comma can be. */
const maxNumberBytes = 27;

/**
 * Reads a scene from a `.json` scene file, with its meshes, or from an `.obj`, `.ply`, `.gltf` or `.glb` file.
 * A mesh file with no camera is framed, and one with no light is lit.
 *
 * @example const image = await render(await loadScene('room.glb'));
 */
export async function loadScene(path: string, options: LoadSceneOptions = {}): Promise<Scene> {
  const { onWarning = console.warn } = check(optionsSchema, options, 'options');
  const json = extname(check(z.string(), path, 'path')).toLowerCase() === '.json';
  const { scene, warnings } = json ? await readJson(path) : await readMesh(path);
  for (const warning of warnings) onWarning(warning);
  return parsed(path, scene);
}

function parsed(path: string, scene: unknown): Scene {
  try {
    return checkScene(scene);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`In "${path}": ${error.message}`) : error;
  }
}

async function readJson(path: string): Promise<{ scene: Scene; warnings: string[] }> {
  const parse = (bytes: Buffer): unknown => {
    const text = new TextDecoder().decode(bytes);
    try {
      return JSON.parse(text);
    } catch (error) {
      if (text.slice(0, 8).includes('\0')) throw new InputError('it is not UTF-8 text; save it as UTF-8');
      const line = (_: string, at: string): string => `on line ${text.slice(0, Number(at)).split('\n').length}`;
      const reason = (error as Error).message.replace(/\s+/g, ' ').replace(/in JSON at position (\d+).*/, line);
      throw new InputError(`it is not valid JSON (${reason})`);
    }
  };
  return readMeshFiles(parsed(path, await parseFile(path, parse, maxJsonBytes)), dirname(path));
}

async function readMesh(path: string): Promise<{ scene: Scene; warnings: string[] }> {
  const [{ readModel }, { stage }] = await Promise.all([
    import('../scene/import/read-model.js'),
    import('../scene/import/stage.js'),
  ]);
  const { model, notes } = await readModel(path);
  return { scene: stage(model), warnings: Object.values(notes).flat() };
}

/** Saves a scene as JSON, whole or not at all. Paths of mesh files are rewritten to start from the new file. */
export async function saveScene(scene: Scene, path: string): Promise<void> {
  if (extname(check(z.string(), path, 'path')).toLowerCase() !== '.json') {
    throw new InputError(`Cannot write "${path}": a scene file's name ends in .json.`);
  }
  const checked = checkScene(scene);
  const shapes = checked.shapes.map((shape) =>
    'file' in shape && !isAbsolute(shape.file)
      ? { ...shape, file: relative(dirname(path), shape.file).replaceAll(sep, '/') }
      : shape,
  );
  const numbers = shapes
    .flatMap(Object.values)
    .reduce((sum, value) => sum + (ArrayBuffer.isView(value) ? (value as Uint32Array).length : 0), 0);
  if (numbers * maxNumberBytes > maxJsonBytes) {
    throw new InputError(
      `Cannot write "${path}": its meshes could pass the limit of ${maxJsonBytes} bytes of JSON. Name their files with { type: 'mesh', file }.`,
    );
  }
  await writeWhole(path, `${format({ version: 1, ...checked, shapes }, '')}\n`);
}

/** Indented JSON, with each list of numbers on one line. */
function format(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const list = value as number[];
  if (list.length === 0 || typeof list[0] === 'number') return `[${list.join(', ')}]`;
  const inner = `${indent}  `;
  const lines = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${inner}${Array.isArray(value) ? '' : `${JSON.stringify(key)}: `}${format(item, inner)}`);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  return `${open}\n${lines.join(',\n')}\n${indent}${close}`;
}

/** The JSON Schema of a scene file, for editors. The package holds a copy as `data/scene.schema.json`. */
export function sceneJsonSchema(): object {
  return {
    title: 'freeflight scene',
    ...z.toJSONSchema(sceneSchema, { target: 'draft-7', unrepresentable: 'any', reused: 'ref' }),
  };
}
