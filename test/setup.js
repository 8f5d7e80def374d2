import { delimiter } from 'node:path';
import { bundle } from '../scripts/bundle.js';
import { programsOf } from '../src/cli/setup/python.ts';
import { buildLabextension } from '../widgets/build.js';
import { testPython } from './support/tools.ts';

export async function setup() {
  // Workers, the GPU process and the kernel run from dist/, so tests need it to be current.
  await Promise.all([bundle(), buildLabextension()]);
  process.env.PATH = [programsOf(testPython), process.env.PATH].join(delimiter);
}
