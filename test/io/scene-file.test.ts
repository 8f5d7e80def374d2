import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { Ajv } from 'ajv';
import { checkScene, loadScene, render, saveScene, sceneJsonSchema, scenes } from 'freeflight';
import { expect, test } from 'vitest';
import { fixture, folder } from './support.js';

const quiet = { onWarning() {} };
const triangle = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
const scene = { camera: { position: [0, 0, 5], target: [0, 0, 0], fovDegrees: 40 }, shapes: [], sky: 1 };
const withFile = (file) => ({ ...scene, shapes: [{ type: 'mesh', file }] });

test('finds meshes from the scene file, which may have a byte-order mark, CRLF and an upper-case name', async () => {
  const text = `\uFEFF${JSON.stringify(withFile('../modèles/a b.OBJ'), null, 2).replaceAll('\n', '\r\n')}`;
  const path = folder({ 'mes scènes/A.JSON': text, 'modèles/a b.OBJ': triangle });
  const { shapes } = await loadScene(path('mes scènes/A.JSON'));
  expect(shapes).toMatchObject([{ positions: Float64Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0) }]);
});

test.each([
  ['{\n"sky": 1,\n}', /a\.json": it is not valid JSON .*line 3/],
  [JSON.stringify(scene).slice(0, 40), /not valid JSON/],
  ['', /not valid JSON/],
  [Buffer.from('\uFEFF{}', 'utf16le'), /save it as UTF-8/],
  [JSON.stringify({ ...scene, meduim: {} }), /a\.json": scene: unknown key "meduim". Did you mean "medium"/],
  [JSON.stringify({ ...scene, version: 2 }), /scene\.version/],
  [JSON.stringify(withFile('none.obj')), /none\.obj": there is no such file/],
])('refuses the scene file %j', async (text, message) => {
  await expect(loadScene(folder({ 'a.json': text })('a.json'))).rejects.toThrow(message);
});

test('a saved scene loads as it was, and still finds its mesh files', async () => {
  const path = folder({ 'a.obj': triangle, 'deeper/keep': '' });
  await saveScene(scenes.lampInFog(), path('a.json'));
  expect(JSON.stringify(await loadScene(path('a.json')))).toBe(
    JSON.stringify(checkScene({ version: 1, ...scenes.lampInFog() })),
  );
  await saveScene(withFile(relative('.', path('a.obj'))), path('deeper/b.json'));
  expect(readFileSync(path('deeper/b.json'), 'utf8')).toContain('"file": "../a.obj"');
});

test('a scene file of version 1 opens whole', async () => {
  const path = fixture('scene-v1.json');
  const plain = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
  expect(JSON.parse(JSON.stringify(await loadScene(path), plain))).toEqual(JSON.parse(readFileSync(path, 'utf8')));
});

test('the published JSON Schema is current, and tells right scenes from wrong', async () => {
  // `vitest run scene-file --update` rewrites the file.
  await expect(`${JSON.stringify(sceneJsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../../data/scene.schema.json');
  const valid = new Ajv().compile(sceneJsonSchema());
  for (const file of [fixture('scene-v1.json'), 'data/references/lamp-in-fog.scene.json']) {
    expect(valid(JSON.parse(readFileSync(file, 'utf8'))), file).toBe(true);
  }
  expect(valid(withFile('a.obj'))).toBe(true);
  for (const wrong of [{ skye: 1 }, { sky: -1 }, { sky: [1, 1] }, { medium: { sigmaT: 1, albedo: 1, g: 1 } }]) {
    expect(valid({ ...scene, ...wrong }), JSON.stringify(wrong)).toBe(false);
  }
});

test("takes a glTF file's camera and lights", async () => {
  const warnings = [];
  const { camera, shapes, sky } = await loadScene(fixture('blender/lit.gltf'), {
    onWarning: (text) => warnings.push(text),
  });
  const near = (...values) => values.map((value) => expect.closeTo(value, 2));
  expect(camera.position).toEqual(near(7.359, 4.958, 6.926));
  const forward = camera.target.map((x, axis) => x - camera.position[axis]);
  expect(forward.map((x) => x / Math.hypot(...forward))).toEqual(near(-0.6516, -0.4453, -0.6142));
  expect(camera.fovDegrees).toBeCloseTo(22.895, 2);
  const lamp = shapes.find((shape) => shape.type === 'sphere');
  expect(lamp.material.emission[0] * Math.PI * lamp.radius ** 2).toBeCloseTo(54351.4, 0);
  expect(sky).toBeUndefined();
  expect(warnings).toEqual(['lit.gltf: point lights are small glowing balls.']);
});

const picture = (loaded) => render(loaded, { width: 24, height: 24, spp: 16, estimator: 'path' });
const share = (image, test) => image.mean.filter(test).length / image.mean.length;

test.each([1e-3, 1e3])('frames and lights a bare model of size %f', async (size) => {
  const corners = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 0, 1],
    [0, 1, 0],
  ].map((point) => `v ${point.map((x) => (x + 50) * size).join(' ')}\n`);
  const loaded = await loadScene(
    folder({ 'a.obj': `${corners.join('')}f 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n` })('a.obj'),
  );
  const image = await picture(loaded);
  const isSky = (value) => Math.abs(value - loaded.sky) < 1e-4;
  expect(share(image, (value) => value > 1.5 * loaded.sky)).toBeGreaterThan(0.1);
  const onEdge = (i) => [Math.floor(i / 3) % 24, Math.floor(i / 72)].some((at) => at === 0 || at === 23);
  expect(image.mean.filter((value, i) => onEdge(i) && !isSky(value))).toHaveLength(0);
});

test('looks into a room through its open wall, and lights a closed one from outside', async () => {
  const box = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${i & 1} ${(i >> 1) & 1} ${i >> 2}\n`).join('');
  const lamp = 'usemtl lamp\nv .3 .9 .3\nv .7 .9 .3\nv .5 .9 .7\nf -1 -2 -3\n';
  const walls = `mtllib a.mtl\n${box}f 1 2 6 5\nf 3 4 8 7\nf 1 3 7 5\nf 2 4 8 6\nf 5 6 8 7\n`;
  const path = folder({
    'open.obj': walls + lamp,
    'closed.obj': `${walls}f 1 2 4 3\n${lamp}`,
    'a.mtl': 'newmtl lamp\nKe 20',
  });
  const open = await loadScene(path('open.obj'), quiet);
  expect(open.sky).toBeUndefined();
  expect(share(await picture(open), (value) => value > 0.05)).toBeGreaterThan(0.7);
  expect((await loadScene(path('closed.obj'), quiet)).sky).toBeGreaterThan(0);
});
