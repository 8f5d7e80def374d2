// Where a ray crosses one primitive. primitives.ts writes the rows.

const TRIANGLE = 0u;
const PARALLELOGRAM = 1u;
const DISC = 2u;
const SPHERE = 3u;
const FIELD = 4u;

// A flat one is its plane, and the two affine maps that give a point's coordinates in it. A sphere is its centre and
// radius; a vast one adds (its point nearest the origin, 1) and its normal there. A field is (centre, function), (half size, first number) and (smallest step).
struct Primitive {
  a: vec4f,
  b: vec4f,
  c: vec4f,
}

struct Hit {
  distance: f32,
  primitive: u32,
}

fn flatCoordinates(shape: Primitive, point: vec3f) -> vec2f {
  return vec2f(dot(shape.b.xyz, point) + shape.b.w, dot(shape.c.xyz, point) + shape.c.w);
}

#if SPHERES
// Distance² from the centre less radius², with no large number taken from another.
fn vastExcess(shape: Primitive, point: vec3f) -> f32 {
  let offset = point - shape.b.xyz;
  return dot(offset, offset + 2.0 * shape.a.w * shape.c.xyz);
}
#endif

// The distance to the crossing. With none it is not above 0.
fn crossing(shape: Primitive, kind: u32, ray: Ray, reach: f32) -> f32 {
#if FIELDS
  if (kind == FIELD) { return marchField(shape, ray, reach); }
#endif
#if SPHERES
  if (kind == SPHERE && shape.b.w != 0.0) {
    let slope = dot(ray.origin - shape.b.xyz + shape.a.w * shape.c.xyz, ray.direction);
    let excess = vastExcess(shape, ray.origin);
    let halfChord2 = slope * slope - excess;
    let farther = -slope - select(-1.0, 1.0, slope > 0.0) * sqrt(max(halfChord2, 0.0));
    let nearer = excess / farther;
    return select(0.0, select(farther, nearer, nearer > 0.0), halfChord2 > 0.0);
  }
  if (kind == SPHERE) {
    // From the line's nearest point to the centre, which keeps the digits for a small, far sphere.
    let toCentre = shape.a.xyz - ray.origin;
    let middle = dot(toCentre, ray.direction);
    let halfChord2 = shape.a.w * shape.a.w - squared(toCentre - middle * ray.direction);
    let halfChord = sqrt(max(halfChord2, 0.0));
    return select(0.0, middle + select(halfChord, -halfChord, middle > halfChord), halfChord2 > 0.0);
  }
#endif
  let distance = (shape.a.w - dot(shape.a.xyz, ray.origin)) / dot(shape.a.xyz, ray.direction);
  let at = flatCoordinates(shape, ray.origin + distance * ray.direction);
  var within = (min(at.x, at.y) >= 0.0) & (at.x + at.y <= 1.0);
  if (kind == PARALLELOGRAM) { within = max(abs(at.x), abs(at.y)) <= 1.0; }
#if DISCS
  if (kind == DISC) { within = dot(at, at) <= 1.0; }
#endif
  return select(0.0, distance, within);
}

// A primitive's class is twice its kind, plus 1 if it glows. A lamp wins against a wall that it lies in.
fn nearerOf(hit: Hit, crossed: f32, shapeClass: u32, primitive: u32, within: bool) -> Hit {
  let distance = crossed * select(1.0, 1.0 - 0x1p-19, (shapeClass & 1u) == 1u);
  let nearer = within & (distance > 0.0) & (distance < hit.distance);
  return Hit(select(hit.distance, distance, nearer), select(hit.primitive, primitive, nearer));
}

fn meet(hit: Hit, shape: Primitive, shapeClass: u32, primitive: u32, ray: Ray) -> Hit {
  return nearerOf(hit, crossing(shape, shapeClass >> 1u, ray, hit.distance), shapeClass, primitive, true);
}

// A parallelogram whose normal and two edges lie along these axes, as most walls' do, takes half the work.
fn meetAligned(hit: Hit, shape: Primitive, shapeClass: u32, primitive: u32, ray: Ray, axes: vec3u) -> Hit {
  let distance = (shape.a.w * shape.a[axes.x] - ray.origin[axes.x]) * reciprocal(ray.direction)[axes.x];
  let point = ray.origin + distance * ray.direction;
  let at = vec2f(shape.b[axes.y] * point[axes.y] + shape.b.w, shape.c[axes.z] * point[axes.z] + shape.c.w);
  return nearerOf(hit, distance, shapeClass, primitive, all(abs(at) <= vec2f(1)));
}

// The first LISTED primitives are tested by every ray, in code that is written out for the scene: `meetListed`.
// It takes a mask of those to test.
@group(0) @binding(4) var<uniform> listed: array<Primitive, 32>;

#if STORED
@group(0) @binding(5) var<storage> stored0: array<Primitive>;
#if SPLIT_STORE
@group(0) @binding(6) var<storage> stored1: array<Primitive>;
@group(0) @binding(7) var<storage> stored2: array<Primitive>;
#endif
// Three packed vertex normals, all 0 on a flat-shaded one; then the class in 4 bits over the lamp or the material.
@group(0) @binding(8) var<storage> details: array<vec4u>;

fn stored(index: u32) -> Primitive {
#if SPLIT_STORE
  if (index >= 2u * STORE_PART) { return stored2[index - 2u * STORE_PART]; }
  if (index >= STORE_PART) { return stored1[index - STORE_PART]; }
#endif
  return stored0[index];
}
#endif

// The nearest hit within `reach`, or any hit if that is `enough`.
fn trace(ray: Ray, reach: f32, enough: bool) -> Hit { return traceAmong(NONE, ray, reach, enough); }

fn traceAmong(mask: u32, ray: Ray, reach: f32, enough: bool) -> Hit {
  var hit = meetListed(Hit(reach, NONE), ray, mask);
#if BVH
  if ((!enough || hit.primitive == NONE) && nearsTree(ray, hit.distance)) { hit = meetTree(hit, ray, enough); }
#endif
#if STORED && !BVH
  for (var i = 0u; i < STORED_COUNT; i++) { hit = meet(hit, stored(i), details[i].w >> 28u, LISTED + i, ray); }
#endif
  return hit;
}
