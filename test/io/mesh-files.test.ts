import { readFileSync, truncateSync } from 'node:fs';
import fc from 'fast-check';
import { InputError, limits } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { readMeshFiles } from '../../src/scene/import/mesh-files.js';
import { Scanner } from '../../src/scene/import/scanner.js';
import { area, areaVectors, fixture, folder, triangles } from './support.js';

const camera = { position: [0, 0, 5], target: [0, 0, 0], fovDegrees: 40 };

/** Reads the first of `files` as a scene's only shape. */
async function read(files, extra = {}) {
  const shape = { type: 'mesh', file: Object.keys(files)[0], ...extra };
  const { scene, warnings } = await readMeshFiles({ camera, shapes: [shape] }, folder(files)());
  return { shapes: scene.shapes, warnings };
}

const points = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';
const obj = `mtllib a.mtl\n${points}usemtl red\nf 1 2 3\nf 1 3 4\n`;
const mtl = 'newmtl red\nKd 0.8 0.1 0.1\n';
const square = {
  type: 'mesh',
  positions: Float64Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  material: { type: 'lambert', albedo: [0.8, 0.1, 0.1] },
};

describe('OBJ', () => {
  const both = (change) => ({ 'a.obj': change(obj), 'a.mtl': change(mtl) });
  const faces = (text) => ({ 'a.obj': obj.replace(/f 1[^]*/, text), 'a.mtl': mtl });
  test.each(
    Object.entries({
      'a clean file': both((text) => text),
      'a byte-order mark': both((text) => `\uFEFF${text}`),
      CRLF: both((text) => text.replaceAll('\n', '\r\n')),
      CR: both((text) => text.replaceAll('\n', '\r')),
      'tabs, indents and no last line end': both((text) =>
        text.replaceAll(' ', '\t ').replaceAll('\n', ' \n  ').trim(),
      ),
      'upper-case names': { 'A.OBJ': obj, 'A.MTL': mtl },
      'spaces and accents': {
        'mes modèles/é a.obj': obj.replace('a.mtl', 'é a.mtl'),
        'mes modèles/e\u0301 a.mtl': mtl,
      },
      'a Windows path, among two libraries': {
        'a.obj': obj.replace('a.mtl', 'b.mtl m\\a.mtl'),
        'm/a.mtl': mtl,
        'b.mtl': '',
      },
      'a quad': faces('f 1 2 3 4 # a comment'),
      'negative indices': faces('f -4 -3 -2 -1'),
      'texture coordinates': faces('vt 0 0\nf 1/1 2/1 3/1 4/1'),
      'a continued line': faces('f 1 2 \\\r\n3 4'),
      'degenerate triangles and unused vertices': faces('v 2 0 0\nf 1 1 2\nf 1 2 5\nf 1 2 3 3 4'),
      'exponents and a weight': both((text) => text.replace('v 1 1 0', 'v +1. 10E-1 .0 1')),
    }),
  )('reads %s', async (_, files) => {
    expect(await read(files)).toEqual({ shapes: [square], warnings: [] });
  });

  test('reads numbers to the same bits as Number()', () => {
    const spellings = fc
      .tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(18))
      .chain(([x, digits]) => fc.constantFrom(x.toFixed(digits), x.toExponential(digits), String(x)));
    const property = fc.property(spellings, (text) => Object.is(new Scanner(Buffer.from(text)).number(), Number(text)));
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  test('covers a concave polygon exactly, and keeps its winding', async () => {
    const radii = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 4, maxLength: 14 });
    const property = fc.asyncProperty(radii, fc.nat(2), fc.constantFrom(1, -1), async (star, axis, turn) => {
      const step = (2 * Math.PI) / star.length;
      const vertices = star.map((r, i) => {
        const point = [0, r * Math.cos(i * step), turn * r * Math.sin(i * step)];
        return `v ${[0, 1, 2].map((k) => point[(k + 3 - axis) % 3]).join(' ')}\n`;
      });
      const { shapes } = await read({ 'a.obj': `${vertices.join('')}f ${star.map((_, i) => i + 1).join(' ')}\n` });
      const exact = star.reduce((sum, r, i) => sum + (r * star.at(i - 1) * Math.sin(step)) / 2, 0);
      expect(area(shapes)).toBeCloseTo(exact, 9);
      for (const normal of areaVectors(shapes[0])) expect(normal[axis] * turn).toBeGreaterThan(-1e-12);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('splits a vertex that has two normals, scales normals, and mends an empty one', async () => {
    const { shapes } = await read({ 'a.obj': `${points}vn 0 3 4\nvn 0 0 0\nf 1//1 2//1 3//1\nf 1//2 3//1 4//1\n` });
    expect([...shapes[0].indices]).toEqual([0, 1, 2, 3, 2, 4]);
    const tilted = [0, 0.6, 0.8];
    expect(shapes[0].normals).toEqual(Float32Array.of(...tilted, ...tilted, ...tilted, 0, 0, 1, ...tilted));
  });

  test.each([
    ['Kd 0.5\nKe 3 2 1', { type: 'lambert', albedo: [0.5, 0.5, 0.5], emission: [3, 2, 1] }],
    ['Kd 1 0 0\nPm 1\nPr 0.25', { type: 'pbr', color: [1, 0, 0], metallic: 1, roughness: 0.25 }],
    ['Kd 1 0 0\nKs 1 1 1\nNs 30', { type: 'pbr', color: [1, 0, 0], metallic: 0, roughness: 0.5 }],
    ['Kd 0 0 0\nKs 0.9 0.9 0.9\nillum 5', { type: 'mirror', color: [0.9, 0.9, 0.9] }],
    ['Ni 1.33\nillum 7', { type: 'glass', ior: 1.33 }],
    ['Kd 1 0 0\nNi 1.5\nillum 4\nTf 1 1 1', { type: 'lambert', albedo: [1, 0, 0] }],
    ['Kd 1 1 1\nKa 20 20 20', { type: 'lambert', albedo: [1, 1, 1], emission: [20, 20, 20] }],
  ])('converts the material %j', async (lines, material) => {
    expect((await read({ 'a.obj': obj, 'a.mtl': `newmtl red\n${lines}` })).shapes[0].material).toEqual(material);
  });

  test('names what it cannot honour once, and nothing of materials that the scene replaces', async () => {
    const files = {
      'a.obj': `${obj}usemtl blue\nf 1 2 4\nl 1 2\nl 2 3\n`,
      'a.mtl': `${mtl}map_Kd a.png\nbump b.png\nnewmtl blue\nmap_Kd c.png\nKd 2 0 0\n`,
    };
    const lines = 'a.obj: lines and points are left out.';
    expect((await read(files)).warnings).toEqual([
      lines,
      'a.obj: textures are left out.',
      'a.obj: reflectances above 1 are taken as 1.',
    ]);
    const replaced = await read(files, { material: 'mine' });
    expect(replaced.warnings).toEqual([lines]);
    expect(replaced.shapes.map((shape) => shape.material)).toEqual(['mine', 'mine']);
    expect((await read({ 'a.obj': obj })).warnings).toEqual(['a.obj: "a.mtl" is missing, so its materials are grey.']);
    expect((await read({ 'a.obj': `${points}s 1\nf 1//1 2//1 3//1\nf 1 3 4\n` })).warnings).toEqual([
      'a.obj: faces whose normals are missing are shaded flat.',
      'a.obj: smoothing groups with no normals are shaded flat.',
    ]);
    const flatLamp = { 'a.obj': `${obj}usemtl lamp\nf 1 1 2\n`, 'a.mtl': `${mtl}newmtl lamp\nKe 1` };
    expect((await read(flatLamp)).warnings).toEqual(['a.obj: the lamp "lamp" has no area, so it gives no light.']);
  });

  test.each([
    [`${points}f 1 2 9\n`, /a\.obj": line 5: a face uses vertex 9/],
    [`${points}f 0 1 2\n`, /line 5: a face uses vertex 0/],
    [`${points}vn 0 0 1\nf 1//1 2//2 3//1\n`, /line 6: a face uses normal 2/],
    [`${points}f 1 2 3\nf 1 3`, /line 6: the file is cut short/],
    ['v 0 0 0\r\nv 1 0', /line 2: the file is cut short/],
    ['v 0,5 0 0\n', /line 1: "0,5" is not a number/],
    ['v nan 0 0\n', /line 1: a vertex is NaN/],
    [points, /no faces/],
    ['', /no faces/],
  ])('refuses %j', async (text, message) => {
    await expect(read({ 'a.obj': text })).rejects.toThrow(message);
  });
});

describe('PLY', () => {
  const header = (format, faces = 1) =>
    `ply\nformat ${format} 1.0\ncomment made by hand\nelement vertex 4\nproperty double x\nproperty short extra\n` +
    `property float y\nproperty int8 z\nelement face ${faces}\nproperty list uchar uint vertex_indices\nend_header\n`;
  const ascii = `${header('ascii')}0 7 0 0\n1 7 0 0\n1 7 1 0\n0 7 1 0\n4 0 1 2 3\n`;
  const binary = (order) => {
    const body = Buffer.alloc(4 * 15 + 17);
    for (let i = 0; i < 4; i++) {
      body[`writeDouble${order}`](square.positions[3 * i], 15 * i);
      body[`writeFloat${order}`](square.positions[3 * i + 1], 15 * i + 10);
      body[`writeUInt32${order}`](i, 61 + 4 * i);
    }
    body[60] = 4;
    return Buffer.concat([Buffer.from(header(`binary_${order === 'LE' ? 'little' : 'big'}_endian`)), body]);
  };

  test.each([
    ['text', ascii],
    ['text with a byte-order mark and CRLF', `\uFEFF${ascii.replaceAll('\n', '\r\n')}`],
    ['little-endian', binary('LE')],
    ['big-endian', binary('BE')],
  ])('reads %s', async (_, data) => {
    const { shapes } = await read({ 'a.PLY': data }, { material: square.material });
    expect(shapes).toEqual([square]);
  });

  test('refuses a file cut anywhere', async () => {
    for (const whole of [binary('LE'), Buffer.from(ascii.trim())]) {
      for (let length = 3; length < whole.length; length++) {
        await expect(read({ 'a.ply': whole.subarray(0, length) })).rejects.toThrow(/cut short/);
      }
    }
  });

  test('refuses a wrong index, and too many faces before it reads them', async () => {
    await expect(read({ 'a.ply': ascii.replace('2 3', '2 4') })).rejects.toThrow(/vertex 4, but there are only 4/);
    const many = ascii.replace('face 1', `face ${limits.triangles + 1}`);
    await expect(read({ 'a.ply': many })).rejects.toThrow(`more than ${limits.triangles} triangles`);
  });
});

describe('glTF', () => {
  const slope = Math.SQRT1_2;
  const data = Buffer.from(
    Float32Array.of(...[1, 0, 0, 0, 1, 0, 1, 0, -1, 0, 1, -1], ...Array(4).fill([-slope, -slope, 0]).flat()).buffer,
  );
  /** A strip of two triangles on the plane x + y = 1. */
  const gltf = (extra = {}, primitive = {}) =>
    JSON.stringify({
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ mode: 5, attributes: { POSITION: 0, NORMAL: 1 }, ...primitive }] }],
      accessors: [0, 48].map((byteOffset) => ({
        bufferView: 0,
        byteOffset,
        componentType: 5126,
        count: 4,
        type: 'VEC3',
      })),
      bufferViews: [{ buffer: 0, byteLength: 96 }],
      buffers: [{ uri: 'donn%C3%A9es%201.bin', byteLength: 96 }],
      ...extra,
    });
  const readGltf = (text, bin = data) => read({ 'a.gltf': text, 'données 1.bin': bin });

  test('keeps normals square to the surface, and on its front, under any nested transform', async () => {
    const side = fc.constantFrom(-3, -1, 0.5, 2);
    const node = fc.record({
      scale: fc.tuple(side, side, side),
      translation: fc.tuple(side, side, side),
      rotation: fc.tuple(side, side, side, side).map((q) => q.map((x) => x / Math.hypot(...q))),
    });
    const property = fc.asyncProperty(node, node, async (outer, inner) => {
      const { shapes } = await readGltf(
        `\uFEFF${gltf({
          nodes: [
            { ...outer, children: [1] },
            { ...inner, mesh: 0 },
          ],
        })}`,
      );
      expect(shapes[0].indices).toHaveLength(6);
      for (const normal of areaVectors(shapes[0])) {
        normal.forEach((x, axis) => expect(shapes[0].normals[axis]).toBeCloseTo(x / Math.hypot(...normal), 5));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('places the instances of EXT_mesh_gpu_instancing', async () => {
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
    const nodes = [{ mesh: 0, extensions, scale: [10, 10, 10] }];
    const { shapes } = await readGltf(gltf({ nodes, extensionsUsed: Object.keys(extensions) }));
    const firstCorners = triangles(shapes[0])
      .filter((_, i) => i % 2 === 0)
      .map(([corner]) => corner);
    expect(firstCorners).toEqual([
      [20, 0, 0],
      [10, 10, 0],
      [20, 0, -10],
      [10, 10, -10],
    ]);
  });

  test('names textures once, though their files are missing, and does not make a textured surface glow', async () => {
    const materials = [{ emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 }, normalTexture: { index: 1 } }];
    const textures = {
      materials,
      textures: [{ source: 0 }, { source: 1 }],
      images: [{ uri: 'a.png' }, { uri: 'b.tga' }],
    };
    const { shapes, warnings } = await readGltf(gltf(textures, { material: 0 }));
    expect(warnings).toEqual([
      'a.gltf: textures are left out.',
      'a.gltf: emission that depends on a texture is left out.',
    ]);
    expect(shapes[0].material.emission).toBeUndefined();
  });

  test('refuses short buffers, compression and addresses', async () => {
    await expect(readGltf(gltf(), data.subarray(4))).rejects.toThrow(/cut short/);
    await expect(readGltf(gltf().replace('"count":4', '"count":40'))).rejects.toThrow(/runs past the end/);
    await expect(read({ 'a.gltf': gltf() })).rejects.toThrow(/données 1.bin": there is no such file/);
    const draco = ['KHR_draco_mesh_compression'];
    await expect(readGltf(gltf({ extensionsUsed: draco, extensionsRequired: draco }))).rejects.toThrow(
      /without compression/,
    );
    await expect(readGltf(gltf().replace('donn', 'file:///donn'))).rejects.toThrow(/refers to the address/);
  });
});

describe('files from Blender', () => {
  const load = async (file) =>
    (await readMeshFiles({ camera, shapes: [{ type: 'mesh', file }] }, fixture('blender'))).scene.shapes;
  /** Six times the volume that the triangles sweep from the origin: it changes if one moves or flips. */
  const sweep = (shapes) =>
    shapes.reduce((total, shape) => {
      const corners = triangles(shape);
      return areaVectors(shape).reduce(
        (sum, n, t) => sum + n.reduce((dot, x, k) => dot + x * corners[t][0][k], 0),
        total,
      );
    }, 0);

  test('give the same surfaces in every format', async () => {
    const glb = await load('room.glb');
    for (const other of await Promise.all(['room.obj', 'lit.gltf', 'room.ply'].map(load))) {
      expect(other.reduce((sum, shape) => sum + shape.indices.length / 3, 0)).toBe(2 + 24 + 80 + 24 + 2);
      expect(area(other)).toBeCloseTo(area(glb), 3);
    }
    expect(sweep(await load('room.obj'))).toBeCloseTo(sweep(glb), 3);
  });

  test.each(['room.obj', 'room.glb'])('keep their materials in %s', async (file) => {
    const materials = (await load(file)).map((shape) => shape.material);
    const near = (...values) => values.map((value) => expect.closeTo(value, 5));
    const [roughness] = near(0.3);
    expect(materials).toContainEqual({ type: 'pbr', color: near(1, 0.7, 0.3), metallic: 1, roughness });
    expect(materials.filter((material) => material.emission)).toMatchObject([{ emission: [20, 10, 5] }]);
  });

  test.each(['room.glb', 'room.ply', 'room.obj'])('give meshes or an InputError when %s is damaged', async (file) => {
    const whole = readFileSync(fixture(`blender/${file}`));
    const place = fc.nat(whole.length - 1);
    const property = fc.asyncProperty(place, fc.option(fc.nat(255), { freq: 3 }), async (at, byte) => {
      const damaged = byte === null ? whole.subarray(0, at) : Buffer.from(whole).fill(byte, at, at + 1);
      const result = await read({ [file]: damaged }).catch((error) => void expect(error).toBeInstanceOf(InputError));
      for (const shape of result?.shapes ?? []) expect(area([shape])).toBeLessThan(Infinity);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test('refuses a missing file, an unknown format and a file past the size limit', async () => {
  const path = folder({ 'huge.obj': '', 'a.fbx': '' });
  truncateSync(path('huge.obj'), limits.fileBytes + 1);
  const load = (file) => readMeshFiles({ camera, shapes: [{ type: 'mesh', file }] }, path());
  await expect(load('none.obj')).rejects.toThrow(/no such file/);
  await expect(load('a.fbx')).rejects.toThrow(/\.obj, \.ply, \.gltf, \.glb/);
  await expect(load('huge.obj')).rejects.toThrow(`the limit is ${limits.fileBytes}`);
});
