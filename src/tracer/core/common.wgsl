const PI = 3.14159265358979;
const FAR = 1e30;
const NONE = 0xffffffffu;
const BELOW_ONE = 0.99999994;

@group(0) @binding(0) var<uniform> world: World;
@group(0) @binding(1) var<uniform> batch: Batch;
// Materials, solids, lamps and the like, as rows of four numbers. stage.ts joins them.
@group(0) @binding(2) var<storage> tables: array<vec4f>;

struct Ray {
  origin: vec3f,
  direction: vec3f,
}

fn largest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn smallest(v: vec3f) -> f32 { return min(v.x, min(v.y, v.z)); }
fn total(v: vec4f) -> f32 { return (v.x + v.y) + (v.z + v.w); }
fn squared(v: vec3f) -> f32 { return dot(v, v); }
fn luminance(color: vec3f) -> f32 { return dot(color, vec3f(0.2126, 0.7152, 0.0722)); }

// By its bits, as a compiler may assume that no float is NaN.
fn isFinite(x: f32) -> bool { return (bitcast<u32>(x) & 0x7f800000u) != 0x7f800000u; }

// Never divides by 0.
fn reciprocal(direction: vec3f) -> vec3f { return 1.0 / (direction + 1e-30); }

// Where the ray's line enters and leaves a box. It misses if x > y.
fn boxSpan(ray: Ray, low: vec3f, high: vec3f) -> vec2f {
  let inverse = reciprocal(ray.direction);
  let a = (low - ray.origin) * inverse;
  let b = (high - ray.origin) * inverse;
  return vec2f(largest(min(a, b)), smallest(max(a, b)));
}

// A unit vector at right angles to `axis`, turned about it by the share `turn` of a circle (Duff et al. 2017).
fn across(axis: vec3f, turn: f32) -> vec3f {
  let side = select(-1.0, 1.0, axis.z >= 0.0);
  let angle = (2.0 * turn - 1.0) * PI;
  let flat = vec2f(cos(angle), sin(angle));
  let along = dot(flat, axis.xy);
  return vec3f(flat - axis.xy * (along / (1.0 + abs(axis.z))), -side * along);
}

// The direction whose angle from `axis` has the given versine, 1 − cos. That keeps its digits in a narrow cone.
fn around(axis: vec3f, versine: f32, turn: f32) -> vec3f {
  return normalize(axis * (1.0 - versine) + across(axis, turn) * sqrt(max(versine * (2.0 - versine), 0.0)));
}

fn sampleSphere(u: vec2f) -> vec3f { return around(vec3f(0, 0, 1), 2.0 * u.x, u.y); }

// With density cos θ / π.
fn sampleCosine(normal: vec3f, u: vec2f) -> vec3f { return around(normal, 1.0 - sqrt(1.0 - u.x), u.y); }

// The versine of the cone that a ball fills, given the squared sine of its half-angle. From inside, every direction.
fn coneVersine(sine2: f32) -> f32 {
  return select(sine2 / (1.0 + sqrt(max(1.0 - sine2, 0.0))), 2.0, sine2 >= 1.0);
}

fn inCone(direction: vec3f, axis: vec3f, versine: f32) -> bool { return squared(direction - axis) <= 2.0 * versine; }

// A unit vector in 32 bits, on an octahedron.
fn packDirection(v: vec3f) -> u32 {
  let p = v.xy / (abs(v.x) + abs(v.y) + abs(v.z));
  return pack2x16snorm(select(p, (1.0 - abs(p.yx)) * select(vec2f(-1), vec2f(1), p >= vec2f(0)), v.z < 0.0));
}

fn unpackDirection(bits: u32) -> vec3f {
  let p = unpack2x16snorm(bits);
  let z = 1.0 - abs(p.x) - abs(p.y);
  let fold = vec2f(max(-z, 0.0));
  return normalize(vec3f(p + select(fold, -fold, p >= vec2f(0)), z));
}
