// The numbers of a render. Lengths are in the tracer's frame (frame.ts), and light is scaled to be near 1.

struct World {
  eye: vec3f,
  // A pixel's side, on a film at distance 1.
  pixelSize: f32,
  forward: vec3f,
  width: u32,
  right: vec3f,
  height: u32,
  up: vec3f,

  airAlbedo: vec3f,
  airExtinction: f32,
  airMin: vec3f,
  airG: f32,
  airMax: vec3f,
  fogDensity: f32,
  fogColor: vec3f,

  maxBounces: u32,
  maxDiffuseBounces: u32,
  // Roulette starts after this many bounces, on paths weaker than `rouletteStrength`.
  rouletteBounces: u32,
  rouletteStrength: f32,
  oldAge: u32,

  sky: vec3f,
  // 1 − cos of the sun's half-angle.
  sunVersine: f32,
  sunDirection: vec3f,
  // Whether the camera, or some lamp, may be inside glass.
  cameraNearGlass: u32,
  sunRadiance: vec3f,
  lampsNearGlass: u32,
  // Centre and radius: of everything, and of the part where light paths from afar pay most.
  wholeBall: vec4f,
  focusBall: vec4f,
  treeMin: vec3f,
  // The squared radius of a ball, at the centre of that box, that holds the tree too.
  treeReach2: f32,
  treeMax: vec3f,
  // Steps from one trip through the tree to the next.
  tripPeriod: u32,
  // The listed primitives that can block a connection between two vertices, and one to a light.
  betweenMask: u32,
  towardLightMask: u32,
  gridMin: vec3f,
  gridCellsPerLength: vec3f,

  // For lamps, sun, sky and glow: the chance that a connection, or a light path, uses that kind of light.
  connectChances: vec4f,
  emitChances: vec4f,
  lampCount: u32,
  onlyLamp: array<vec4f, 6>,

  // For each technique: the share of samples that run it, where in [0, 1) that share starts, and its count in MIS.
  shares: vec4f,
  shareStarts: vec4f,
  counts: vec4f,
  exponent: f32,
  threshold: f32,
  layers: u32,

  // Where each table starts in `tables`.
  materialsAt: u32,
  solidsAt: u32,
  lampsAt: u32,
  lampTreeAt: u32,
  fieldsAt: u32,
}

// One pass over one band of the image. A work item is a pixel's chunk of the samples of one replicate.
struct Batch {
  firstItem: u32,
  endItem: u32,
  firstPixel: u32,
  pixels: u32,
  chunks: u32,
  firstSample: u32,
  samples: u32,
  firstReplicate: u32,
  stream: vec2u,
  // Changes the scramble from pass to pass, where passes must be independent.
  cameraScramble: u32,
  // How many of a replicate's light threads keep a vertex.
  keepers: u32,
  photonRadius: f32,
  // 0 once the targets have settled.
  notesGlow: u32,
  // Paths are recorded for this pixel, if they are brighter than this.
  recordedPixel: u32,
  recordedAbove: f32,
}

// The glow that has been found.
struct Targets {
  count: u32,
  // Centre and radius.
  balls: array<vec4f, 64>,
  // The chance of each, the sum of the chances up to it, and its density of lines.
  chances: array<vec4f, 64>,
}
