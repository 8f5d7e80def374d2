#if FIELDS
// Solids known only by their distance. `field` is written for the scene by field.ts, and takes points from the
// centre of the solid's box.

fn fieldRow(row: u32) -> vec4f { return tables[world.fieldsAt + row]; }
fn distanceTo(shape: Primitive, point: vec3f) -> f32 { return field(u32(shape.a.w), u32(shape.b.w), point); }

fn boxDistance(p: vec3f, halfSize: vec3f) -> f32 {
  let beyond = abs(p) - halfSize;
  return length(max(beyond, vec3f(0))) + min(largest(beyond), 0.0);
}

fn torusDistance(p: vec3f, radii: vec2f) -> f32 { return length(vec2f(length(p.xz) - radii.x, p.y)) - radii.y; }

// From the origin to `end.xyz`, with radius `end.w`.
fn capsuleDistance(p: vec3f, end: vec4f) -> f32 {
  return length(p - end.xyz * saturate(dot(p, end.xyz) / max(squared(end.xyz), 1e-30))) - end.w;
}

fn cylinderDistance(p: vec3f, size: vec2f) -> f32 {
  let beyond = vec2f(length(p.xz), abs(p.y)) - size;
  return length(max(beyond, vec2f(0))) + min(max(beyond.x, beyond.y), 0.0);
}

fn smoothMinimum(a: f32, b: f32, blend: f32) -> f32 {
  let closeness = max(blend - abs(a - b), 0.0);
  return min(a, b) - closeness * closeness / (4.0 * blend);
}

fn untwist(p: vec3f, turnsPerLength: f32) -> vec3f {
  let turns = p.y * turnsPerLength;
  let angle = 2.0 * PI * (turns - round(turns));
  return vec3f(cos(angle) * p.x - sin(angle) * p.z, p.y, sin(angle) * p.x + cos(angle) * p.z);
}

// Sphere tracing with a smallest step, until the sign changes. So a grazing ray always ends, and no near miss is
// taken for a hit.
fn marchField(shape: Primitive, ray: Ray, reach: f32) -> f32 {
  let local = Ray(ray.origin - shape.a.xyz, ray.direction);
  let span = boxSpan(local, -shape.b.xyz, shape.b.xyz);
  let start = max(span.x, 0.0);
  let end = min(span.y, reach) - start;
  if (!(end > 0.0)) { return 0.0; }
  let origin = local.origin + start * ray.direction;
  var t = 0.0;
  var step = 0.0;
  var before = 0.0;
  loop {
    let here = distanceTo(shape, origin + t * ray.direction);
    if (step > 0.0 && (here < 0.0) != (before < 0.0)) { return start + t - step * here / (here - before); }
    if (!(t < end)) { return 0.0; }
    before = here;
    step = min(select(shape.c.x, abs(here), abs(here) > shape.c.x), end - t);
    t = select(t + step, end, step == end - t);
  }
}

// The gradient and, in w, the value, from the corners of a small tetrahedron.
fn fieldSlope(shape: Primitive, point: vec3f) -> vec4f {
  let reach = 0.25 * shape.c.x;
  var sum = vec4f(0);
  for (var i = 0u; i < 4u; i++) {
    let corner = vec3f(vec3u(i, i >> 1u, i ^ (i >> 1u)) & vec3u(1)) * 2.0 - 1.0;
    sum += vec4f(corner / reach, 1) * distanceTo(shape, point + reach * corner);
  }
  return 0.25 * sum;
}
#endif
