import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { parseFile } from '../../io/read.js';
import { InputError } from '../../support/input.js';
import type { Material } from '../types.js';
import type { Notes } from './model.js';
import { Scanner } from './scanner.js';

const numericKeys = new Set([
  'ka',
  'kd',
  'ks',
  'ke',
  'tf',
  'ns',
  'ni',
  'd',
  'tr',
  'illum',
  'pr',
  'pm',
  'pc',
  'ps',
  'aniso',
]);

interface Entry {
  values: Partial<Record<string, number[]>>;
  textured: boolean;
  /** Blender stores roughness in `Ns` on a scale of its own, and metalness in `Ka`. */
  fromBlender: boolean;
}

/** Reads the MTL files of some `mtllib` lines. The function returned looks a material up by name. */
export async function readLibraries(
  lines: Iterable<string>,
  folder: string,
  notes: Notes,
): Promise<(name: string) => Material | undefined> {
  const entries = new Map<string, Entry>();
  let complete = true;
  for (const line of lines) {
    // One line may name several files, and a name may hold spaces.
    for (const name of line.split(/(?<=\.mtl"?)\s+/i).filter((word) => /^[^#]/.test(word))) {
      const path = await find(resolve(folder, name.replaceAll('"', '').replaceAll('\\', '/')));
      if (path) await parseFile(path, (bytes) => parse(bytes, entries));
      else notes.material(`"${name}" is missing, so its materials are grey`);
      complete &&= path !== undefined;
    }
  }
  return (name) => {
    const entry = entries.get(name);
    if (!entry && complete) notes.material('materials that no MTL file defines are grey');
    return entry && convert(name, entry, notes);
  };
}

/** Finds a file as the systems that ignore case and the composition of accents would. */
async function find(path: string): Promise<string | undefined> {
  const names = await readdir(dirname(path)).catch((): string[] => []);
  const fold = (name: string): string => name.normalize().toLowerCase();
  const wanted = basename(path);
  const found = names.includes(wanted) ? wanted : names.find((name) => fold(name) === fold(wanted));
  return found && join(dirname(path), found);
}

function parse(bytes: Buffer, entries: Map<string, Entry>): void {
  const text = new Scanner(bytes);
  const fromBlender = bytes.subarray(0, 20).includes('# Blender');
  let entry: Entry = { values: {}, textured: false, fromBlender };
  for (; text.nextWord(); text.skipLine()) {
    const key = text.word().toLowerCase();
    if (key === 'newmtl') entries.set(text.rest(), (entry = { values: {}, textured: false, fromBlender }));
    else if (/^(map_|bump|disp|decal|norm|refl)/.test(key)) entry.textured = true;
    else if (numericKeys.has(key)) {
      const numbers: number[] = [];
      while (text.more() || numbers.length === 0) numbers.push(text.number());
      if (!numbers.every(Number.isFinite)) text.fail('a value is NaN or infinite');
      entry.values[key] = numbers;
    }
  }
}

function convert(name: string, { values, textured, fromBlender }: Entry, notes: Notes): Material {
  const one = (key: string): number | undefined => values[key]?.[0];
  const color = (key: string, absent = 0): number[] => {
    const [r = absent, g = r, b = r] = values[key] ?? [];
    if (Math.min(r, g, b) < 0) throw new InputError(`the material "${name}" has a negative colour`);
    return [r, g, b];
  };
  const peak = (key: string): number => Math.max(...color(key));
  const reflectance = (key: string): number[] => {
    if (peak(key) > 1) notes.material('reflectances above 1 are taken as 1');
    return color(key, 0.7).map((value) => Math.min(value, 1));
  };
  const unit = (value: number): number => Math.min(Math.max(value, 0), 1);

  if (textured) notes.material('textures are left out');
  if (one('pc') || one('ps') || one('aniso')) notes.material('clear coat, sheen and anisotropy are left out');
  // Files older than `Ke` mark a lamp with an ambient colour above 1.
  const source = peak('ke') === 0 && peak('ka') > 1 ? 'ka' : 'ke';
  if (source === 'ka') notes.material('an ambient colour (Ka) above 1 is taken as emission');
  const glow = peak(source) > 0 ? { emission: color(source) } : {};

  const illum = one('illum') ?? 2;
  const opacity = one('d') ?? 1 - (one('tr') ?? 0);
  const ior = one('ni') ?? 1;
  if (ior > 1 && (illum === 6 || illum === 7 || opacity <= 0.5)) {
    if (Math.min(...color('tf', 1)) < 1) notes.material('glass is clear and smooth');
    return { type: 'glass', ior, ...glow };
  }
  if (opacity < 1) notes.material('partly transparent surfaces are opaque');

  const exponent = Math.max(one('ns') ?? 0, 0);
  // Otherwise, the GGX lobe that is as wide as the Blinn–Phong one.
  const roughness = unit(one('pr') ?? (fromBlender ? 1 - Math.sqrt(exponent / 1000) : (2 / (exponent + 2)) ** 0.25));
  const reflects = illum === 3 || illum === 5 || illum === 8;
  const metallic = unit(one('pm') ?? (fromBlender && reflects ? color('ka')[0]! : 0));
  if (!values.pm && !fromBlender && reflects && peak('ks') > peak('kd')) {
    return { type: 'mirror', color: reflectance('ks'), ...glow };
  }
  const shiny = values.pr || metallic > 0 || (illum >= 2 && peak('ks') > 0);
  const base = reflectance('kd');
  return shiny
    ? { type: 'pbr', color: base, metallic, roughness, ...glow }
    : { type: 'lambert', albedo: base, ...glow };
}
