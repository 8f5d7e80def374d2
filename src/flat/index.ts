// The flat world: light transport in the plane, on the CPU.
export { crofton } from './crofton.js';
export { findGlow } from './find-glow.js';
export { lightField } from './light-field.js';
export { paths } from './paths.js';
export { photons } from './photons.js';
export { plates } from './plates.js';
export { render } from './render.js';
export * as scenes from './scenes.js';
export { checkScene } from './schema.js';
