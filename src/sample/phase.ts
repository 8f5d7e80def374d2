import type { Figure } from '../figures/figure.js';
import { formatEstimate } from '../figures/format.js';
import { polar } from '../figures/polar.js';
import { Dust, wrappedCauchy } from '../flat/dust.js';
import { meanCosineSchema } from '../flat/schema.js';
import { type Estimate, estimate } from '../stats/estimate.js';
import { check, fields } from '../support/input.js';
import { fitLine } from './fit-line.js';
import { anglesAbout, fitSphere } from './fit-surface.js';
import { evenEdges, type Fit } from './fit.js';
import { drawTurns, unitVectors } from './flat-draws.js';
import { drawPhase } from './gpu-draws.js';
import { dimensionsSchema, drawFields, type DrawOptions } from './options.js';
import { SamplerTest } from './sampler-test.js';

export interface PhaseOptions extends DrawOptions {
  /** The mean cosine, inside (−1, 1). Above 0 is forward. */
  g: number;
  /** 3, the default, draws Henyey–Greenstein with the GPU tracer's code. 2 draws the flat world's wrapped Cauchy. */
  dimensions?: 2 | 3;
}

const optionsSchema = fields({ g: meanCosineSchema, dimensions: dimensionsSchema.default(3), ...drawFields });

/** Per solid angle, at the cosine of the turn. */
function henyeyGreenstein(g: number, cos: number): number {
  return (1 - g * g) / (4 * Math.PI * (1 + g * g - 2 * g * cos) ** 1.5);
}

/** Directions drawn from a phase function, for light that was travelling along +x. */
export class PhaseDraws extends SamplerTest {
  /** The cosine of each turn. */
  readonly cosines: Float64Array;
  /** It should be g. */
  readonly meanCosine: Estimate;

  /** `directions` holds unit vectors of `dimensions` numbers. `angles` are from straight on, and signed in 2D. */
  constructor(
    readonly g: number,
    readonly dimensions: 2 | 3,
    readonly directions: Float64Array,
    readonly angles: Float64Array,
    fit: Fit,
  ) {
    super(fit, { label: 'angle from straight on', isAngle: true });
    this.cosines = angles.map(Math.cos);
    this.meanCosine = estimate(this.cosines);
  }

  override figure(): Figure {
    const angle = evenEdges(-Math.PI, Math.PI, 720);
    const shapes = [
      { name: '3D, per steradian', radius: angle.map((turn) => henyeyGreenstein(this.g, Math.cos(turn))) },
      { name: '2D, per radian', radius: angle.map((turn) => wrappedCauchy(this.g, Math.cos(turn))) },
    ];
    const [own, other] = this.dimensions === 3 ? shapes : shapes.reverse();
    // Draws lie on the rim. A 3D one keeps its angle from straight on, and goes to the side that it points to.
    const drawn = this.angles
      .slice(0, 240)
      .map((turn, i) => (this.dimensions === 3 && this.directions[3 * i + 1]! < 0 ? -turn : turn));
    const rim = 1.1 * Math.max(...own!.radius, ...other!.radius);
    const shape = polar(
      [
        { name: 'draws', mark: 'points', angle: drawn, radius: drawn.map(() => rim), opacity: 0.5 },
        { ...own!, angle },
        { ...other!, angle, dashed: true },
      ],
      { log: Math.abs(this.g) > 0.8, width: 300 },
    );
    const note = `Mean cosine ${formatEstimate(this.meanCosine.mean, this.meanCosine.stderr)}.`;
    return { kind: 'row', children: [shape.figure(), { ...this.histogramPlot(note), width: 440 }] };
  }
}

/**
 * Draws directions from a phase function. In 3D the chi-square test is over the whole sphere, against the tracer's own
 * density; the histogram and the KS test are of the angle from straight on, against the textbook formula.
 * @example await sample.phase({ g: 0.7, count: 3000, dimensions: 3 });
 */
export async function phase(options: PhaseOptions): Promise<PhaseDraws> {
  const { g, dimensions, ...settings } = check(optionsSchema, options, 'options');
  const { count, bins } = settings;
  if (dimensions === 2) {
    const { angles, density } = drawTurns(new Dust({ sigmaT: 1, albedo: 1, g }), 0, settings);
    return new PhaseDraws(
      g,
      2,
      unitVectors(angles),
      angles,
      fitLine(angles, count, density, [-Math.PI, Math.PI], bins),
    );
  }
  const { directions, density } = await drawPhase(g, settings);
  const [angles] = anglesAbout([1, 0, 0], directions);
  const perRadian = (angle: number): number => 2 * Math.PI * Math.sin(angle) * henyeyGreenstein(g, Math.cos(angle));
  const { chiSquare, mass } = await fitSphere(directions, count, density, [g < 0 ? -1 : 1, 0, 0]);
  return new PhaseDraws(g, 3, directions, angles, {
    ...fitLine(angles, count, perRadian, [0, Math.PI], bins),
    chiSquare,
    mass,
  });
}
