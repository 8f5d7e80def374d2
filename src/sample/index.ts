// The sampling bench: draws from the tracers' samplers, or your own, tested against their densities.
export { bsdf, light } from './directions.js';
export { freeFlight } from './free-flight.js';
export { phase } from './phase.js';
export { test } from './test.js';
