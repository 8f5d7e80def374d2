import type * as Reflection from 'wgsl_reflect';
// @ts-expect-error The package's main file is CommonJS that calls itself a module, and this one has no types.
import * as untyped from 'wgsl_reflect/wgsl_reflect.module.js';

const { WgslReflect } = untyped as typeof Reflection;

type Numbers = number | ArrayLike<number> | undefined;

/**
 * Packs values as the WGSL struct `name` lays them out, so that the layout is written once. Vectors, and arrays of
 * `vec4f`, are given as flat arrays. Members left out are 0.
 */
export function structPacker(source: string, name: string): (values: object) => Uint32Array {
  let struct: { size: number; members: Reflection.MemberInfo[] } | undefined;
  return (values) => {
    struct ??= new WgslReflect(new RegExp(`struct ${name} {[^}]*}`).exec(source)![0]).structs[0]!;
    const words = new Uint32Array(struct.size / 4);
    const reals = new Float32Array(words.buffer);
    for (const member of struct.members) {
      const value = (values as Record<string, Numbers>)[member.name] ?? 0;
      const view = /^u32|u$/.test(member.type.name) ? words : reals;
      view.set(typeof value === 'number' ? [value] : value, member.offset / 4);
    }
    return words;
  };
}
