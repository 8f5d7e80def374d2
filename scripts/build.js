// Builds everything into dist/.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { bundle } from './bundle.js';

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');

await bundle();
execFileSync(process.execPath, [tsc, '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
