// Workers, the GPU process and the kernel run from dist/, so tests need it to be current.
export { bundle as setup } from '../scripts/bundle.js';
