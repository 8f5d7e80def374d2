// The heavy imports of `freeflight verify`, which other commands never load.
export { checks } from '../experiments/verify/checks/index.js';
export { faults } from '../experiments/verify/faults.js';
export { aligned, cellsOf, columns } from '../experiments/verify/lines.js';
export { worstOf } from '../experiments/verify/reading.js';
export { rowsOf } from '../experiments/verify/report.js';
export { verify } from '../experiments/verify/verify.js';
export { adapter } from '../gpu/gpu.js';
