// Builds the package into dist/: the library and its programs, the type declarations, and the JupyterLab extension.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { buildLabextension } from '../widgets/build.js';
import { bundle } from './bundle.js';

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');

rmSync('dist', { recursive: true, force: true });
await bundle(['src', 'kernels']);
await buildLabextension();
execFileSync(process.execPath, [tsc, '-p', 'tsconfig.types.json'], { stdio: 'inherit' });

// Stock tslab has TypeScript 5.0, where typed arrays take no type argument.
for (const file of readdirSync('dist/types/src', { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
  const text = readFileSync(join('dist/types/src', file), 'utf8').replace(/(?<=Array|Buffer)<ArrayBuffer(Like)?>/g, '');
  mkdirSync(dirname(join('dist/types-5.0/src', file)), { recursive: true });
  writeFileSync(join('dist/types-5.0/src', file), text);
}

// Since version 6, TypeScript finds Node's types only when asked to.
const index = 'dist/types/src/index.d.ts';
writeFileSync(index, `/// <reference types="node" />\n${readFileSync(index, 'utf8')}`);

writeFileSync('dist/.built', ''); // scripts/ready.js compares its date with the sources'.
