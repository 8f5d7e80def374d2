// The numbers that the viewer prints for a pixel and for a region.
import type { Rect } from '../../src/figures/figure.js';
import { formatEstimate, formatNumber } from '../../src/figures/format.js';
import { type ImageFigure, imagesOf, type Look, zScoreAt } from '../../src/figures/shade.js';
import { luminanceAt } from '../../src/figures/tone.js';
import type { Pixels } from '../../src/image/types.js';
import type { Estimate } from '../../src/stats/estimate.js';

/** A pixel's linear values, each with its standard error. */
export function probeText(figure: ImageFigure, look: Look, x: number, y: number): string {
  const [image] = imagesOf(figure, look.layer);
  const pixel = y * image.width + x;
  const luminance = ({ mean, stderr }: Pixels): string =>
    formatEstimate(luminanceAt(mean, pixel), luminanceAt(stderr, pixel));
  if (figure.kind === 'comparison') {
    const values = figure.images.map((one, i) => `${figure.names[i]} ${luminance(one)}`);
    return [`(${x}, ${y})`, ...values, `z ${formatNumber(zScoreAt(...figure.images, pixel), 2)}`].join('   ');
  }
  const channels = [0, 1, 2].map((c) => formatEstimate(image.mean[3 * pixel + c]!, image.stderr[3 * pixel + c]!));
  const values = new Set(channels).size === 1 ? [channels[0]] : channels.map((value, c) => `${'RGB'[c]} ${value}`);
  return [`(${x}, ${y})`, figure.categories?.names[figure.categories.index[pixel]!], ...values]
    .filter(Boolean)
    .join('   ');
}

/** The mean luminance of a region of a picture. */
export function regionEstimate(figure: ImageFigure, look: Look, rect: Rect): Estimate {
  return measure(imagesOf(figure, look.layer)[0], rect, ownMeasure(figure, look)).estimate;
}

export function regionText(figure: ImageFigure, look: Look, rect: Rect): string {
  const measured = imagesOf(figure, look.layer).map((image) => measure(image, rect, ownMeasure(figure, look)));
  const names = figure.kind === 'comparison' ? figure.names : ['mean luminance'];
  const values = measured.map(({ estimate }, i) => `${names[i]} ${formatEstimate(estimate.mean, estimate.stderr)}`);
  const assumed = measured.some(({ estimate, assumed }) => assumed && estimate.stderr > 0)
    ? '(if pixels are independent)'
    : '';
  return [`${rect.width} × ${rect.height} at (${rect.x}, ${rect.y})`, ...values, assumed].join('   ').trimEnd();
}

type Measure = (rect: Rect) => Estimate;

function ownMeasure(figure: ImageFigure, look: Look): Measure | undefined {
  return figure.kind === 'picture' && !look.layer ? figure.region : undefined;
}

/** From the image's replicates if it has them, and else from its pixels' errors, `assumed` to be independent. */
function measure(
  image: Pixels & { region?: Measure },
  rect: Rect,
  own?: Measure,
): { estimate: Estimate; assumed: boolean } {
  const exact = own?.(rect) ?? image.region?.(rect);
  if (exact) return { estimate: exact, assumed: false };
  let [sum, variance] = [0, 0];
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let pixel = y * image.width + rect.x, end = pixel + rect.width; pixel < end; pixel++) {
      sum += luminanceAt(image.mean, pixel);
      variance += luminanceAt(image.stderr, pixel) ** 2;
    }
  }
  const count = rect.width * rect.height;
  return { estimate: { mean: sum / count, stderr: Math.sqrt(variance) / count, dof: Infinity }, assumed: true };
}
