// Random numbers. A path draws three at a time by set number, and takes what needs no stratifying from `random`.

struct Sampler {
  seed: u32,
  // The sample's number, with its bits reversed.
  index: u32,
  state: u32,
}

var<private> numbers: Sampler;

fn hash(value: u32) -> u32 {
  var x = (value ^ (value >> 16u)) * 0x21f0aaadu;
  x = (x ^ (x >> 15u)) * 0x735a2d97u;
  return x ^ (x >> 15u);
}

fn startSample(seed: u32, index: u32) {
  numbers = Sampler(seed, reverseBits(index), hash(seed ^ (index * 0x9e3779b9u)));
}

// Every lane comes here at every step, so a select is cheaper than a branch.
fn startOrKeepSample(isNew: bool, seed: u32, index: u32) {
  let state = numbers.state;
  startSample(seed, index);
  numbers.state = select(state, numbers.state, isNew);
}

// PCG (O'Neill 2014). The seed picks the increment, so two pixels never walk the same cycle.
fn randomBits() -> u32 {
  numbers.state = numbers.state * 747796405u + (numbers.seed | 1u);
  let x = ((numbers.state >> ((numbers.state >> 28u) + 4u)) ^ numbers.state) * 277803737u;
  return x ^ (x >> 22u);
}

fn fraction(bits: u32) -> f32 { return f32(bits >> 8u) * 0x1p-24; }
fn random() -> f32 { return fraction(randomBits()); }
fn random3() -> vec3f { return vec3f(random(), random(), random()); }

#if SOBOL
// Owen's scramble by hashing (Laine and Karras 2011; Burley 2020), on digits stored first digit lowest.
fn scramble(digits: u32, seed: u32) -> u32 {
  var x = (digits ^ (digits * 0x3d20adeau)) * ((seed >> 16u) | 1u) + seed;
  x ^= x * 0x05526c56u;
  return x ^ (x * 0x53a22864u);
}

fn nextSeed(seed: u32) -> u32 {
  let x = seed * 0x2c1b3c6du;
  return x ^ (x >> 15u);
}

// A Sobol dimension rewrites the index, as a polynomial mod 2, in powers of its own polynomial p. Squaring p only
// spreads its terms, so the rewriting halves the word at each step, with no table. Here p = t + 1.
fn secondDimension(index: u32) -> u32 {
  var x = index ^ (index >> 16u);
  x ^= (x >> 8u) & 0x00ff00ffu;
  x ^= (x >> 4u) & 0x0f0f0f0fu;
  x ^= (x >> 2u) & 0x33333333u;
  return x ^ ((x >> 1u) & 0x55555555u);
}

// Divides each group of four `width`-bit digits by 1 1 1. `last` masks each group's lowest digit.
fn divideDigits(x: u32, width: u32, last: u32) -> u32 {
  let neighbours = x ^ (x >> width);
  let middle = (last << width) | (last << (2u * width));
  return x ^ ((x >> width) & middle) ^ ((neighbours >> (2u * width)) & last);
}

// p = t² + t + 1.
fn thirdDimension(index: u32) -> u32 {
  let halves = divideDigits(index, 8u, 0x000000ffu);
  let bytes = divideDigits(halves, 4u, 0x000f000fu);
  return divideDigits(divideDigits(bytes, 2u, 0x03030303u), 1u, 0x11111111u);
}

// Each set is the first three Sobol dimensions, with its own shuffle of the samples and its own scrambles.
fn draw(which: u32) -> vec3f {
  let shuffle = hash(numbers.seed + which * 0x9e3779b9u);
#if JITTER
  let index = reverseBits(scramble(numbers.index, shuffle));
#else
  // No find depends on both the first vertex's connection and its next leg, so they can share `firstFlight`'s shuffle.
  let index = reverseBits(scramble(numbers.index, select(shuffle, firstShuffle(), which == 5u)));
#endif
  let a = nextSeed(shuffle);
  let b = nextSeed(a);
  return vec3f(
    fraction(reverseBits(scramble(index, a))),
    fraction(reverseBits(scramble(secondDimension(index), b))),
    fraction(reverseBits(scramble(thirdDimension(index), nextSeed(b)))),
  );
}

#if !JITTER
fn firstShuffle() -> u32 { return hash(numbers.seed + 4u * 0x9e3779b9u); }

// At a pixel's centre the camera's leg has only its flight to draw. As a fourth dimension (p = t³ + t + 1) of the first
// vertex's sets it is stratified jointly with them, which cuts the variance of single scattering some fortyfold.
fn firstFlight() -> f32 {
  var digits = 0u;
  var columns = vec3u(1, 3, 4);
  // The high bits, which all samples share, would only shift the digits, as the scramble does anyway.
  var index = reverseBits(scramble(numbers.index, firstShuffle()) ^ scramble(0u, firstShuffle()));
  for (; index != 0u; index >>= 1u) {
    digits ^= (index & 1u) * columns.x;
    columns = vec3u(columns.yz, columns.x ^ (columns.x << 3u) ^ columns.y);
  }
  return fraction(reverseBits(scramble(digits, hash(numbers.seed))));
}
#endif
#else
fn draw(which: u32) -> vec3f { return random3(); }
#endif

// The sets of a path that has scattered `bounces` times. A leg's set is its direction, then its free flight.
fn drawLeg(bounces: u32) -> vec3f { return draw(4u * bounces); }
fn drawLight(bounces: u32) -> vec3f { return draw(4u * bounces + 1u); }
fn drawExtra(bounces: u32, which: u32) -> vec3f { return draw(4u * bounces + 2u + which); }
