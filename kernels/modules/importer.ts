import { existsSync } from 'node:fs';
import Module, { createRequire, isBuiltin } from 'node:module';
import { isAbsolute, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../../src/support/package.js';
import { runtimeName } from '../protocol/threads.js';
import * as hooks from './kernel-hooks.entry.js';
import { cellScheme } from './specifiers.js';

type Namespace = Record<string, unknown>;

/** Loads modules for cells, as if each cell were a file in the notebook's folder. */
export class Importer {
  /** A cell's `import.meta`. */
  readonly meta: { url: string; dirname: string; filename: string };
  /** A cell's `require`. */
  readonly require: NodeJS.Require;
  private hooked = false;

  constructor(
    private readonly folder: string,
    readonly provided: Record<string, object>,
  ) {
    const filename = join(folder, 'cell.ts');
    this.meta = { url: pathToFileURL(filename).href, dirname: folder, filename };
    const require = createRequire(filename);
    this.require = Object.assign((id: string) => (Object.hasOwn(provided, id) ? provided[id] : require(id)), require);
  }

  async import(specifier: string | URL): Promise<Namespace> {
    const id = isAbsolute(String(specifier)) ? pathToFileURL(String(specifier)).href : String(specifier);
    if (Object.hasOwn(this.provided, id)) return this.provided[id] as Namespace;
    if (isBuiltin(id)) return import(id);
    // Node would remember the failure, and still not find the package once it is installed.
    const [name] = /^(@[^/]+\/)?[\w-][^/:]*(?=\/|$)/.exec(id) ?? [];
    if (name && !this.require.resolve.paths(id)!.some((folder) => existsSync(join(folder, name)))) {
      throw new Error(`Cannot find "${name}" from ${this.folder}. Install it there with: npm install ${name}`);
    }
    this.hook();
    return import(cellScheme + encodeURIComponent(JSON.stringify([id, this.meta.url])));
  }

  /** A reader of one export. `name` is `*` for the whole module. A CommonJS module's properties count as exports. */
  static reader(module: Namespace, name: string, specifier: string): () => unknown {
    const fallback = Object(module.default) as Namespace;
    if (name === '*') {
      const hidden = Object.keys(module).every((key) => key === 'default' || key === 'module.exports');
      const whole = hidden ? { ...fallback, default: module.default } : module;
      return () => whole;
    }
    if (name === 'default' && (fallback.__esModule ? 'default' in fallback : !('default' in module))) {
      return () => (fallback.__esModule ? fallback.default : module);
    }
    if (name in module) return () => module[name];
    if (name in fallback) return () => fallback[name];
    // It may be a type, so only its use as a value is an error.
    return () => {
      throw new ReferenceError(`"${specifier}" has no export named "${name}".`);
    };
  }

  /** The hooks slow every import, so they wait for the first import that needs them. */
  private hook(): void {
    if (this.hooked) return;
    this.hooked = true;
    const sources = Object.entries(this.provided).map(([id, module]) => [
      id,
      `const all = ${runtimeName}.provided.${id}; export default all; export const { ${Object.keys(module)} } = all;`,
    ]);
    process.setSourceMapsEnabled(true);
    const data = Object.fromEntries(sources) as Record<string, string>;
    // Node 26 deprecates hooks on a thread of their own, which are the only kind that Node 20 has.
    if (parseInt(process.versions.node) < 26)
      return Module.register(pathToFileURL(packagePath('dist', 'kernel-hooks.js')), { data });
    hooks.initialize(data);
    (Module as unknown as { registerHooks(given: typeof hooks): void }).registerHooks(hooks);
  }
}
