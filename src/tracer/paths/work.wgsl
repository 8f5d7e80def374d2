// A thread's share of a pass, and where its light goes.

struct Work {
  item: u32,
  // Within the band, and within the pass.
  pixel: u32,
  replicate: u32,
  // The thread's number among those of its replicate.
  place: u32,
  sample: u32,
  end: u32,
  key: u32,
}

var<private> work: Work;

// False for a thread past the end.
fn startWork(thread: u32) -> bool {
  let item = batch.firstItem + thread;
  if (item >= batch.endItem) { return false; }
  let each = batch.pixels * batch.chunks;
  let place = item % each;
  let chunk = place / batch.pixels;
  let key = hash(hash(hash(batch.stream.x) + batch.stream.y) + batch.firstReplicate + item / each);
  let bounds = vec2u(chunk, chunk + 1u) * batch.samples / batch.chunks;
  work = Work(item, place % batch.pixels, item / each, place, bounds.x, bounds.y, key);
  return true;
}

// Each camera thread has its own sum in each layer, so no order of threads changes a bit.
@group(0) @binding(12) var<storage, read_write> sums: array<vec4f>;

var<private> threadSum: vec3f;

#if SPLATS || LAMP_SPLATS
// Light paths share pixels, so they add whole numbers: 64 bits a channel, in units of 2⁻²⁴.
@group(0) @binding(13) var<storage, read_write> splats: array<atomic<u32>>;
#endif

fn addToLayer(layer: u32, technique: u32, pixel: u32, value: vec3f) {
#if SPLATS || LAMP_SPLATS
  if (technique == SPLAT) {
    // Rounded at random, so that nothing is lost on average however faint it is.
    let units = floor(value * 0x1p24 + random());
    let high = floor(units * 0x1p-32);
    let low = vec3u(units - high * 0x1p32);
    let at = 6u * ((work.replicate * world.layers + layer) * batch.pixels + pixel);
    let before = vec3u(atomicAdd(&splats[at], low.x), atomicAdd(&splats[at + 1u], low.y), atomicAdd(&splats[at + 2u], low.z));
    let carry = vec3u(vec3i(high)) + vec3u(before + low < low);
    if (any(carry != vec3u(0))) {
      atomicAdd(&splats[at + 3u], carry.x);
      atomicAdd(&splats[at + 4u], carry.y);
      atomicAdd(&splats[at + 5u], carry.z);
    }
    return;
  }
#endif
  if (layer == 0u) { threadSum += value; } else { sums[work.item * world.layers + layer] += vec4f(value, 0); }
}

// One technique's estimate of the light of one path.
struct Find {
  technique: u32,
  pixel: u32,
  bounces: u32,
  unweighted: vec3f,
  weight: f32,
  // The far end of its connection.
  other: vec3f,
}

// A find that other techniques could have made too.
fn findByMis(technique: u32, pixel: u32, bounces: u32, value: vec3f, densities: vec4f, other: vec3f) -> Find {
#if SHARES
  return Find(technique, pixel, bounces, value / world.shares[technique], misWeight(technique, densities), other);
#else
  return Find(technique, pixel, bounces, value, misWeight(technique, densities), other);
#endif
}

fn contribute(find: Find) {
  let weighted = find.unweighted * find.weight;
  // A splat too large for its 64 bits is counted with the infinite ones.
  if (!isFinite((weighted.x + weighted.y + weighted.z) * select(1.0, 0x1p90, find.technique == SPLAT))) {
    atomicAdd(&tally.nonFinite, 1u);
    return;
  }
  addToLayer(0u, find.technique, find.pixel, weighted);
#if TECHNIQUE_LAYERS
  addToLayer(1u + 2u * find.technique, find.technique, find.pixel, weighted);
  addToLayer(2u + 2u * find.technique, find.technique, find.pixel, find.unweighted);
#endif
#if LENGTH_LAYERS
  addToLayer(min(1u + find.bounces, world.layers - 1u), find.technique, find.pixel, weighted);
#endif
#if RECORD
  recordFind(find.technique, find.pixel, weighted, find.weight, find.other);
#endif
}
