import { type Showable, Shown } from '../figures/showable.js';
import { linearCode, logCode } from './brightness-code.js';

/** The log and the linear code against brightness, each as a share of its own largest code. */
export function plotBrightnessCodes(): Showable {
  const x = Array.from({ length: 521 }, (_, i) => 10 ** (i / 20 - 13));
  const share = (code: (brightness: number) => number): number[] => x.map((value) => code(value) / code(Infinity));
  return new Shown({
    kind: 'plot',
    x: { label: 'brightness', log: true },
    y: { label: 'code / largest code' },
    series: [
      { mark: 'line', name: 'log code', x, y: share(logCode) },
      { mark: 'line', name: 'linear code', x, y: share(linearCode) },
    ],
    caption: 'The linear code is 0 below 1/16, as if never seen, and ranks everything above 100,000 alike.',
  });
}
