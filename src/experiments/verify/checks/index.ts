import type { Check } from '../lab.js';
import { absorption } from './absorption.js';
import { bounceSweep } from './bounce-sweep.js';
import { depthFog } from './depth-fog.js';
import { dust } from './dust-furnace.js';
import { enclosure } from './enclosure.js';
import { errorBars } from './error-bars.js';
import { furnace } from './furnace.js';
import { giovanelli } from './giovanelli.js';
import { glow } from './glow.js';
import { godRays } from './god-rays.js';
import { hFunction } from './h-function.js';
import { heavyTail } from './heavy-tail.js';
import { inert } from './inert.js';
import { lampPictures } from './lamp-pictures.js';
import { lamp } from './lamp.js';
import { meanPath } from './mean-path.js';
import { mesh } from './mesh.js';
import { pbrt } from './pbrt.js';
import { singleScattering } from './single-scattering.js';
import { thinBeam } from './thin-beam.js';
import { vanDeHulst } from './van-de-hulst.js';

/** One line for each check. The simplest come first, so the first failure points nearest to the cause. */
export const checks: Check[] = [
  inert,
  depthFog,
  absorption,
  furnace,
  bounceSweep,
  singleScattering,
  enclosure,
  dust,
  thinBeam,
  vanDeHulst,
  giovanelli,
  hFunction,
  meanPath,
  glow,
  mesh,
  lamp,
  lampPictures,
  godRays,
  pbrt,
  errorBars,
  heavyTail,
];
