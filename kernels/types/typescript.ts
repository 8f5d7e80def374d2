import { createRequire } from 'node:module';
import type TS from 'typescript';

/** The compiler. An `import` would first scan its nine megabytes for export names. */
export const ts = createRequire(import.meta.url)('typescript') as typeof TS;
