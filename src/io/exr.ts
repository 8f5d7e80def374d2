import { InputError } from '../support/input.js';
import type { Pixels } from '../image/types.js';
import { checkImageSize } from './image-size.js';

const magic = 20000630;

const ints = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);
const floats = (...values: number[]): Buffer => Buffer.from(Float32Array.from(values).buffer);
const text = (value: string): Buffer => Buffer.from(`${value}\0`);

/**
 * An OpenEXR file of uncompressed float32 scan lines, a line at a time. Each entry of `layers` is a prefix, such as
 * `''` or `'stderr.'`, and the RGB values of the three channels named with it.
 */
export function* encodeExr(width: number, height: number, layers: [string, Float32Array][]): Generator<Uint8Array> {
  const channels = layers
    .flatMap(([prefix, data]) => [...'RGB'].map((letter, offset) => ({ name: text(prefix + letter), data, offset })))
    .sort((a, b) => Buffer.compare(a.name, b.name));
  const [float32, scanLineVersion, longNames] = [2, 2, 0x400];
  const window = ints(0, 0, width - 1, height - 1);
  const attributes: [name: string, type: string, value: Buffer][] = [
    [
      'channels',
      'chlist',
      Buffer.concat([...channels.flatMap(({ name }) => [name, ints(float32, 0, 1, 1)]), text('')]),
    ],
    ['compression', 'compression', Buffer.of(0)],
    ['dataWindow', 'box2i', window],
    ['displayWindow', 'box2i', window],
    ['lineOrder', 'lineOrder', Buffer.of(0)],
    ['pixelAspectRatio', 'float', floats(1)],
    ['screenWindowCenter', 'v2f', floats(0, 0)],
    ['screenWindowWidth', 'float', floats(1)],
  ];
  const header = Buffer.concat([
    ints(magic, scanLineVersion | (channels.some(({ name }) => name.length > 32) ? longNames : 0)),
    ...attributes.flatMap(([name, type, value]) => [text(name), text(type), ints(value.length), value]),
    text(''),
  ]);
  yield header;
  const lineBytes = 4 * width * channels.length;
  const starts = BigUint64Array.from({ length: height }, (_, y) =>
    BigInt(header.length + 8 * height + y * (8 + lineBytes)),
  );
  yield new Uint8Array(starts.buffer);
  for (let y = 0; y < height; y++) {
    const line = new Float32Array(2 + width * channels.length);
    new Int32Array(line.buffer).set([y, lineBytes]);
    channels.forEach(({ data, offset }, channel) => {
      for (let x = 0; x < width; x++) line[2 + channel * width + x] = data[3 * (y * width + x) + offset]!;
    });
    yield new Uint8Array(line.buffer);
  }
}

/** Reads the RGB or Y channels of a single-part OpenEXR file, and `stderr.R` and so on if it has them. Alters `bytes`. */
export async function decodeExr(bytes: Buffer<ArrayBuffer>): Promise<Pixels> {
  const { default: parseExr } = await import('parse-exr');
  if (bytes.length < 8 || bytes.readInt32LE(0) !== magic) throw new InputError('it is not an OpenEXR file');
  if ((bytes[5]! & 0x18) !== 0) throw new InputError('it is a deep or multi-part OpenEXR file; save a plain RGB one');
  const whole = bytes.length === bytes.buffer.byteLength ? bytes : Buffer.from(new Uint8Array(bytes).buffer);
  try {
    const { width, height, channels, list } = readHeader(whole);
    const rgb = (): Float32Array => {
      const { data } = parseExr(whole.buffer, 1015 /* float32 */);
      const stride = data.length / (width * height);
      const result = new Float32Array(3 * width * height);
      for (let y = 0, to = 0; y < height; y++) {
        // The library puts the bottom row first.
        for (let x = 0, from = (height - 1 - y) * width * stride; x < width; x++, from += stride) {
          for (let k = 0; k < 3; k++) result[to++] = data[from + (k % stride)]!;
        }
      }
      return result;
    };
    const mean = rgb();
    const swaps = new Map(
      [...'RGB'].flatMap((c): [string, string][] => [
        [c, `stderr.${c}`],
        [`stderr.${c}`, c],
      ]),
    );
    if (![...swaps.keys()].every((name) => channels.has(name))) {
      return { width, height, mean, stderr: new Float32Array(mean.length) };
    }
    // The library reads only R, G and B, so the errors trade names with them for a second pass.
    Buffer.concat([...channels].flatMap(([name, format]) => [text(swaps.get(name) ?? name), format])).copy(list);
    return { width, height, mean, stderr: rgb() };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message } = error as Error;
    throw new InputError(
      /unsupported/.test(message) ? message.replace(/^EXRLoader\S* |\.$/g, '') : 'it is cut short or damaged',
    );
  }
}

/** Reads enough to refuse what the library would misread or take long over. `list` is the channel list in `bytes`. */
function readHeader(bytes: Buffer): { width: number; height: number; channels: Map<string, Buffer>; list: Buffer } {
  const name = (from: Buffer, at: number): [string, number] => {
    const end = from.indexOf(0, at);
    if (end < 0) throw new RangeError();
    return [from.toString('utf8', at, end), end + 1];
  };
  const attributes = new Map<string, Buffer>();
  for (let at = 8; bytes[at] !== 0;) {
    const [key, typeAt] = name(bytes, at);
    const [, sizeAt] = name(bytes, typeAt);
    at = sizeAt + 4 + bytes.readUInt32LE(sizeAt);
    attributes.set(key, bytes.subarray(sizeAt + 4, at));
  }
  const side = (at: number): number =>
    attributes.get('dataWindow')!.readInt32LE(at + 8) - attributes.get('dataWindow')!.readInt32LE(at) + 1;
  checkImageSize(side(0), side(4));

  const list = attributes.get('channels')!;
  const channels = new Map<string, Buffer>();
  for (let at = 0; list[at] !== 0; at += 16) {
    const [key, formatAt] = name(list, at);
    channels.set(key, list.subarray((at = formatAt), at + 16));
  }
  const colors = [...channels].filter(([key]) => /^[RGBAY]$/.test(key));
  const plain = ([, format]: [string, Buffer]): boolean => format[0] !== 0 && format[8] === 1 && format[12] === 1;
  if (colors.length === 0)
    throw new InputError(`it has no R, G, B or Y channel, only ${[...channels.keys()].join(', ')}`);
  if (![...channels].every(plain) || new Set(colors.map(([, format]) => format[0])).size > 1) {
    throw new InputError('its channels are subsampled, integer or of mixed types; save a plain RGB file');
  }
  const compression = attributes.get('compression')![0]!;
  if (compression === 6 || compression === 7 || compression > 9) {
    throw new InputError('it is compressed with B44 or HTJ2K; save it with ZIP or PIZ');
  }
  if (attributes.get('lineOrder')![0] !== 0 && compression > 2 && !attributes.has('tiles')) {
    throw new InputError('its blocks run from the bottom up; save it with increasing line order');
  }
  return { width: side(0), height: side(4), channels, list };
}
