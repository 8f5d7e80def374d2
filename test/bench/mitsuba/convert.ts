import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { add, cross, normalize, times, subtract } from '../../../src/scene/vector.js';
import type { Color, Material, MeshData, Scene, Substance, Vec3 } from '../../../src/scene/types.js';

export type Plugin = { type: string } & Record<string, unknown>;

const triple = (color: Color): Vec3 => (typeof color === 'number' ? [color, color, color] : color);
const rgb = (color: Color): Plugin => ({ type: 'rgb', value: [...triple(color)] });
const brightness = (color: Color = 0): number => triple(color).reduce((sum, value) => sum + value);
const matrix = (...columns: Vec3[]): number[][] => [
  ...[0, 1, 2].map((row) => columns.map((c) => c[row]!)),
  [0, 0, 0, 1],
];
const air = { type: 'ref', id: 'air' };

/**
 * A scene's shapes, lights and medium as Mitsuba's plugins, with its meshes written into `folder`. It is built as a
 * careful user would: one mesh for each material, exact spheres, and lamps chosen by their power.
 */
export function convert(scene: Scene, folder: string): Record<string, Plugin> {
  if (scene.sun) throw new Error('Mitsuba has no sun with a disc.');
  const plugins: Record<string, Plugin> = {};
  const { medium } = scene;
  if (medium) plugins.air = { ...substance(medium), id: 'air' };
  if (medium?.bounds) {
    // A hair larger, so that geometry on the box's faces is inside it.
    const [x, y, z] = times(subtract(medium.bounds.max, medium.bounds.min), 0.5).map((half) => half + 1e-3);
    const middle = times(add(medium.bounds.min, medium.bounds.max), 0.5);
    const to_world = matrix([x!, 0, 0], [0, y!, 0], [0, 0, z!], middle);
    plugins.box = { type: 'cube', to_world, bsdf: { type: 'null' }, interior: air };
  }
  if (brightness(scene.sky) > 0) plugins.sky = { type: 'constant', radiance: rgb(scene.sky!) };

  const place = (shape: Plugin, material: Material, area: number): void => {
    const power = brightness(material.emission) * area;
    if (power > 0) shape.emitter = { type: 'area', radiance: rgb(material.emission!), sampling_weight: power };
    if (material.type === 'glass' && material.interior) shape.interior = substance(material.interior);
    if (material.type === 'glass' && medium) shape.exterior = air;
    plugins[`shape${Object.keys(plugins).length}`] = { ...shape, bsdf: bsdf(material) };
  };
  const quads = new Map<string, Vec3[]>();
  const placeMesh = (mesh: MeshData, material: Material): void => {
    const filename = join(folder, `${Object.keys(plugins).length}.ply`);
    writePly(filename, mesh);
    const area = brightness(material.emission) > 0 ? meshArea(mesh) : 0;
    place({ type: 'ply', filename, face_normals: !mesh.normals }, material, area);
  };
  for (const shape of scene.shapes) {
    const material = typeof shape.material === 'string' ? scene.materials![shape.material]! : shape.material!;
    const bothSides = brightness(material.emission) > 0 && !material.oneSided;
    if (shape.type === 'sphere') {
      place({ type: 'sphere', center: shape.center, radius: shape.radius }, material, 4 * Math.PI * shape.radius ** 2);
    } else if (shape.type === 'quad') {
      const [a, b, c, d] = shape.corners as [Vec3, Vec3, Vec3, Vec3];
      // Mitsuba's lamps shine from one side, so a two-sided one is two, back to back.
      const gap = times(normalize(cross(subtract(b, a), subtract(c, a))), -1e-4);
      const back = bothSides ? [a, d, c, b].map((corner) => add(corner, gap)) : [];
      const key = JSON.stringify(material);
      quads.set(key, [...(quads.get(key) ?? []), a, b, c, d, ...back]);
    } else if ('positions' in shape)
      placeMesh(shape, material); // A glowing mesh is taken to be closed.
    else throw new Error(`The shape "${shape.type}" has no counterpart in Mitsuba.`);
  }
  for (const [material, corners] of quads) {
    const indices = corners.flatMap((_, i) => (i % 4 === 0 ? [i, i + 1, i + 2, i, i + 2, i + 3] : []));
    placeMesh({ positions: corners.flat(), indices }, JSON.parse(material));
  }
  return plugins;
}

export function sensor({ camera, medium }: Scene, width: number, height: number, sampler: string): Plugin {
  const forward = normalize(subtract(camera.target, camera.position));
  const left = normalize(cross(camera.up ?? [0, 1, 0], forward));
  const { min, max } = medium?.bounds ?? {};
  const inMedium = medium && (!min || !max || camera.position.every((x, axis) => x > min[axis]! && x < max[axis]!));
  return {
    type: 'perspective',
    fov: camera.fovDegrees,
    fov_axis: 'y',
    near_clip: 1e-4,
    to_world: matrix(left, cross(forward, left), forward, camera.position),
    film: { type: 'hdrfilm', width, height, rfilter: { type: 'box' } },
    sampler: { type: sampler },
    ...(inMedium && { medium: air }),
  };
}

function substance({ sigmaT, meanFreePath, albedo, g = 0 }: Substance): Plugin {
  return {
    type: 'homogeneous',
    sigma_t: sigmaT ?? 1 / meanFreePath!,
    albedo: rgb(albedo),
    has_spectral_extinction: false,
    phase: g === 0 ? { type: 'isotropic' } : { type: 'hg', g },
  };
}

function bsdf(material: Material): Plugin {
  const twoSided = (inner: Plugin): Plugin => ({ type: 'twosided', inner });
  if (material.type === 'lambert') return twoSided({ type: 'diffuse', reflectance: rgb(material.albedo) });
  if (material.type === 'mirror')
    return twoSided({ type: 'conductor', specular_reflectance: rgb(material.color ?? 1) });
  if (material.type === 'glass') return { type: 'dielectric', int_ior: material.ior, ext_ior: 1 };
  if (material.metallic !== 1) throw new Error('Only a metal has a counterpart in Mitsuba; use Lambertian materials.');
  return twoSided({ type: 'principled', base_color: rgb(material.color), metallic: 1, roughness: material.roughness });
}

function meshArea({ positions, indices }: MeshData): number {
  const corner = (i: number): Vec3 => [0, 1, 2].map((axis) => positions[3 * indices[i]! + axis]!);
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    area += Math.hypot(...cross(subtract(corner(i + 1), corner(i)), subtract(corner(i + 2), corner(i)))) / 2;
  }
  return area;
}

/** Writes a mesh as binary PLY. */
export function writePly(path: string, { positions, indices, normals }: MeshData): void {
  const names = normals ? ['x', 'y', 'z', 'nx', 'ny', 'nz'] : ['x', 'y', 'z'];
  const vertices = new Float32Array((positions.length / 3) * names.length).map((_, i) => {
    const column = i % names.length;
    return (column < 3 ? positions : normals!)[3 * Math.floor(i / names.length) + (column % 3)]!;
  });
  const faces = Buffer.alloc((13 * indices.length) / 3, 3);
  for (let i = 0; i < indices.length; i++) faces.writeInt32LE(indices[i]!, 4 * i + Math.floor(i / 3) + 1);
  const header =
    `ply\nformat binary_little_endian 1.0\nelement vertex ${positions.length / 3}\n` +
    names.map((name) => `property float ${name}\n`).join('') +
    `element face ${indices.length / 3}\nproperty list uchar int vertex_indices\nend_header\n`;
  writeFileSync(path, Buffer.concat([Buffer.from(header), Buffer.from(vertices.buffer), faces]));
}
