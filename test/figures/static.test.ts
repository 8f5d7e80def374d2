import { execFileSync } from 'node:child_process';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { column, compare, plot, row, type Showable, Shown, Table, view } from 'freeflight';
import { expect, onTestFinished, test } from 'vitest';
import { formatEstimate } from '../../src/figures/format.js';
import { thin } from '../../src/figures/thin.js';
import { autoExposure, toneMap } from '../../src/figures/tone.js';

const grey = (values: number[], width = values.length) => ({ width, height: values.length / width, mean: values });
const bundleOf = (shown: Showable) =>
  (shown as never as Record<symbol, () => Record<string, string>>)[Symbol.for('Jupyter.display')]!();

/** How many pixels of a figure's PNG have a colour. */
function count(shown: Showable, hex: string) {
  const { data } = decode(shown.toPng());
  const [r, g, b] = Buffer.from(hex, 'hex');
  return data.filter((_, i) => i % 4 === 0 && data[i] === r && data[i + 1] === g && data[i + 2] === b).length;
}

test('the tone curve is exposure, x / (1 + x), then sRGB', () => {
  const srgb = (x: number) => 255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055);
  fc.assert(
    fc.property(fc.float({ min: 0, max: 1000, noNaN: true }), (x) => {
      expect(Math.abs(toneMap(Float32Array.of(x), 2)[0]! - srgb((2 * x) / (1 + 2 * x)))).toBeLessThan(0.61);
    }),
    { seed: 1 },
  );
  expect([...toneMap(Float32Array.of(NaN, -1, Infinity), 1)]).toEqual([0, 0, 255]);
});

test.each([1e-9, 1e-3, 1, 1e9])(
  'an image of brightness %d is exposed so that it shows, whatever its firefly',
  (level) => {
    const mean = new Float32Array(64 * 64 * 3).fill(level).fill(1e6 * level, 0, 3);
    const exposed = level * autoExposure({ width: 64, height: 64, mean, stderr: mean });
    expect(exposed).toBeGreaterThan(0.2);
    expect(exposed).toBeLessThan(1.01);
  },
);

test.each([
  [0.123456, 0.0012, '0.1235 ± 0.0012'],
  [0.08, 0.0006, '0.08000 ± 0.00060'],
  [7.0123e-5, 2e-7, '7.012e-5 ± 2e-7'],
  [1, 0, '1 ± 0'],
  [1.5, NaN, '1.5 (error unknown)'],
])('%d ± %d reads %s', (mean, stderr, text) => expect(formatEstimate(mean, stderr)).toBe(text));

test('points lie where their axes say', () => {
  const options = { logX: true, xRange: [1, 100] as [number, number], yRange: [0, 4] as [number, number] };
  // The axes are 478 by 288 pixels.
  expect(plot.line([1, 10, 100], [0, 1, 4], options).toSvg()).toContain('d="M0 288L239 216L478 0"');
  expect(plot.line([1, 10, 100], [0, NaN, 4], options).toSvg()).toContain('d="M0 288M478 0"');
});

test('a histogram counts every value, or says how many it left out', () => {
  const [bars] = plot.histogram([0, 0.5, 1, 1.5, 2, 3], { bins: 3 }).figure().series;
  expect([...bars!.y]).toEqual([2, 2, 2]);
  const cut = plot.histogram([0.2, 0.7, 5, NaN], { bins: 2, xRange: [0, 1], density: true }).figure();
  expect([...cut.series[0]!.y]).toEqual([0.5, 0.5]);
  expect(cut.caption).toMatch(/2 of 4 values/);
});

test('pictures, heat maps and comparisons reach the PNG', () => {
  expect(count(view(grey([1, 0, 0, 0], 2), { exposure: 1, width: 100 }), 'bcbcbc')).toBe(100 * 100);
  expect(count(plot.heatmap([[0, 0, 0, 1]]), '440154') / count(plot.heatmap([[0, 0, 0, 1]]), 'fde725')).toBeCloseTo(
    3,
    1,
  );
  const decades = plot.heatmap([[1, 1e4, 1e8, 1e9]], { logZ: true, zRange: [1, 1e8] });
  expect(count(decades, 'fde725') / count(decades, '21918c')).toBeCloseTo(2, 1);
  const signs = compare(grey([2, 2, 2, 0], 2), grey([1, 1, 1, 1], 2), { mode: 'difference' });
  expect(count(signs, 'b2182b') / count(signs, '2166ac')).toBeCloseTo(3, 1);
});

