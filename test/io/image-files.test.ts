import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { InputError, loadImage, saveImage } from 'freeflight';
import { expect, test } from 'vitest';
import { encodeArchive, readArchive } from '../../src/io/archive.js';
import { writeWhole } from '../../src/io/write.js';
import { folder, python } from './support.js';

const [width, height] = [7, 37];
const mean = Float32Array.from({ length: width * height * 3 }, (_, i) => i / 64);
const image = { width, height, mean, stderr: mean.map((value) => value / 8) };
const exact = { ...image, stderr: new Float32Array(mean.length) };
/** `image.mean`, made in Python. */
const ramp = `import OpenEXR as exr\nramp = np.arange(${mean.length}, dtype='f4').reshape(${height}, ${width}, 3) / 64\n`;

test('NumPy reads our NPY files', async () => {
  const path = folder();
  await saveImage(image, path('a.NPY'));
  await saveImage(image, path('b.npy'), { stderr: true });
  const code = `a, b = np.load('a.NPY'), np.load('b.npy')
reply([str(a.dtype), np.array_equal(a, ramp), np.array_equal(b, [ramp, ramp / 8])])`;
  expect(python(path(), ramp + code)).toEqual(['float32', true, true]);
  expect(await loadImage(path('a.NPY'))).toEqual(exact);
  expect(await loadImage(path('b.npy'))).toEqual(image);
});

test('OpenEXR reads our EXR files, with their errors and layers', async () => {
  const path = folder();
  const long = 'a layer with a name of over 31 letters';
  await saveImage({ ...image, layers: { [long]: { ...exact, mean: mean.map((x) => 2 * x) } } }, path('é a.exr'));
  const code = `channels = exr.File('é a.exr', separate_channels=True).channels()
rgb = lambda prefix: np.dstack([channels[prefix + c].pixels for c in 'RGB'])
reply([np.array_equal(rgb(prefix), ramp * k) for prefix, k in [('', 1), ('stderr.', 1 / 8), ('${long}.', 2)]])`;
  expect(python(path(), ramp + code)).toEqual([true, true, true]);
  expect(await loadImage(path('é a.exr'))).toEqual(image);
});

test('Pillow reads our PNG files: exposure, x / (1 + x), then sRGB', async () => {
  const path = folder();
  await saveImage(image, path('a.png'), { exposure: 0.25 });
  const code = `from PIL import Image
x = ramp / 4 / (1 + ramp / 4)
srgb = np.where(x <= 0.0031308, 12.92 * x, 1.055 * x ** (1 / 2.4) - 0.055)
reply(abs(np.array(Image.open('a.png')) - 255 * srgb).max())`;
  expect(python(path(), ramp + code)).toBeLessThan(0.6);
});

test('loads the references that NumPy and OpenEXR write', async () => {
  const path = folder();
  python(
    path(),
    `${ramp}rgba = np.dstack([ramp, np.ones_like(ramp[..., 0])])
np.save('double.npy', ramp.astype('>f8')); np.save('fortran.npy', np.asfortranarray(ramp)); np.save('rgba.npy', rgba)
np.save('grey.npy', ramp[..., 0])
for name in ['NO', 'RLE', 'ZIPS', 'ZIP', 'PIZ', 'PXR24']:
    for kind in ['f2', 'f4']:
        exr.File({'compression': getattr(exr, name + '_COMPRESSION')}, {'RGBA': rgba.astype(kind)}).write(name + kind + '.exr')
tiles = exr.TileDescription(); tiles.xSize = tiles.ySize = 4
exr.File({'type': exr.tiledimage, 'tiles': tiles}, {'RGB': ramp}).write('tiled.exr')
exr.File({}, {'Y': ramp[..., 0].copy()}).write('grey.exr')`,
  );
  const grey = { ...exact, mean: mean.map((_, i) => mean[i - (i % 3)]) };
  expect(readdirSync(path())).toHaveLength(18);
  for (const name of readdirSync(path())) {
    expect.soft(await loadImage(path(name)).catch(String), name).toEqual(name.startsWith('grey') ? grey : exact);
  }
});

test.each(['a.exr', 'a.npy'])('refuses %s when it is cut short', async (name) => {
  const path = folder();
  await saveImage(image, path(name));
  const whole = readFileSync(path(name));
  for (const length of [0, 5, 30, 100, 400, whole.length >> 1, whole.length - 1]) {
    writeFileSync(path(name), whole.subarray(0, length));
    await expect(loadImage(path(name))).rejects.toThrow(new RegExp(`${name}": it is (cut short|not an)|its header`));
  }
});

test('refuses wrong shapes, sizes, types and extensions by name', async () => {
  const path = folder();
  python(
    path(),
    `np.save('flat.npy', np.zeros(9)); np.save('bytes.npy', np.zeros((2, 2), 'u1')); np.save('wide.npy', np.zeros((1, 20000)))`,
  );
  await expect(loadImage(path('flat.npy'))).rejects.toThrow('its shape is (9)');
  await expect(loadImage(path('bytes.npy'))).rejects.toThrow('save float32');
  await expect(loadImage(path('wide.npy'))).rejects.toThrow('16384 a side');
  await expect(loadImage(path('a.png'))).rejects.toThrow('linear radiance');
  await expect(saveImage(image, path('a.jpg'))).rejects.toThrow('.png, .exr, .npy, .ffr');
  await expect(saveImage(image, path('no/a.png'))).rejects.toThrow('does not exist');
});

test('an archive keeps any data to the bit, and notices any cut or changed byte', async () => {
  const path = folder()('a.ffr');
  const leaf = fc.oneof(
    fc.double(),
    fc.string(),
    fc.float32Array(),
    fc.uint32Array(),
    fc.float64Array(),
    fc.jsonValue(),
  );
  const data = fc.dictionary(fc.string(), fc.array(leaf), { noNullPrototype: true });
  const property = fc.asyncProperty(data, fc.nat(), fc.integer({ min: 1, max: 255 }), async (value, place, flip) => {
    const bytes = Buffer.concat(encodeArchive(value));
    writeFileSync(path, bytes);
    expect(await readArchive(path)).toEqual(value);
    const at = place % bytes.length;
    writeFileSync(path, bytes.subarray(0, at));
    await expect(readArchive(path)).rejects.toThrow(InputError);
    bytes[at] ^= flip;
    writeFileSync(path, bytes);
    await expect(readArchive(path)).rejects.toThrow(InputError);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a full disk is named, and leaves the earlier file and no other', async () => {
  const path = folder({ 'a.exr': 'earlier' });
  function* fillsTheDisk() {
    yield Buffer.from('a start');
    writeFileSync('/dev/full', 'more');
  }
  await expect(writeWhole(path('a.exr'), fillsTheDisk())).rejects.toThrow(/a\.exr": the disk is full/);
  expect(readdirSync(path())).toEqual(['a.exr']);
  expect(readFileSync(path('a.exr'), 'utf8')).toBe('earlier');
});
