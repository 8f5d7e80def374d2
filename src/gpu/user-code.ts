// Users' WGSL goes into our shaders as the body of one function, and can be nothing more than that.
import { InputError } from '../support/input.js';
import { type Gpu, ShaderError } from './gpu.js';

/** A function written by the user. */
export interface UserFunction {
  /** The field that it came from, for errors. */
  field: string;
  /** Such as `fn distanceTo(p: vec3f) -> f32`. */
  signature: string;
  /** An expression, or statements that return. */
  code: string;
}

/** The code with its comments blanked, so that lines and columns stay where they were. */
function withoutComments(code: string): string {
  return code.replace(/\/\/[^\n]*|\/\*[^]*?\*\//g, (comment) => comment.replace(/[^\n]/g, ' '));
}

/** The whole function. Its body starts on its second line. */
export function userFunctionText({ field, signature, code }: UserFunction): string {
  const body = withoutComments(code);
  let depth = 0;
  for (const character of body) {
    depth += Number(character === '{') - Number(character === '}');
    if (depth < 0) break;
  }
  if (depth !== 0 || /\/\*|\*\/|[@#]/.test(body)) {
    throw new InputError(`${field}: must be a WGSL expression or a function's body, with its braces balanced`);
  }
  return /\breturn\b/.test(body) ? `${signature} {\n${body}\n}` : `${signature} { return\n${body}\n; }`;
}

/** Compiles the function alone, so that it can name nothing of ours, and reports a mistake against the user's text. */
export async function checkUserFunction(gpu: Gpu, given: UserFunction): Promise<void> {
  try {
    await gpu.compile(userFunctionText(given));
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
    const lines = given.code.split('\n');
    const { message, column } = error.diagnostic;
    const line = Math.min(Math.max(error.diagnostic.line - 1, 1), lines.length);
    const caret = line === error.diagnostic.line - 1 ? `\n  ${' '.repeat(Math.max(column - 1, 0))}^` : '';
    throw new InputError(`${given.field}, line ${line}: ${message}\n  ${lines[line - 1]}${caret}`);
  }
}
