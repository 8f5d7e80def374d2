import { closest, distance } from 'fastest-levenshtein';
import * as z from 'zod';

/** The caller's input is at fault, and the message says where. The command exits with status 2 on it. */
export class InputError extends Error {
  override name = 'InputError';
}

/** "Did you mean …? Allowed: …" for a name that is not among `allowed`. */
export function suggest(name: unknown, allowed: readonly unknown[]): string {
  const names = allowed.map(String);
  if (names.length === 0) return 'There are none to choose from.';
  const given = String(name);
  const near = names.find((known) => known.toLowerCase().startsWith(given.toLowerCase())) ?? closest(given, names);
  const close = near.toLowerCase().startsWith(given.toLowerCase()) || distance(given, near) <= 1 + given.length / 3;
  return `${close ? `Did you mean "${near}"? ` : ''}Allowed: ${names.join(', ')}.`;
}

/** An object schema whose unknown keys are errors that suggest the nearest known one. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `unknown key "${issue.keys[0]}". ${suggest(issue.keys[0], Object.keys(shape))}`
        : undefined,
  });
}

/** Checks `value` against `schema`. Throws an `InputError` that names each wrong field under `name`. */
export function check<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  const result = schema.safeParse(value, { reportInput: true, error: reword });
  if (result.success) return result.data;
  const lines = result.error.issues.flatMap((issue) => explain(issue, [name]));
  const more = lines.length > 8 ? [`… and ${lines.length - 8} more`] : [];
  throw new InputError([...lines.slice(0, 8), ...more].join('\n'));
}

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  if (Array.isArray(value)) return value.length <= 4 ? `[${value.map(show).join(', ')}]` : `${value.length} items`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value).slice(0, 60);
}

function reword(issue: z.core.$ZodRawIssue): string | undefined {
  const got = show(issue.input);
  switch (issue.code) {
    case 'invalid_value':
      return `${got} is not known. ${suggest(issue.input, issue.values)}`;
    case 'invalid_type': {
      const names: Record<string, string> = { number: 'a finite number', int: 'a whole number', tuple: 'an array' };
      const wanted = names[issue.expected] ?? `${/^[aeiou]/.test(issue.expected) ? 'an' : 'a'} ${issue.expected}`;
      return issue.input === undefined ? `missing; expected ${wanted}` : `expected ${wanted}, got ${got}`;
    }
    case 'too_small':
    case 'too_big': {
      const [bound, words] =
        issue.code === 'too_small' ? [issue.minimum, ['above', 'at least']] : [issue.maximum, ['below', 'at most']];
      const limit = `${words[issue.inclusive === false ? 0 : 1]} ${bound}`;
      return issue.origin === 'array' ? `needs ${limit} items, got ${got}` : `must be ${limit}, got ${got}`;
    }
    case 'invalid_union': {
      const { discriminator, options } = issue as { discriminator?: string; options?: unknown[] };
      if (discriminator === undefined || !options) return undefined;
      const given = (issue.input as Record<string, unknown>)[discriminator];
      return `${given === undefined ? 'missing' : `${show(given)} is not known`}. ${suggest(given, options)}`;
    }
    default:
      return undefined;
  }
}

/** Of a union's branches, reports the one whose basic type the value has. */
function explain(issue: z.core.$ZodIssue, parent: PropertyKey[]): string[] {
  const path = [...parent, ...issue.path];
  let message = issue.message;
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    const wrongType = (inner: z.core.$ZodIssue): boolean =>
      inner.path.length === 0 && (inner.code === 'invalid_type' || inner.code === 'custom');
    const fitting = issue.errors.filter((branch) => !branch.some(wrongType));
    const inside = fitting.find((branch) => branch.every((inner) => inner.code !== 'invalid_value' || inner.path[0]));
    const branch = (typeof issue.input === 'string' ? fitting[0] : (inside ?? fitting[0])) ?? [];
    if (branch.length > 0) return branch.flatMap((inner) => explain(inner, path));
    const wanted = issue.errors.map((inners) => inners[0]!.message.replace(/^(missing; )?expected |, got .*$/g, ''));
    message = `expected ${[...new Set(wanted)].join(' or ')}, got ${show(issue.input)}`;
  }
  return [`${z.core.toDotPath(path)}: ${message}`];
}
