import { runtimeName } from '../protocol/threads.js';

/** Packages take these globals to mean that they run in a browser, or under a module loader. */
const sniffed = ['window', 'document', 'self', 'navigator', 'define', 'exports', 'module'];

/**
 * The variables that cells share. They are properties of the global object, which V8 reads as fast as any variable.
 * A name that Node already has, such as `process` or `performance`, is kept apart, so that only cells see the new value.
 */
export class Variables {
  /** The user's values for names that Node has too. */
  readonly shadows: Record<string, unknown> = Object.create(null);
  private readonly builtIn = new Set([...Object.getOwnPropertyNames(globalThis), ...sniffed]);
  private readonly declared = new Set<string>();

  /** True if a cell has declared `name`. */
  isDeclared(name: string): boolean {
    return this.declared.has(name);
  }

  /** Lets a cell assign `name`. An earlier value stays until it does, so a failed or stopped cell loses nothing. */
  declare(name: string): void {
    this.declared.add(name);
    const known = Object.getOwnPropertyDescriptor(this.holder(name), name);
    if (known && 'value' in known) return this.set(name, known.value);
    const missing = (): never => {
      throw new ReferenceError(`${name} is not defined`);
    };
    this.define(name, { get: known?.get ?? missing, set: (value) => this.set(name, value) });
  }

  /** Gives each `var` that has no value yet the value `undefined`. */
  hoist(names: string[]): void {
    for (const name of names) {
      if (Object.getOwnPropertyDescriptor(this.holder(name), name)?.get) this.set(name, undefined);
    }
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

  /** What must stand before a cell that mentions these names. `with` is slow, so most cells go without. */
  prefix(mentioned: Iterable<string>): string {
    return [...mentioned].some((name) => name in this.shadows) ? `with (${runtimeName}.shadows) ` : '';
  }

  private holder(name: string): object {
    return this.builtIn.has(name) ? this.shadows : globalThis;
  }

  private define(name: string, descriptor: PropertyDescriptor): void {
    Object.defineProperty(this.holder(name), name, { ...descriptor, configurable: true, enumerable: true });
  }
}
