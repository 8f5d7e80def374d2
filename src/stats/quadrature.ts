/** A function's integral over an interval, cut into panels on each of which it is smooth. */
export interface Panels {
  /** One more than there are panels. */
  edges: number[];
  integrals: number[];
  /** Infinite if the integral diverges. */
  total: number;
}

const GAUSS = Math.sqrt(3 / 5) / 2;
const LOBATTO = Math.sqrt(1 / 5) / 2;
const DEEPEST = 36;
const MOST_PANELS = 40_000;

/** The three-point Gauss rule, exact for polynomials of degree 5. */
export function gauss(f: (x: number) => number, a: number, b: number): number {
  const [middle, width] = [(a + b) / 2, b - a];
  return (width * (8 * f(middle) + 5 * (f(middle - GAUSS * width) + f(middle + GAUSS * width)))) / 18;
}

/** A rule of the same degree that looks at the ends, from just inside, and so notices a jump that Gauss's misses. */
function lobatto(f: (x: number) => number, a: number, b: number): number {
  const [middle, width] = [(a + b) / 2, b - a];
  const inset = Math.max(1e-9 * width, Math.abs(middle) * Number.EPSILON);
  return (width * (f(a + inset) + f(b - inset) + 5 * (f(middle - LOBATTO * width) + f(middle + LOBATTO * width)))) / 12;
}

/**
 * Integrates over a finite interval, halving each of `pieces` equal panels until two rules agree on it, to `tolerance` of the whole. It copes with
 * jumps and integrable poles. A spike much narrower than a tenth of a piece may be missed.
 */
export function panels(f: (x: number) => number, from: number, to: number, pieces = 256, tolerance = 1e-10): Panels {
  const cuts = Array.from({ length: pieces + 1 }, (_, i) => from + ((to - from) * i) / pieces);
  const rough = cuts.slice(1).map((b, i) => gauss(f, cuts[i]!, b));
  const scale = rough.reduce((sum, value) => sum + (Number.isFinite(value) ? Math.abs(value) : 0), 0);
  const result: Panels = { edges: [from], integrals: [], total: 0 };

  /** `above` holds the integrals of the panels that this one was cut from. */
  function refine(a: number, b: number, value: number, above: number[]): void {
    const error = Math.abs(value - lobatto(f, a, b));
    const settled = error <= tolerance * (scale + 10 * Math.abs(value)) && Number.isFinite(value);
    const finest = above.length === DEEPEST || b - a < 64 * Number.EPSILON * Math.abs(a);
    if (settled || finest || result.integrals.length > MOST_PANELS) {
      // At a pole that cannot be integrated, a panel holds about as much as its far larger forebears did, or more.
      const forebear = Math.max(0, ...above.slice(-20, -10).map(Math.abs));
      const diverges = !settled && finest && forebear > 0 && Math.abs(value) > Math.max(0.3 * forebear, 1e-7 * scale);
      const integral = diverges ? value * Infinity : Number.isFinite(value) ? value : 0;
      result.edges.push(b);
      result.integrals.push(integral);
      result.total += integral;
      return;
    }
    const middle = (a + b) / 2;
    above.push(value);
    refine(a, middle, gauss(f, a, middle), above);
    refine(middle, b, gauss(f, middle, b), above);
    above.pop();
  }

  rough.forEach((value, i) => refine(cuts[i]!, cuts[i + 1]!, value, []));
  return result;
}

/** The integral of `f` by adaptive quadrature. One end may be infinite. */
export function integrate(
  f: (x: number) => number,
  from: number,
  to: number,
  pieces?: number,
  tolerance?: number,
): number {
  if (from === to) return 0;
  if (from === -Infinity) return integrate((x) => f(-x), -to, Infinity, pieces, tolerance);
  if (to < Infinity) return panels(f, from, to, pieces, tolerance).total;
  const unit = Math.abs(from) || 1;
  return panels((t) => (unit * f(from + unit * (1 / t - 1))) / (t * t), 0, 1, pieces, tolerance).total;
}
