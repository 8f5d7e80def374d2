// Multiple importance sampling in one dimension.
export { playground } from './playground.js';
