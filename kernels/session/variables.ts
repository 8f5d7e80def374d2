import type { Scope } from '../compile/rewrite.js';

/** Packages take these globals to mean that they run in a browser, or under a module loader. */
const sniffed = ['window', 'document', 'self', 'navigator', 'define', 'exports', 'module'];

/** Ends the global that holds a cell's own value for one of Node's names. */
const apart = '$cell';

/**
 * The variables that cells share, as properties of the global object, which V8 compiles to direct access.
 * A name that Node already has, such as `process` or `performance`, is kept apart, so that only cells see the new value.
 */
export class Variables implements Scope {
  private readonly builtIn = new Set([...Object.getOwnPropertyNames(globalThis), ...sniffed]);
  private readonly declared = new Set<string>();

  /** True if a cell has declared `name`. */
  isDeclared(name: string): boolean {
    return this.declared.has(name);
  }

  slot(name: string): string {
    return this.builtIn.has(name) && this.declared.has(name) ? name + apart : name;
  }

  /** An earlier value stays until the cell assigns a new one, so a failed or stopped cell loses nothing. */
  declare(name: string): void {
    this.declared.add(name);
    const known = this.find(name);
    if (known && 'value' in known) return this.set(name, known.value);
    const missing = (): never => {
      throw new ReferenceError(`${name} is not defined`);
    };
    this.define(name, { get: known?.get ?? missing, set: (value) => this.set(name, value) });
  }

  /** Gives each `var` that has no value yet the value `undefined`. */
  hoist(names: string[]): void {
    for (const name of names) if (this.find(name)?.get) this.set(name, undefined);
  }

  /** Makes constants of `names`, until a cell declares them again. */
  seal(names: string[]): void {
    for (const name of names) this.define(name, { writable: false });
  }

  set(name: string, value: unknown): void {
    this.define(name, { value, writable: true });
  }

  /** Makes `name` a live view of something else, as an import is. */
  link(name: string, get: () => unknown): void {
    this.define(name, { get, set: undefined });
  }

  private find(name: string): PropertyDescriptor | undefined {
    return Object.getOwnPropertyDescriptor(globalThis, this.slot(name));
  }

  private define(name: string, descriptor: PropertyDescriptor): void {
    Object.defineProperty(globalThis, this.slot(name), { ...descriptor, configurable: true, enumerable: true });
  }
}
