import { Accessor, type Document, type JSONDocument, Logger, PlatformIO } from '@gltf-transform/core';
import * as extensions from '@gltf-transform/extensions';
import { dirname, resolve } from 'node:path';
import { readWhole } from '../../io/read.js';
import { InputError } from '../../support/input.js';
import { limits } from '../limits.js';
import type { Notes } from './model.js';

const honoured = [
  extensions.EXTMeshGPUInstancing,
  extensions.KHRLightsPunctual,
  extensions.KHRMaterialsEmissiveStrength,
  extensions.KHRMaterialsIOR,
  extensions.KHRMaterialsTransmission,
  extensions.KHRMeshQuantization,
];

/** Reads buffers from the disk alone, so that a file can never make us fetch an address. */
class DiskIO extends PlatformIO {
  constructor(
    private readonly path: string,
    private readonly bytes: Buffer,
  ) {
    super();
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    if (uri === this.path) return this.bytes;
    return /\.(png|jpe?g|webp|ktx2|avif)$/i.test(uri) ? new Uint8Array() : readWhole(uri, limits.fileBytes);
  }

  protected resolve(folder: string, uri: string): string {
    if (/^[a-z]+:\/\//i.test(uri)) throw new InputError(`it refers to the address "${uri}"; save that file beside it`);
    return resolve(folder, uri.replace(/(%[0-9a-f]{2})+/gi, decodeURIComponent));
  }

  protected dirname = dirname;
}

/** Parses a glTF or GLB file and the buffers that it names. */
export async function readDocument(bytes: Buffer, path: string, notes: Notes): Promise<Document> {
  const binary = bytes.toString('latin1', 0, 4) === 'glTF';
  if (binary && (bytes.length < 20 || bytes.length < bytes.readUInt32LE(8))) throw new InputError('it is cut short');
  const io = new DiskIO(path, bytes).registerExtensions(honoured).setStrictResources(false);
  io.setLogger(new Logger(Logger.Verbosity.SILENT));
  try {
    const source = await io.readAsJSON(path);
    const { json } = source;
    for (const name of json.extensionsUsed ?? []) {
      if (honoured.some((extension) => extension.EXTENSION_NAME === name) || /texture/.test(name)) continue;
      if (/compression/.test(name) && json.extensionsRequired?.includes(name)) {
        throw new InputError(`it is compressed with ${name}; export it without compression`);
      }
      notes[/materials/.test(name) ? 'material' : 'shape'](`the extension ${name} is left out`);
    }
    json.extensionsRequired = [];
    checkExtents(source);
    return await io.readJSON(source);
  } catch (error) {
    if (error instanceof InputError || (error as Error).cause) throw error;
    throw new InputError(`it is not valid glTF 2.0 (${(error as Error).message})`);
  }
}

/** The library takes an array that runs past its buffer as a shorter one, in silence. */
function checkExtents({ json, resources }: JSONDocument): void {
  for (const { uri = '@glb.bin', byteLength } of json.buffers ?? []) {
    if ((resources[uri]?.byteLength ?? 0) < byteLength) throw new InputError(`its buffer "${uri}" is cut short`);
  }
  for (const { bufferView, byteOffset = 0, count, type, componentType } of json.accessors ?? []) {
    if (count > 3 * limits.triangles) throw new InputError(`it is past the limit of ${limits.triangles} triangles`);
    if (bufferView === undefined) continue;
    const view = json.bufferViews![bufferView]!;
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    const inView = byteOffset + (count - 1) * (view.byteStride ?? size) + size <= view.byteLength;
    if (!inView || (view.byteOffset ?? 0) + view.byteLength > json.buffers![view.buffer]!.byteLength) {
      throw new InputError('an accessor runs past the end of its buffer');
    }
  }
}
