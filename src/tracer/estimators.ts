// Which techniques each estimator runs, which paths it covers, and which one `auto` is.
import { extinction, glows, materialOf } from '../scene/check.js';
import type { Scene } from '../scene/types.js';
import { luminance } from '../scene/vector.js';
import { InputError, suggest } from '../support/input.js';
import type { EstimatorName, RenderSettings, Technique } from './options.js';
import { isSpecular } from './scattering/materials.js';

type Estimator = Exclude<EstimatorName, 'auto'>;
/** By their place in mis.wgsl: HIT, CONNECT, EXTRA, SPLAT. */
type Techniques = (Technique | undefined)[];

const estimators: Record<Estimator, Techniques> = {
  naive: ['hit'],
  path: ['hit', 'connect'],
  equiangular: ['hit', 'connect', 'equiangular'],
  light: ['hit', undefined, undefined, 'light'],
  bidirectional: ['hit', 'connect', 'cache', 'light'],
  photon: ['hit', 'connect', 'photons'],
};

export interface Strategy {
  estimator: Estimator;
  techniques: Techniques;
  /** For each technique, the share of samples that run it. */
  shares: number[];
  /** The method as it is taught. The others leave the sky to bounces, which find it better, and splat small lamps. */
  isTextbook: boolean;
  /** True if some paths have no technique. */
  isPartial: boolean;
}

/** Refuses, naming the cause, a scene or setting outside the paths that the estimator covers. */
export function strategyFor(scene: Scene, settings: RenderSettings): Strategy {
  const estimator = settings.estimator === 'auto' ? choose(scene, settings) : settings.estimator;
  if (estimator === 'light') checkLightTracing(scene, settings);
  const techniques = [0, 1, 2, 3].map((place) => estimators[estimator][place]);
  // Light paths cannot hit pixel centres.
  if (!settings.jitter) techniques[3] = undefined;

  const { technique, shares: given = {}, model } = settings;
  const named = techniques.filter((name) => name !== undefined);
  const asked = [...Object.keys(given), ...(technique ? [technique] : [])] as Technique[];
  const stranger = asked.find((name) => !named.includes(name));
  if (stranger) {
    const here = `the '${estimator}' estimator${settings.jitter ? '' : ' with jitter: false'}`;
    const field = stranger === technique ? 'technique' : 'shares';
    throw new InputError(`options.${field}: ${here} has no technique "${stranger}". ${suggest(stranger, named)}`);
  }
  if ((estimator === 'light' || estimator === 'photon') && (asked.length > 0 || model === 'one')) {
    throw new InputError(
      `options: the techniques of '${estimator}' share no paths, so technique, shares and model do not apply`,
    );
  }
  const weights = techniques.map((name) => (!name ? 0 : technique ? Number(name === technique) : (given[name] ?? 1)));
  const whole = model === 'one' ? weights.reduce((sum, weight) => sum + weight) : Math.max(...weights);
  if (whole === 0) throw new InputError('options.shares: at least one technique needs a share above 0');
  return {
    estimator,
    techniques,
    shares: weights.map((weight) => weight / whole),
    isTextbook: settings.estimator !== 'auto' && estimator !== 'bidirectional' && estimator !== 'photon',
    isPartial: technique !== undefined || weights[0] === 0,
  };
}

/** Goes by what the scene holds, never by timing. */
function choose(scene: Scene, { technique, shares }: RenderSettings): Estimator {
  const asked = [...Object.keys(shares ?? {}), ...(technique ? [technique] : [])];
  if (asked.includes('equiangular')) return 'equiangular';
  if (asked.length > 0) return asked.includes('cache') || asked.includes('light') ? 'bidirectional' : 'path';
  const materials = scene.shapes.map((shape) => materialOf(scene, shape));
  if (!materials.some(glows) && luminance(scene.sun?.irradiance ?? 0) === 0) return 'naive';
  return extinction(scene.medium) > 0 || materials.some(isSpecular) ? 'bidirectional' : 'path';
}

function checkLightTracing(scene: Scene, { jitter }: RenderSettings): void {
  const instead = "Use 'bidirectional' or 'auto'.";
  if (!jitter) throw new InputError(`options.estimator: 'light' cannot hit pixel centres (jitter: false). ${instead}`);
  const index = scene.shapes.findIndex((shape) => isSpecular(materialOf(scene, shape)));
  if (index >= 0) {
    const { type } = materialOf(scene, scene.shapes[index]!);
    const cause = type === 'glass' ? 'see through glass' : 'see into a mirror';
    throw new InputError(`options.estimator: 'light' cannot ${cause}, as in scene.shapes[${index}]. ${instead}`);
  }
}
