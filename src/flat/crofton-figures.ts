import type { DrawingFigure, Mark, PlotFigure, TableFigure } from '../figures/figure.js';
import { countErrors, findCrossings, forEachBlock } from './crofton-count.js';
import type { Crofton } from './crofton.js';
import { circleMark, outlineMark } from './draw.js';
import { Rectangle } from './ray.js';
import type { Outline } from './shapes/piece.js';

const DRAWN = 60;

export function linesDrawing(result: Crofton, outlines: Outline[]): DrawingFigure {
  const { radius } = result;
  const [x, y] = result.center as [number, number];
  const drawn = Math.min(result.lines, DRAWN);
  const chords: number[] = [];
  forEachBlock(result, 0, drawn, ({ count, normalX, normalY, offset }) => {
    for (let i = 0; i < count; i++) {
      const [nx, ny] = [normalX[i]!, normalY[i]!];
      const aside = offset[i]! - x * nx - y * ny;
      const half = Math.sqrt(Math.max(radius ** 2 - aside ** 2, 0));
      for (const along of [-half, half]) chords.push(x + aside * nx + along * ny, y + aside * ny - along * nx);
      chords.push(NaN, NaN);
    }
  });
  const shapes = outlines.flatMap((outline, color): Mark[] => [
    { ...outlineMark(outline), color, fill: true, opacity: 0.15, handle: String(color) },
    { ...outlineMark(outline), color, size: 2, handle: String(color) },
    { shape: 'dots', points: findCrossings(result, outline, drawn).points, color, size: 5 },
  ]);
  return {
    kind: 'drawing',
    ...Rectangle.atPoint(x, y).grown(1.03 * radius).corners,
    marks: [
      { ...circleMark({ x, y, radius }), dashed: true },
      { shape: 'path', points: chords, color: 'faint', size: 0.8 },
      ...shapes,
    ],
    caption: drawn < result.lines ? `The first ${drawn} of ${result.lines} lines.` : `${drawn} lines.`,
  };
}

export function countsTable({
  shapes,
  counts,
  stderr,
  expected,
  lengths,
  lengthStderr,
  trueLengths,
}: Crofton): TableFigure {
  return {
    kind: 'table',
    columns: ['shape', 'crossings', '±', 'N·ℓ / πR', 'length from count', '± ', 'ℓ'],
    rows: shapes.map(({ type }, i) => [
      type,
      ...[counts, stderr, expected, lengths, lengthStderr, trueLengths].map((column) => column[i]!),
    ]),
  };
}

export function countsPlot({ counts, stderr, expected, lines }: Crofton): PlotFigure {
  const perLine = (values: Float64Array): Float64Array => values.map((value) => value / lines);
  const ends = [0, expected.reduce((most, value) => Math.max(most, value)) / lines];
  const residuals = counts.map((count, i) => (count - expected[i]!) / stderr[i]!);
  return {
    kind: 'plot',
    x: { label: 'ℓ / πR' },
    y: { label: 'crossings a line' },
    series: [
      { mark: 'points', name: 'counted', x: perLine(expected), y: perLine(counts), error: perLine(stderr) },
      { mark: 'line', name: 'Crofton’s formula', x: ends, y: ends },
    ],
    lower: { y: { label: 'residual / σ' }, series: [{ mark: 'points', x: perLine(expected), y: residuals }] },
  };
}

export function errorPlot({ history, expected, stderr, lines }: Crofton): PlotFigure {
  const rms = (values: Float64Array): number => Math.sqrt(values.reduce((sum, v) => sum + v * v, 0) / values.length);
  const x = history.map((checkpoint) => checkpoint.lines);
  const errors = history.map(({ counts }, at) => rms(counts.map((n, i) => ((n / x[at]!) * lines) / expected[i]! - 1)));
  const last = rms(stderr.map((error, i) => error / expected[i]!));
  return {
    kind: 'plot',
    x: { label: 'lines, N', log: true },
    y: { label: 'relative error, RMS over the shapes', log: true },
    series: [
      { mark: 'line', markers: true, name: 'this run', x, y: errors },
      {
        mark: 'line',
        dashed: true,
        name: 'standard error, falling as 1 / √N',
        x,
        y: x.map((n) => last * Math.sqrt(lines / n)),
      },
    ],
  };
}

export function anglesPlot({ crossings, kept }: Crofton): PlotFigure {
  const bins = 18;
  const width = Math.PI / bins;
  // One line's crossings are not independent, so each column's error comes from its count for each line.
  const perLine = new Map<number, number>();
  for (const { angles, lines } of crossings) {
    angles.forEach((angle, i) => {
      const key = lines[i]! * bins + Math.min(Math.floor(angle / width + bins / 2), bins - 1);
      perLine.set(key, (perLine.get(key) ?? 0) + 1);
    });
  }
  const tally = { sums: new Float64Array(bins), squares: new Float64Array(bins) };
  for (const [key, count] of perLine) {
    tally.sums[key % bins]! += count;
    tally.squares[key % bins]! += count * count;
  }
  const scale = 1 / (width * tally.sums.reduce((sum, count) => sum + count));
  const x = tally.sums.map((_, i) => ((i + 0.5) * 180) / bins - 90);
  const degrees = Array.from({ length: 91 }, (_, i) => 2 * i - 90);
  const error = countErrors(tally, kept).map((value) => value * scale);
  return {
    kind: 'plot',
    x: { label: 'angle from the normal (degrees)' },
    y: { label: 'density per radian' },
    series: [
      { mark: 'bars', name: 'crossings', x, y: tally.sums.map((count) => count * scale), error },
      { mark: 'line', name: 'cos θ / 2', x: degrees, y: degrees.map((angle) => Math.cos((angle * Math.PI) / 180) / 2) },
    ],
  };
}
