import { scenes } from '../../../src/index.js';

/** The scenes compared. Mitsuba has no material like `pbrUncoupled`, so the first two are the Lambertian ones. */
export const compared = {
  lampInFog: () => scenes.lampInFog({ lambertian: true }),
  godRays: () => scenes.godRays({ lambertian: true }),
  cornellBox: () => scenes.cornellBox(),
  plates: () => scenes.plates(),
  denseFog: () => scenes.denseFog(),
  manyLamps: () => scenes.manyLamps(),
  meshInFog: () => scenes.meshInFog(),
};
