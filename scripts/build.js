// Builds the package into dist/: the library and its programs, the type declarations, and the JupyterLab extension.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildLabextension } from '../widgets/build.js';
import { bundle } from './bundle.js';

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');

rmSync('dist', { recursive: true, force: true });
await bundle(['src', 'kernels']);
await buildLabextension();
execFileSync(process.execPath, [tsc, '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
writeFileSync('dist/.built', ''); // scripts/ready.js compares its date with the sources'.
