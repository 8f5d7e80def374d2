import { runInThisContext } from 'node:vm';
import type { CompiledCell } from '../compile/cell.js';
import { Importer } from '../modules/importer.js';
import { runtimeName } from '../protocol/threads.js';
import type { Link } from './link.js';
import type { Stopper } from './stopper.js';
import { Variables } from './variables.js';

/** Runs compiled cells, and gives them what `rewrite` makes them call. */
export class Evaluator {
  readonly variables = new Variables();

  /** `unwind` is for the watchdog, which can reach only globals. */
  constructor(link: Link, provided: Record<string, object>, unwind: Stopper['unwind']) {
    const { variables } = this;
    const importer = new Importer(process.cwd(), provided);
    const wait = (value: unknown): unknown => (link.context.execution ? link.context.execution.wait(value) : value);
    const runtime = {
      unwind,
      provided,
      wait,
      meta: importer.meta,
      hoist: (names: string[]) => variables.hoist(names),
      seal: (names: string[]) => variables.seal(names),
      iterate: (source: AsyncIterable<unknown>) => link.context.execution?.iterate(source) ?? source,
      import: (specifier: string) => importer.import(specifier),
      async bind(specifier: string, bindings: [local: string, exported: string][]): Promise<void> {
        const module = (await wait(importer.import(specifier))) as Record<string, unknown>;
        for (const [local, name] of bindings) variables.link(local, Importer.reader(module, name, specifier));
      },
    };
    Object.defineProperty(globalThis, runtimeName, { value: runtime });
    variables.set('require', importer.require);
    variables.set('__dirname', importer.meta.dirname);
  }

  /** Resolves to the cell's last value in an array, if it ends with an expression. */
  run(cell: CompiledCell, filename: string): Promise<[unknown] | undefined> {
    const script = `(async () => { 'use strict';\n${cell.body}\n})`;
    return runInThisContext(script, { filename, displayErrors: false })();
  }
}
