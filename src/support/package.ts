import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const manifest = require.resolve('freeflight/package.json');

/** The version of this package. */
export const version: string = (require(manifest) as { version: string }).version;

/** A path inside the installed package, such as `packagePath('dist', 'gpu-process.js')`. */
export function packagePath(...parts: string[]): string {
  return join(dirname(manifest), ...parts);
}

/** A path inside the user's cache folder. `FREEFLIGHT_CACHE` moves that folder. */
export function cachePath(...parts: string[]): string {
  const { FREEFLIGHT_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const system = process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : join(homedir(), '.cache');
  return join(FREEFLIGHT_CACHE ?? join(XDG_CACHE_HOME ?? LOCALAPPDATA ?? system, 'freeflight'), ...parts);
}
