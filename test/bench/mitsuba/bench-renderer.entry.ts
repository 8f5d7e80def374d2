// freeflight's counterpart of driver.py.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { render, type Scene } from '../../../src/index.js';
import { compared } from './scenes.js';

let [scene, options] = [{} as Scene, {}];
for await (const line of createInterface(process.stdin)) {
  const job = JSON.parse(line);
  if (job.scene) scene = compared[job.scene as keyof typeof compared]();
  options = job.options ?? options;
  const { mean, seconds, compileSeconds, spp, estimator } = await render(scene, {
    ...options,
    spp: job.spp,
    seed: job.seed,
  });
  writeFileSync(job.out, mean);
  console.log(JSON.stringify({ seconds, compileSeconds, spp, about: estimator }));
}
