// Right answers that share no code with the tracer.
export { integrate } from '../stats/quadrature.js';
export { halfSpaceRadiance, hFunction } from './half-space.js';
export { image } from './image.js';
export { henyeyGreenstein, meanPathLength, thinBeam, transmittance } from './medium.js';
export { published } from './published.js';
export { exponentialIntegral, singleScattering } from './slab.js';
