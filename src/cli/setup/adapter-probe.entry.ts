// Prints an `AdapterReport` as JSON.
import { adapter } from '../../gpu/gpu.js';

const report = await adapter().then(
  (found) => ({ adapter: found }),
  (error: Error) => ({ error: error.message }),
);
console.log(JSON.stringify(report));
