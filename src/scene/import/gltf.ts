import { type Accessor, MathUtils, type mat4, type Node, type Primitive } from '@gltf-transform/core';
import type { InstancedMesh, Light } from '@gltf-transform/extensions';
import { glows } from '../check.js';
import { InputError } from '../../support/input.js';
import { add, ballAround, cross, dot, normalize, times } from '../vector.js';
import type { Material, Shape } from '../types.js';
import { readDocument } from './gltf-document.js';
import { convertMaterial } from './gltf-material.js';
import { boundsOf, type Model, type Notes, type Part } from './model.js';
import { checkTriangleCount, makePart } from './part.js';

const [triangleList, triangleStrip, triangleFan] = [4, 5, 6];

/** Reads the default scene of a glTF or GLB file, with each instance placed in the world. */
export async function readGltf(bytes: Buffer, path: string, notes: Notes): Promise<Model> {
  const root = (await readDocument(bytes, path, notes)).getRoot();
  const nodes: Node[] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => nodes.push(node));
  if (root.listTextures().length > 0) notes.material('textures are left out');
  if (root.listAnimations().length + root.listSkins().length > 0) notes.shape('animations and skins are left out');

  /** For each primitive, the chain of matrices, innermost first, of each place where it stands. */
  const uses = new Map<Primitive, mat4[][]>();
  let triangles = 0;
  for (const node of nodes) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (primitive.getMode() < triangleList) notes.shape('lines and points are left out');
      if (primitive.getMode() < triangleList || !primitive.getAttribute('POSITION')) continue;
      const instancing = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
      const copies = instancing?.listAttributes()[0]?.getCount() ?? 1;
      checkTriangleCount((triangles += copies * countTriangles(primitive)));
      const places = uses.get(primitive) ?? [];
      const world = node.getWorldMatrix();
      for (let i = 0; i < copies; i++) places.push(instancing ? [instanceMatrix(instancing, i), world] : [world]);
      uses.set(primitive, places);
    }
  }
  const parts = [...uses].flatMap(([primitive, places]) => place(primitive, places, notes));
  return { parts, ...readStage(nodes, 2 * ballAround(boundsOf(parts)).radius, notes) };
}

function countTriangles(primitive: Primitive): number {
  const count = (primitive.getIndices() ?? primitive.getAttribute('POSITION')!).getCount();
  return primitive.getMode() === triangleList ? Math.floor(count / 3) : Math.max(count - 2, 0);
}

function instanceMatrix(instancing: InstancedMesh, index: number): mat4 {
  const get = <T extends number[]>(name: string, absent: T): T =>
    instancing.getAttribute(name)?.getElement(index, absent) ?? absent;
  const matrix = new Array(16) as mat4;
  return MathUtils.compose(
    get('TRANSLATION', [0, 0, 0]),
    get('ROTATION', [0, 0, 0, 1]),
    get('SCALE', [1, 1, 1]),
    matrix,
  );
}

/** The images of the x, y and z axes, and of the origin. */
function columns(matrix: mat4): [x: number[], y: number[], z: number[], origin: number[]] {
  return [matrix.slice(0, 3), matrix.slice(4, 7), matrix.slice(8, 11), matrix.slice(12, 15)];
}

function values(accessor: Accessor): Float64Array {
  const array = new Float64Array(accessor.getArray()!);
  const type = accessor.getComponentType();
  return accessor.getNormalized() ? array.map((value) => MathUtils.decodeNormalizedInt(value, type)) : array;
}

/** Maps each x, y, z in `data` to the sum of the columns that it weighs. */
function transform(data: Float64Array, [x, y, z, origin]: readonly (readonly number[])[]): void {
  for (let i = 0; i < data.length; i += 3) {
    const [a, b, c] = [data[i]!, data[i + 1]!, data[i + 2]!];
    for (let k = 0; k < 3; k++) data[i + k] = a * x![k]! + b * y![k]! + c * z![k]! + origin![k]!;
  }
}

