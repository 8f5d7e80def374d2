import * as z from 'zod';
import { InputError } from './input.js';

/** The schema of an option that is the user's own function. `form` shows what is wanted, such as "(x) => number". */
export function functionSchema<F>(form: string): z.ZodType<F> {
  return z.custom<F>((value) => typeof value === 'function', { error: `expected a function ${form}` });
}

/** An error that quotes the user's function and the arguments that it went wrong on. */
export function mistakeIn(name: string, own: unknown, given: readonly unknown[], what: string, cause?: unknown): Error {
  const text = String(own).split('\n').slice(0, 12).join('\n    ');
  const numbers = given.filter((value) => typeof value === 'number').map((value) => Number(value.toPrecision(6)));
  const place = numbers.length > 0 ? ` at (${numbers.join(', ')})` : '';
  return new InputError(`${name}: your function${place} ${what}\n    ${text}`, cause === undefined ? {} : { cause });
}

/** Wraps the user's function, so that a throw, or an answer that is not `wanted`, is reported against their text. */
export function guarded<Given extends unknown[], Answer>(
  name: string,
  own: (...given: Given) => Answer,
  wanted: string,
  accepts: (answer: Answer) => boolean,
): (...given: Given) => Answer {
  return (...given) => {
    let answer: Answer;
    try {
      answer = own(...given);
    } catch (error) {
      throw mistakeIn(name, own, given, `threw ${String(error)}`, error);
    }
    if (accepts(answer)) return answer;
    const got = typeof answer === 'string' || Array.isArray(answer) ? JSON.stringify(answer) : String(answer);
    throw mistakeIn(name, own, given, `returned ${got}, but must return ${wanted}`);
  };
}
