import type { Scene } from '../scene/types.js';
import type { Strategy } from './estimators.js';
import type { RenderSettings } from './options.js';

/** All that decides a render. */
export interface Job {
  scene: Scene;
  settings: RenderSettings;
  strategy: Strategy;
}