/** One part that holds every copy of a primitive. */
function place(primitive: Primitive, places: mat4[][], notes: Notes): Part[] {
  if (primitive.getAttribute('COLOR_0')) notes.material('vertex colours are left out');
  if (primitive.listTargets().length > 0) notes.shape('morph targets are left out');
  const [mode, order, count] = [primitive.getMode(), primitive.getIndices()?.getArray(), countTriangles(primitive)];
  const corners = new Uint32Array(3 * count);
  for (let i = 0; i < corners.length; i++) {
    const [triangle, corner] = [Math.floor(i / 3), i % 3];
    let at = i;
    if (mode === triangleStrip) at = triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner);
    if (mode === triangleFan) at = corner === 0 ? 0 : triangle + corner;
    corners[i] = order ? order[at]! : at;
  }
  const material = convertMaterial(primitive.getMaterial(), notes);
  const normal = primitive.getAttribute('NORMAL');
  const soup = { positions: values(primitive.getAttribute('POSITION')!), corners };
  const parts = makePart(normal ? { ...soup, normals: values(normal) } : soup, material).flatMap((local) =>
    copy(local, places),
  );
  if (parts.length === 0 && glows(material)) {
    notes.material(`the lamp "${primitive.getMaterial()!.getName()}" has no area, so it gives no light`);
  }
  return parts;
}

function copy(local: Part, places: mat4[][]): Part[] {
  const [size, cornerCount] = [local.positions.length, local.indices.length];
  const positions = new Float64Array(places.length * size);
  const normals = local.normals && new Float64Array(places.length * size);
  const corners = new Uint32Array(places.length * cornerCount);
  places.forEach((chain, index) => {
    positions.set(local.positions, index * size);
    normals?.set(local.normals!, index * size);
    let mirrored = false;
    for (const matrix of chain) {
      const [x, y, z] = columns(matrix);
      const sign = dot(x, cross(y, z)) < 0 ? -1 : 1;
      if (sign < 0) mirrored = !mirrored;
      transform(positions.subarray(index * size, (index + 1) * size), columns(matrix));
      // The cofactors, which are the inverse transpose up to the determinant.
      const cofactors = [cross(y, z), cross(z, x), cross(x, y), [0, 0, 0]].map((column) => times(column, sign));
      if (normals) transform(normals.subarray(index * size, (index + 1) * size), cofactors);
    }
    // A mirror image would face inwards, so its corners run the other way.
    for (let i = 0; i < cornerCount; i++) {
      const from = mirrored && i % 3 > 0 ? i + 3 - 2 * (i % 3) : i;
      corners[index * cornerCount + i] = local.indices[from]! + (index * size) / 3;
    }
  });
  return makePart({ positions, corners, normals }, local.material);
}

/** The first perspective camera, and the lights. Both look along their node's −z axis. */
function readStage(nodes: Node[], size: number, notes: Notes): Omit<Model, 'parts'> {
  const stage: Omit<Model, 'parts'> & { lamps: Shape[] } = { lamps: [] };
  for (const node of nodes) {
    const [camera, light] = [node.getCamera(), node.getExtension<Light>('KHR_lights_punctual')];
    if (!camera && !light) continue;
    const [, up, back, position] = columns(node.getWorldMatrix());
    if (dot(back, back) === 0) throw new InputError(`the camera or light "${node.getName()}" is scaled to nothing`);
    const forward = times(normalize(back), -1);

    if (camera?.getType() === 'orthographic') notes.stage('orthographic cameras are left out');
    else if (camera && stage.camera) notes.stage('only the first camera is used');
    else if (camera) {
      const fovDegrees = (camera.getYFov() * 180) / Math.PI;
      stage.camera = { position, target: add(position, times(forward, size)), up: normalize(up), fovDegrees };
    }

    if (!light || light.getIntensity() === 0) continue;
    const color = times(light.getColor(), light.getIntensity());
    if (light.getType() === 'directional') {
      if (stage.sun) notes.stage('only the first directional light is used');
      stage.sun ??= { direction: normalize(back), diameterDegrees: 0.53, irradiance: color };
      continue;
    }
    // Seen from afar, a ball, or a disc face on, has the intensity π r² times its radiance.
    const radius = size / 200;
    const emission = times(color, 1 / (Math.PI * radius ** 2));
    const material: Material = { type: 'lambert', albedo: 0, emission, oneSided: true };
    const spot = light.getType() === 'spot';
    notes.stage(spot ? 'spot lights are small glowing discs, with no cone' : 'point lights are small glowing balls');
    stage.lamps.push({
      center: position,
      radius,
      material,
      ...(spot ? { type: 'disc', normal: forward } : { type: 'sphere' }),
    });
  }
  return stage;
}
