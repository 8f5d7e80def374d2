/** Input past these is refused before any work. */
export const limits = {
  /** Pixels along one side of an image. */
  imageSide: 16_384,
  /** Pixels in an image: a little over 8192 × 4320. */
  imagePixels: 36_000_000,
  spp: 2 ** 30,
  replicates: 1024,
  /** The largest bounce limit. With none, roulette ends every path. */
  bounces: 10_000,
  triangles: 8_000_000,
  /** Glowing triangles, quads, discs and spheres. */
  lamps: 500_000,
  /** Glass materials that differ in index or interior. */
  glasses: 1023,
  /** Primitives that `traversal: 'list'` tests for every ray. */
  listPrimitives: 20_000,
  /** Levels of nesting in one distance field. */
  sdfDepth: 32,
  /** Nodes in all of a scene's distance fields. */
  sdfNodes: 2048,
  /** Bytes in one scene or mesh file. */
  fileBytes: 2 ** 30,
} as const;
