// Classic mistakes, as edits to the shader's text. The tracer knows nothing of them.
import type { RenderSettings } from '../../tracer/options.js';

export interface Fault {
  /** The mistake, in a line. */
  about: string;
  /** Give them to `render` to see the mistake in an image. */
  shaderEdits: NonNullable<RenderSettings['shaderEdits']>;
}

const fault = (about: string, find: string, replace: string): Fault => ({ about, shaderEdits: [{ find, replace }] });

/** The mistakes that `verify({ fault })` can plant. */
export const faults = {
  'distance-density': fault(
    'A distance density without its extinction, so that σt stays in the weight of a particle',
    'Material(substance.albedo,',
    'Material(substance.albedo * substance.extinction,',
  ),
  'phase-normalisation': fault('A phase function without its 1/4π', 'inverse / (4.0 * PI)', 'inverse'),
  'sampler-mismatch': fault(
    'A phase sampler that takes g with the opposite sign to its density',
    '= samplePhaseVersine(',
    '= samplePhaseVersine(-',
  ),
  'transmittance-twice': fault(
    'Transmittance applied twice to a light connection',
    '(passing / light.connect)',
    '(passing * passing / light.connect)',
  ),
  'shadow-hits-lamp': {
    about: 'A shadow ray that is not shortened, and so hits its own lamp',
    shaderEdits: [
      { find: 'distance, reach, false)', replace: 'distance, distance * 1.001, false)' },
      // The tracer would otherwise know that a lone flat lamp cannot be in its own way.
      { find: 'world.towardLightMask', replace: 'NONE' },
    ],
  },
  'light-twice': fault(
    'Light counted twice: a bounce that finds a light keeps its whole weight',
    'light.radiance, densities, end)',
    'light.radiance, only(HIT), end)',
  ),
  'simpler-material': fault(
    'Connections that take a glossy material to be matte, while bounces do not',
    'let lobe = lobeAt(vertex, ray.direction, false);',
    `var plain = vertex;
  if (isGlossy(plain)) { plain.material.kind = LAMBERT; }
  let lobe = lobeAt(plain, ray.direction, false);`,
  ),
  'changing-targets': fault(
    'A target list that grows within a pass: rays aim at the old balls, and are weighed by the new',
    'return targets.balls[index];',
    'return targets.balls[index] * vec4f(1, 1, 1, 0.9);',
  ),
  'sky-camera': fault(
    'A camera that faces away, and sees only sky',
    'normalize(world.forward +',
    'normalize(-world.forward +',
  ),
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof faults;
