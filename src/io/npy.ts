import { InputError } from '../support/input.js';

/** An array in C order. */
export interface NpyArray {
  shape: number[];
  data: Float32Array;
}

const magic = '\x93NUMPY';

/** NumPy's `.npy` format, version 1, as little-endian float32. `parts` are the array's values in C order. */
export function encodeNpy(shape: number[], parts: Float32Array[]): Uint8Array[] {
  const text = `{'descr': '<f4', 'fortran_order': False, 'shape': (${shape.join(', ')},), }`;
  // The values start on a multiple of 64 bytes.
  const header = Buffer.alloc(Math.ceil((text.length + 11) / 64) * 64, ' ');
  header.write(`${magic}\x01\x00\0\0${text}`, 'latin1');
  header.writeUInt16LE(header.length - 10, 8);
  header.write('\n', header.length - 1);
  return [header, ...parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength))];
}

/** Reads a `.npy` file of 32- or 64-bit floats, in either byte order and either index order. */
export function decodeNpy(bytes: Buffer): NpyArray {
  if (bytes.length < 12 || bytes.toString('latin1', 0, 6) !== magic) throw new InputError('it is not an NPY file');
  const start = bytes[6] === 1 ? 10 + bytes.readUInt16LE(8) : 12 + bytes.readUInt32LE(8);
  const header = bytes.toString('latin1', 10, Math.min(start, 1024));
  const [, type] = /'descr':\s*'([^']*)'/.exec(header) ?? [];
  const shape = /'shape':\s*\(([^)]*)\)/.exec(header)?.[1]?.match(/\d+/g)?.map(Number);
  if (!type || !shape) throw new InputError('its header does not describe an array of numbers');
  if (!/^[<>]f[48]$/.test(type)) throw new InputError(`it holds "${type}" values; save float32 or float64`);
  const size = Number(type[2]);
  const count = shape.reduce((product, side) => product * side, 1);
  if (bytes.length < start + count * size) throw new InputError('it is cut short');

  const view = new DataView(bytes.buffer, bytes.byteOffset + start);
  const little = type[0] === '<';
  const fortran = /'fortran_order':\s*True/.test(header);
  const data = new Float32Array(count);
  for (let i = 0; i < count; i++) {
    const value = size === 4 ? view.getFloat32(4 * i, little) : view.getFloat64(8 * i, little);
    data[fortran ? cIndex(i, shape) : i] = value;
  }
  return { shape, data };
}

/** Where the element that is `index`th in Fortran order stands in C order. */
function cIndex(index: number, shape: number[]): number {
  let result = 0;
  for (const side of shape) {
    result = result * side + (index % side);
    index = Math.floor(index / side);
  }
  return result;
}
