import { createRequire } from 'node:module';

interface Libraries {
  '@resvg/resvg-js': typeof import('@resvg/resvg-js');
  'd3-dsv': typeof import('d3-dsv');
  'd3-scale': typeof import('d3-scale');
  'fast-png': typeof import('fast-png');
}

/** Loads a library on first use, without waiting: hosts ask for a display synchronously. */
export const load = createRequire(import.meta.url) as <Name extends keyof Libraries>(name: Name) => Libraries[Name];
