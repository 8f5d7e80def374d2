// `npm run bench -- NAME...` runs the named benchmarks, and with no name the first one.
const benchmarks: Record<string, () => Promise<{ run(): Promise<void> }>> = {
  // One line for each: name: () => import('./name.js'),
  tracer: () => import('./tracer.js'),
  estimators: () => import('./estimators.js'),
  sliders: () => import('./sliders.js'),
  glow: () => import('./glow.js'),
  flat: () => import('./flat.js'),
  load: () => import('./load.js'),
  mitsuba: () => import('./mitsuba.js'),
  widgets: () => import('./widgets.js'),
  kernel: () => import('./kernel.js'),
};

const known = Object.keys(benchmarks);
const given = process.argv.slice(2).filter((argument) => !argument.startsWith('--')); // Options are a benchmark's own.
const names = given.length > 0 ? given : known.slice(0, 1);
const unknown = names.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}
for (const name of names) await (await benchmarks[name]!()).run();
