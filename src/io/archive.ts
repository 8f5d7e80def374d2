// The container of a saved result. docs/files.md describes its layout.
import { type FileHandle, open } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { InputError } from '../support/input.js';
import { fileError } from './file-error.js';

const magic = 'FREEFLT\n';
const formatVersion = 1;
const prefixBytes = 20;
/** The most bytes in one read, write or checksum. */
const step = 2 ** 26;

const arrayTypes = {
  ...{ Float32Array, Float64Array, Int8Array, Int16Array, Int32Array, BigInt64Array },
  ...{ Uint8Array, Uint16Array, Uint32Array, BigUint64Array },
};

interface Header {
  arrays: { type: keyof typeof arrayTypes; length: number }[];
  value: unknown;
}

function* pieces({ buffer, byteOffset, byteLength }: ArrayBufferView): Generator<Uint8Array> {
  for (let at = 0; at < byteLength; at += step)
    yield new Uint8Array(buffer, byteOffset + at, Math.min(step, byteLength - at));
}

/** Encodes JSON data that may also hold typed arrays, NaN and infinities, losing no bit. */
export function encodeArchive(value: unknown): Uint8Array[] {
  const places = new Map<ArrayBufferView, number>();
  const encoded = JSON.stringify(value, (_key, item: unknown) => {
    if (Object.is(item, -0)) return { $number: '-0' };
    if (typeof item === 'number' && !Number.isFinite(item)) return { $number: String(item) };
    if (!ArrayBuffer.isView(item)) return item;
    if (!places.has(item)) places.set(item, places.size);
    return { $array: places.get(item) };
  });
  const views = [...places.keys()] as Float32Array[];
  const arrays = views.map((view) => ({ type: view[Symbol.toStringTag], length: view.length }));
  const header = Buffer.from(`{"arrays":${JSON.stringify(arrays)},"value":${encoded}}\n`);
  const body = [header, ...views.flatMap((view) => [...pieces(view)])];
  const checksum = body.reduce((sum, piece) => crc32(piece, sum), 0);
  return [Buffer.from(magic), new Uint8Array(Uint32Array.of(formatVersion, header.length, checksum).buffer), ...body];
}

/** Reads what `encodeArchive` wrote, an array at a time, so that the file may be larger than one buffer. */
export async function readArchive(path: string): Promise<unknown> {
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    return await decode(file, (reason) => new InputError(`Cannot read "${path}": ${reason}.`));
  } catch (error) {
    throw fileError(error, 'read', path);
  } finally {
    await file?.close();
  }
}

async function decode(file: FileHandle, refusal: (reason: string) => Error): Promise<unknown> {
  const prefix = Buffer.alloc(prefixBytes);
  await file.read(prefix);
  if (prefix.toString('latin1', 0, 8) !== magic) throw refusal('it is not a saved freeflight result');
  const version = prefix.readUInt32LE(8);
  if (version !== formatVersion) {
    throw refusal(`it has format ${version}, and this release reads up to ${formatVersion}; update freeflight`);
  }
  let left = (await file.stat()).size - prefixBytes;
  let checksum = 0;
  const read = async (name: keyof typeof arrayTypes, length: number): Promise<ArrayBufferView<ArrayBuffer>> => {
    const Type = arrayTypes[name];
    if ((left -= length * Type.BYTES_PER_ELEMENT) < 0) throw refusal('it is cut short');
    const array = new Type(length);
    for (const piece of pieces(array)) {
      await file.read(piece);
      checksum = crc32(piece, checksum);
    }
    return array;
  };

  try {
    const json = new TextDecoder().decode(await read('Uint8Array', prefix.readUInt32LE(12)));
    const header = JSON.parse(json) as Header;
    const arrays: ArrayBufferView[] = [];
    for (const { type, length } of header.arrays) arrays.push(await read(type, length));
    if (checksum === prefix.readUInt32LE(16)) return revive(header.value, arrays);
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof TypeError)) throw error;
  }
  throw refusal('it is damaged');
}

function revive(value: unknown, arrays: ArrayBufferView[]): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => revive(item, arrays));
  if ('$array' in value && typeof value.$array === 'number') return arrays[value.$array];
  if ('$number' in value && typeof value.$number === 'string') return Number(value.$number);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, revive(item, arrays)]));
}