test('any numbers at all give a figure that can be drawn', () => {
  const values = fc.array(fc.oneof(fc.double(), fc.integer({ min: -3, max: 3 })), { maxLength: 6 });
  fc.assert(
    fc.property(values, fc.boolean(), fc.boolean(), (y, logX, logY) => {
      const x = y.toReversed();
      const options = { logX, logY, error: x.map(Math.abs) };
      const all = row(
        plot.line(x, y, options),
        plot.scatter(x, y, options),
        plot.bars(x, y, options),
        plot.histogram(y, { logX, logY }),
        plot.polar({ angle: x, radius: y }, { log: logY }),
      );
      expect(bundleOf(all)['image/png']).toMatch(/^iVBOR/);
    }),
    { seed: 2, numRuns: 40 },
  );
});

test('marks far outside the axes are cut off', () => {
  const far = { shape: 'label', at: [1e5, 1e5], text: 'far', opacity: 0.5 } as const;
  const outside = row(
    plot.line([1, 2], [1e3, 1e30], { yRange: [0, 1], dashed: true }),
    view(grey([0, 0, 0, 0], 2), { overlay: [{ ...far, at: [...far.at] }] }),
  );
  expect(count(outside, '0072b2')).toBe(0);
});

test('a long line keeps its spikes when thinned', () => {
  const y = new Float64Array(1e6).fill(1);
  [y[123_457], y[765_431]] = [9, -7];
  const kept = [...thin(plot.line(y).figure()).series[0]!.y];
  expect(kept.length).toBeLessThan(2500);
  expect([Math.max(...kept), Math.min(...kept)]).toEqual([9, -7]);
});

test('figures save as SVG and PNG that other programs read, with their text intact', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'freeflight-test-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const label = `<script>&"σ'</script>`;
  const figure = column(
    plot.bars([label], [1], { title: `${label}\u0000`, yLabel: label, name: label }),
    new Shown({
      kind: 'drawing',
      min: [0, 0],
      max: [1, 1],
      marks: [{ shape: 'label', at: [0, 0], text: label, handle: label }],
    }),
    new Table([{ [label]: label }]),
  );
  await Promise.all(['a.svg', 'a.PNG'].map((name) => figure.save(join(folder, name))));
  await expect(figure.save(join(folder, 'a.pdf'))).rejects.toThrow(/must end in \.svg or \.png/);
  expect(await readdir(folder)).toHaveLength(2);
  const script = `import json, xml.etree.ElementTree as X, PIL.Image as I
root = X.parse('a.svg').getroot()
print(json.dumps([[t.text for t in root.iter() if t.text], I.open('a.PNG').width / int(root.get('width'))]))`;
  const [texts, zoom] = JSON.parse(execFileSync('python3', ['-c', script], { cwd: folder, encoding: 'utf8' }));
  expect(texts.filter((text: string) => text.startsWith(label))).toHaveLength(7);
  expect(zoom).toBe(2);
  expect(bundleOf(new Table([{ [label]: label }]))['text/html']).not.toContain('<script');
});

test.each([
  [() => plot.line([1, 2], [1]), /y: expected 2 values, got 1/],
  [() => plot.line([1, 2], [1, 2], { logy: true } as never), /Did you mean "logY"/],
  [() => plot.line([1, 2], [1, 2], { logY: true, yRange: [0, 1] }), /above 0 on a log axis/],
  [() => plot.scatter([{ a: 1, b: 2 }], { y: 'c' }), /no column "c"/],
  [() => plot.heatmap([[1, 2], [3]]), /z\[1\]: expected 2 values/],
  [
    () =>
      plot.heatmap([
        { x: 1, y: 1, z: 1 },
        { x: 1, y: 1, z: 2 },
      ]),
    /Several rows/,
  ],
  [() => compare(grey([1, 2]), grey([1])), /different sizes: 2 × 1 and 1 × 1/],
  [() => view(Promise.resolve() as never), /"await" missing/],
  [() => view(grey([1]), { exposure: -1 }), /options\.exposure: must be above 0/],
])('bad input %# is named', (make, message) => expect(make).toThrow(message));
