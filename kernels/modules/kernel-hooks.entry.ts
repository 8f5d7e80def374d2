// Node's module hooks for the kernel: TypeScript files, and imports resolved from the notebook's folder.
import { readFileSync, statSync } from 'node:fs';
import type { LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';
import { positionAt } from '../compile/position.js';
import { SourceError, strip } from '../compile/strip.js';
import { cellScheme, provided } from './specifiers.js';

/** When each of the user's own modules was last changed, as of its loading. */
const loaded = new Map<string, number | undefined>();
/** Part of those modules' URLs. It goes up when any has been edited, so that all load afresh. */
let generation = 0;

const changedAt = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** The file that TypeScript means by a path with no extension, or with `.js` for `.ts`. */
function findFile(url: URL): string | undefined {
  const endings = ['', '.ts', '.mts', '.js', '.mjs', '/index.ts', '/index.js'];
  return [...endings.map((ending) => url.href + ending), url.href.replace(/\.(m?)js$/, '.$1ts')].find((candidate) =>
    statSync(new URL(candidate), { throwIfNoEntry: false })?.isFile(),
  );
}

export const resolve: ResolveHook = (specifier, context, next) => {
  if (context.conditions.includes('require')) return next(specifier, context);
  let { parentURL } = context;
  const fromCell = specifier.startsWith(cellScheme);
  if (fromCell) {
    [specifier, parentURL] = JSON.parse(decodeURIComponent(specifier.slice(cellScheme.length))) as [string, string];
    if ([...loaded].some(([path, time]) => changedAt(path) !== time)) {
      loaded.clear();
      generation++;
    }
  }
  if (provided.includes(specifier)) return { url: `freeflight-module:${specifier}`, shortCircuit: true };
  const isOwn = (fromCell || /\?v=\d+$/.test(parentURL ?? '')) && /^(\.{0,2}\/|file:)/.test(specifier);
  const file = isOwn ? findFile(new URL(specifier, parentURL)) : undefined;
  if (!file || file.includes('/node_modules/')) return next(file ?? specifier, { ...context, parentURL });
  loaded.set(fileURLToPath(file), changedAt(fileURLToPath(file)));
  return { url: `${file}?v=${generation}`, shortCircuit: true };
};

/** The source of each provided module, from the session. */
let providedSources: Record<string, string>;
export function initialize(sources: Record<string, string>): void {
  providedSources = sources;
}

function sourceOf(url: URL): string | undefined {
  if (url.protocol === 'freeflight-module:') return providedSources[url.pathname];
  if (url.protocol !== 'file:') return undefined;
  const path = fileURLToPath(url);
  const read = (): string => readFileSync(path, 'utf8').replace(/^\uFEFF/, '');
  if (/\.json$/i.test(path)) return `export default JSON.parse(${JSON.stringify(read())});`;
  if (!/\.m?ts$/.test(path)) return undefined;
  const source = read();
  try {
    const { code, map } = strip(path, source, false);
    const inline = Buffer.from(JSON.stringify({ ...map, sources: [url.href.replace(/\?.*/, '')] })).toString('base64');
    return `${code}\n//# sourceMappingURL=data:application/json;base64,${inline}`;
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    error.message = `${path}, line ${positionAt(source, error.offset).line + 1}: ${error.message}`;
    throw error;
  }
}

export const load: LoadHook = (url, context, next) => {
  const source = context.conditions?.includes('require') ? undefined : sourceOf(new URL(url));
  return source === undefined ? next(url, context) : { format: 'module', source, shortCircuit: true };
};
