// Turns the tracer's sums into each replicate's mean, and those into the image and its errors.

struct Film {
  width: u32,
  pixels: u32,
  layers: u32,
  lightUnit: f32,

  // For `collect`: a pass of `samples` samples, which brings each of its replicates to `total`.
  firstSlot: u32,
  slots: u32,
  chunks: u32,
  samples: u32,
  total: u32,
  hasSplats: u32,

  // For `resolve`: the replicates whose slots have been reused, and their samples.
  earlierReplicates: u32,
  earlierSamples: f32,
  // For `averageTiles`.
  tile: u32,
  // Samples in each slot, four to an element.
  counts: array<vec4f, 256>,
}

@group(0) @binding(0) var<uniform> film: Film;
@group(0) @binding(1) var<storage> sums: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> splats: array<u32>;
// slots × layers × pixels × 3.
@group(0) @binding(3) var<storage, read_write> means: array<f32>;
// The mean of every layer, then its standard error.
@group(0) @binding(4) var<storage> earlier: array<f32>;
@group(0) @binding(5) var<storage, read_write> output: array<f32>;

fn meanAt(value: u32) -> vec3f { return vec3f(means[3u * value], means[3u * value + 1u], means[3u * value + 2u]); }
fn earlierAt(value: u32) -> vec3f { return vec3f(earlier[3u * value], earlier[3u * value + 1u], earlier[3u * value + 2u]); }
fn countAt(slot: u32) -> f32 { return film.counts[slot / 4u][slot % 4u]; }

fn put(value: u32, color: vec3f) {
  for (var channel = 0u; channel < 3u; channel++) { output[3u * value + channel] = color[channel]; }
}

// Sums are taken as differences from a first term, and means are kept as running means: no digits are lost however
// many samples there are, and equal samples give their own value exactly.
@compute @workgroup_size(64)
fn collect(@builtin(global_invocation_id) id: vec3u) {
  let values = film.layers * film.pixels;
  if (id.x >= film.slots * values) { return; }
  let pixel = id.x % film.pixels;
  let layer = id.x % values / film.pixels;
  let slot = id.x / values;
  let first = (slot * film.chunks * film.pixels + pixel) * film.layers + layer;
  var differences = vec3f(0);
  for (var chunk = 1u; chunk < film.chunks; chunk++) { differences += sums[first + chunk * values].xyz - sums[first].xyz; }
  let sum = sums[first].xyz * f32(film.chunks) + differences;

  for (var channel = 0u; channel < 3u; channel++) {
    var light = sum[channel];
    if (film.hasSplats != 0u) {
      let at = 6u * id.x + channel;
      light += f32(i32(splats[at + 3u])) * 0x1p8 + f32(splats[at]) * 0x1p-24;
    }
    let mean = exactRatio(light, f32(film.samples)) * film.lightUnit;
    let at = 3u * (film.firstSlot * values + id.x) + channel;
    means[at] = select(means[at] + (mean - means[at]) * (f32(film.samples) / f32(film.total)), mean, film.samples == film.total);
  }
}

// A GPU's division may be off in the last place. One step of Newton's method puts that right.
fn exactRatio(a: f32, b: f32) -> f32 {
  let ratio = a / b;
  return select(ratio + fma(-ratio, b, a) / b, 1.0, a == b);
}

// Welford's algorithm, with each replicate weighed by its samples.
@compute @workgroup_size(64)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
  let values = film.layers * film.pixels;
  if (id.x >= values) { return; }
  var replicates = f32(film.earlierReplicates);
  var samples = film.earlierSamples;
  var mean = vec3f(0);
  var squares = vec3f(0);
  if (replicates > 0.0) {
    let error = earlierAt(values + id.x) / film.lightUnit;
    mean = earlierAt(id.x) / film.lightUnit;
    squares = error * error * (replicates - 1.0) * samples;
  }
  for (var slot = 0u; slot < film.slots; slot++) {
    let count = countAt(slot);
    let value = meanAt(slot * values + id.x) / film.lightUnit;
    let difference = value - mean;
    let before = samples;
    replicates += 1.0;
    samples += count;
    mean = select(mean + difference * (count / samples), value, before == 0.0);
    squares += difference * difference * (count * before / samples);
  }
  put(id.x, mean * film.lightUnit);
  put(values + id.x, sqrt(squares / (max(replicates - 1.0, 1.0) * samples)) * film.lightUnit);
}

// Each slot's mean over each tile of the first layer.
@compute @workgroup_size(64)
fn averageTiles(@builtin(global_invocation_id) id: vec3u) {
  if (film.slots == 0u) { return; }
  let size = vec2u(film.width, film.pixels / film.width);
  let tiles = (size + film.tile - 1u) / film.tile;
  let slot = id.x / (tiles.x * tiles.y);
  if (slot >= film.slots) { return; }
  let start = vec2u(id.x % tiles.x, id.x / tiles.x % tiles.y) * film.tile;
  let end = min(start + film.tile, size);
  let origin = slot * film.layers * film.pixels;
  let first = meanAt(origin + start.y * film.width + start.x);
  var differences = vec3f(0);
  for (var y = start.y; y < end.y; y++) {
    var row = vec3f(0);
    for (var x = start.x; x < end.x; x++) { row += meanAt(origin + y * film.width + x) - first; }
    differences += row;
  }
  put(id.x, first + differences / f32((end.x - start.x) * (end.y - start.y)));
}
