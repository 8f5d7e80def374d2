export type * from './scene/types.js';
export type { Adapter, Pixels, Replicates } from './image/types.js';
export { limits } from './scene/limits.js';
export { type Estimate, estimate } from './stats/estimate.js';
export { InputError } from './support/input.js';
export { version } from './support/package.js';
export { Interrupted } from './work/task.js';
export { loadImage } from './io/image-file.js';
