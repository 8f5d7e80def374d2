import { dirname } from 'node:path';
import { glows } from '../check.js';
import { Growing } from './growing.js';
import { type Model, type Notes, plain } from './model.js';
import { readLibraries } from './mtl.js';
import { checkTriangleCount, makePart } from './part.js';
import { Scanner } from './scanner.js';
import { triangulate } from './triangulate.js';

/** The triangles of one material: those with no normals, and those with. */
class Group {
  flat = new Growing(Int32Array);
  smooth = new Growing(Int32Array);
  smoothNormals = new Growing(Int32Array);
}

/** Reads a Wavefront OBJ file, and the MTL files that it names. */
export async function readObj(bytes: Buffer, path: string, notes: Notes): Promise<Model> {
  const { positions, normals, groups, libraries } = parse(new Scanner(bytes), notes);
  const library = await readLibraries(libraries, dirname(path), notes);
  const parts = [...groups].flatMap(([name, { flat, smooth, smoothNormals }]) => {
    if (flat.length + smooth.length === 0) return [];
    const material = (name === undefined ? undefined : library(name)) ?? plain;
    const made = [
      ...makePart({ positions, corners: flat.view() }, material),
      ...makePart({ positions, corners: smooth.view(), normals, normalCorners: smoothNormals.view() }, material),
    ];
    if (made.length === 0 && glows(material)) notes.material(`the lamp "${name}" has no area, so it gives no light`);
    return made;
  });
  return { parts };
}

interface Parsed {
  positions: Float64Array;
  normals: Float64Array;
  groups: Map<string | undefined, Group>;
  libraries: Set<string>;
}

function parse(text: Scanner, notes: Notes): Parsed {
  const [positions, normals] = [new Growing(Float64Array), new Growing(Float64Array)];
  const [corners, normalCorners] = [new Growing(Int32Array), new Growing(Int32Array)];
  let group = new Group();
  const groups = new Map<string | undefined, Group>([[undefined, group]]);
  const libraries = new Set<string>();
  let triangles = 0;
  let smoothing = false;

  const readVector = (list: Growing<Float64Array>): void => {
    for (let axis = 0; axis < 3; axis++) {
      text.more();
      const value = text.number();
      if (list === positions && !Number.isFinite(value)) text.fail('a vertex is NaN or infinite');
      list.push(value);
    }
  };
  /** Indices count from 1, or backwards from the latest entry. */
  const readIndex = (list: Growing<Float64Array>, name: string): number => {
    const given = text.number();
    const count = list.length / 3;
    const index = given < 0 ? count + given : given - 1;
    if (index >= 0 && index < count && Number.isInteger(index)) return index;
    return text.fail(`a face uses ${name} ${given}, but they count from 1 and there are ${count} so far`);
  };
  const addCorner = (corner: number): void => {
    if (normalCorners.length < corners.length) return group.flat.push(corners.data[corner]!);
    group.smooth.push(corners.data[corner]!);
    group.smoothNormals.push(normalCorners.data[corner]!);
  };
  const addTriangle = (a: number, b: number, c: number): void => {
    addCorner(a);
    addCorner(b);
    addCorner(c);
    checkTriangleCount(++triangles);
  };
  const readFace = (): void => {
    corners.length = normalCorners.length = 0;
    while (text.more()) {
      corners.push(readIndex(positions, 'vertex'));
      if (text.slash() && text.inField()) text.number(); // A texture coordinate.
      if (!text.slash() || !text.inField()) continue;
      if (normals.length > 0) normalCorners.push(readIndex(normals, 'normal'));
      else if (text.number() !== 0) notes.shape('faces whose normals are missing are shaded flat');
    }
    if (smoothing && normalCorners.length === 0) notes.shape('smoothing groups with no normals are shaded flat');
    if (corners.length >= 3) triangulate(positions.data, corners.data, corners.length, addTriangle);
    else if (text.at === text.bytes.length) text.fail('the file is cut short');
    else notes.shape('lines and points are left out');
  };

  for (; text.nextWord(); text.skipLine()) {
    const keyword = text.word();
    if (keyword === 'v') {
      readVector(positions);
      if (text.more() && text.word() && text.more()) notes.material('vertex colours are left out');
    } else if (keyword === 'f') readFace();
    else if (keyword === 'vn') readVector(normals);
    else if (keyword === 's') smoothing = !/^(off|0)\b/.test(text.rest());
    else if (keyword === 'mtllib') libraries.add(text.rest());
    else if (keyword === 'usemtl') {
      const name = text.rest();
      group = groups.get(name) ?? new Group();
      groups.set(name, group);
    } else if (keyword === 'l' || keyword === 'p') notes.shape('lines and points are left out');
    else if (keyword === 'curv' || keyword === 'surf') notes.shape('free-form curves and surfaces are left out');
  }
  return { positions: positions.view(), normals: normals.view(), groups, libraries };
}
