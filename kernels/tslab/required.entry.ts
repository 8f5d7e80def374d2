// What `require('freeflight')` loads, which is how stock tslab imports: the library, with results that show themselves.
import { inspect } from 'node:util';
import { Showable } from '../../src/figures/showable.js';
import { staticBundle } from '../../src/figures/static.js';
import { Table } from '../../src/stats/table.js';
import type { TslabModule } from './display.js';

export * from '../../src/index.js';

// tslab has no display protocol. It prints a cell's last value with `console.log`, so the picture goes out from there.
const { __tslab__: tslab } = globalThis as { __tslab__?: { require: NodeJS.Require } };
if (tslab) {
  const { display } = tslab.require('tslab') as TslabModule;
  function value(this: Showable): string {
    const [type, data] = Object.entries(staticBundle(this.figure()))[0]!;
    display.raw(type, data);
    return '';
  }
  for (const { prototype } of [Showable, Table]) Object.defineProperty(prototype, inspect.custom, { value });
}
