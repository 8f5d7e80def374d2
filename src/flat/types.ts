// The flat world's public types.
export type { Crofton, CroftonOptions } from './crofton.js';
export type { LightField, LightFieldOptions } from './light-field.js';
export type { FlatTechnique } from './options.js';
export type { FlatPath, FlatPaths } from './paths.js';
export type { FlatRender, FlatRenderOptions } from './render.js';
export type * from './scene.js';
export type { Strip } from './strip.js';
export type { FindGlowOptions, GlowSearch } from './find-glow.js';
export type { Photons, PhotonsOptions } from './photons.js';
export type { Plates, PlatesOptions } from './plates.js';
