import { InputError } from '../../support/input.js';
import { Growing } from './growing.js';
import { type Model, type Notes, plain } from './model.js';
import { checkTriangleCount, makePart } from './part.js';
import { Scanner } from './scanner.js';
import { triangulate } from './triangulate.js';

/** Each type's two names, then its size in bytes. */
const types = [
  ['char', 'int8', 1],
  ['uchar', 'uint8', 1],
  ['short', 'int16', 2],
  ['ushort', 'uint16', 2],
  ['int', 'int32', 4],
  ['uint', 'uint32', 4],
  ['float', 'float32', 4],
  ['double', 'float64', 8],
] as const;

interface Element {
  name: string;
  count: number;
  /** Types are places in `types`. A list has the type of its length too. */
  properties: { name: string; type: number; lengthType: number | undefined }[];
}

/** Reads a Stanford PLY file, as text or as binary in either byte order. */
export function readPly(bytes: Buffer, _path: string, notes: Notes): Model {
  const text = new Scanner(bytes);
  const { format, elements } = readHeader(text);
  const read = format === 'ascii' ? textReader(text) : binaryReader(text, format === 'binary_little_endian');
  const [positions, normals] = [new Growing(Float64Array), new Growing(Float64Array)];
  /** Each face's number of corners, then its corners. Faces may come before the vertices. */
  const faces = new Growing(Int32Array);
  let triangles = 0;

  for (const { name, count, properties } of elements) {
    const place = (wanted: RegExp): number => properties.findIndex((property) => wanted.test(property.name));
    const [xyz = [], normal = []] =
      name === 'vertex' ? [[/^x$/, /^y$/, /^z$/].map(place), [/^nx$/, /^ny$/, /^nz$/].map(place)] : [];
    const hasNormals = !normal.includes(-1);
    const cornerList = name === 'face' ? place(/^vertex_ind(ex|ices)$/) : -1;
    if (xyz.includes(-1)) throw new InputError('its vertices lack x, y or z');
    if (cornerList >= 0) checkTriangleCount(count);
    if (place(/red$/) >= 0) notes.material('vertex and face colours are left out');
    if (count > 0 && (name === 'edge' || name === 'tristrips')) notes.shape(`"${name}" elements are left out`);

    const row = new Float64Array(properties.length);
    for (let item = 0; item < count && row.length > 0; item++) {
      for (let i = 0; i < row.length; i++) {
        const { type, lengthType } = properties[i]!;
        const value = (row[i] = read(lengthType ?? type));
        if (lengthType === undefined) continue;
        if (!Number.isInteger(value) || value < 0) throw new InputError(`a list has the length ${value}`);
        if (i === cornerList) {
          faces.push(value);
          checkTriangleCount((triangles += Math.max(value - 2, 0)));
          for (let k = 0; k < value; k++) faces.push(read(type));
        } else for (let k = 0; k < value; k++) read(type);
      }
      for (const i of xyz) positions.push(row[i]!);
      if (hasNormals) for (const i of normal) normals.push(row[i]!);
    }
  }

  const corners = new Int32Array(3 * triangles);
  const polygon = new Growing(Int32Array);
  let used = 0;
  const addTriangle = (a: number, b: number, c: number): void => {
    corners[used++] = polygon.data[a]!;
    corners[used++] = polygon.data[b]!;
    corners[used++] = polygon.data[c]!;
  };
  for (let at = 0; at < faces.length;) {
    polygon.length = 0;
    for (let left = faces.data[at++]!; left > 0; left--) polygon.push(faces.data[at++]!);
    triangulate(positions.data, polygon.data, polygon.length, addTriangle);
  }
  const soup = { positions: positions.view(), corners: corners.subarray(0, used) };
  return { parts: makePart(normals.length > 0 ? { ...soup, normals: normals.view() } : soup, plain) };
}

function readHeader(text: Scanner): { format: string; elements: Element[] } {
  if (!text.nextWord() || text.word() !== 'ply') throw new InputError('it is not a PLY file');
  const typeOf = (name = ''): number => {
    const found = types.findIndex((type) => type.includes(name as never));
    return found >= 0 ? found : text.fail(`"${name}" is not a PLY type`);
  };
  const elements: Element[] = [];
  let format = '';
  while (text.nextWord()) {
    const [keyword, ...words] = text.rest().split(/\s+/);
    if (text.at === text.bytes.length) break;
    if (keyword === 'end_header') {
      if (!/^(ascii|binary_(little|big)_endian)$/.test(format)) text.fail(`"${format}" is not a PLY format`);
      return { format, elements };
    }
    if (keyword === 'format') format = words[0] ?? '';
    else if (keyword === 'element') {
      if (!/^\d+$/.test(words[1] ?? '')) text.fail('an element needs a name and a count');
      elements.push({ name: words[0]!, count: Number(words[1]), properties: [] });
    } else if (keyword === 'property') {
      const lengthType = words[0] === 'list' ? typeOf(words[1]) : undefined;
      elements.at(-1)?.properties.push({ name: words.at(-1)!, type: typeOf(words.at(-2)), lengthType });
    }
  }
  throw new InputError('the file is cut short');
}

function textReader(text: Scanner): () => number {
  return () => {
    text.nextWord();
    return text.number();
  };
}

/** Starts after the line end at which `header` stands. */
function binaryReader(header: Scanner, little: boolean): (type: number) => number {
  const { bytes } = header;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let next = header.at + (bytes.toString('latin1', header.at, header.at + 2) === '\r\n' ? 2 : 1);
  return (type) => {
    const at = next;
    next += types[type]![2];
    if (next > bytes.length) throw new InputError('the file is cut short');
    if (type < 2) return type === 0 ? view.getInt8(at) : view.getUint8(at);
    if (type < 4) return type === 2 ? view.getInt16(at, little) : view.getUint16(at, little);
    if (type < 6) return type === 4 ? view.getInt32(at, little) : view.getUint32(at, little);
    return type === 6 ? view.getFloat32(at, little) : view.getFloat64(at, little);
  };
}
