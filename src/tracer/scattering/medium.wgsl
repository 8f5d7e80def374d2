// What fills the space that a ray crosses: the air, or the inside of a glass solid.
// `inside` holds the numbers of up to three solids that a path is in, 10 bits each. The highest one counts.

struct Substance {
  albedo: vec3f,
  extinction: f32,
  g: f32,
}

#if GLASS
fn solidsIn(inside: u32) -> vec3u { return vec3u(inside, inside >> 10u, inside >> 20u) & vec3u(1023); }

fn innermost(inside: u32) -> u32 {
  let solids = solidsIn(inside);
  return max(solids.x, max(solids.y, solids.z));
}

fn enterSolid(inside: u32, solid: u32) -> u32 { return ((inside << 10u) | solid) & 0x3fffffffu; }

fn leaveSolid(inside: u32, solid: u32) -> u32 {
  let solids = solidsIn(inside);
  if (solids.x == solid) { return inside >> 10u; }
  if (solids.y == solid) { return solids.x | (solids.z << 10u); }
  return select(inside, inside & 0xfffffu, solids.z == solid);
}

// Solid 0 is the air.
fn refractiveIndex(inside: u32) -> f32 { return tables[world.solidsAt + 2u * innermost(inside) + 1u].y; }

// The solids round a point: those that a ray from it leaves without having entered.
fn solidsAround(start: Ray) -> u32 {
  var ray = start;
  var inside = 0u;
  var entered = 0u;
  for (var i = 0; i < MOST_CROSSINGS; i++) {
    let hit = trace(ray, FAR, false);
    if (hit.primitive == NONE) { return inside; }
    let surface = surfaceAt(ray, hit);
    let solid = materialAt(surface.material).solid;
    if (solid != 0u) {
      if (dot(ray.direction, surface.normal) < 0.0) {
        entered = enterSolid(entered, solid);
      } else if (leaveSolid(entered, solid) != entered) {
        entered = leaveSolid(entered, solid);
      } else {
        inside = enterSolid(inside, solid);
      }
    }
    ray = passThrough(ray, surface);
  }
  atomicAdd(&tally.tangled, 1u);
  return inside;
}
#endif

#if MEDIUM
fn substanceOf(inside: u32) -> Substance {
#if GLASS
  if (inside != 0u) {
    let row = world.solidsAt + 2u * innermost(inside);
    return Substance(tables[row].xyz, tables[row].w, tables[row + 1u].x);
  }
#endif
  return Substance(world.airAlbedo, world.airExtinction, world.airG);
}

// The part of the ray that is in its substance. There is none if x ≥ y.
fn dustySpan(ray: Ray, inside: u32) -> vec2f {
#if BOUNDED_AIR
  if (inside == 0u) {
    let span = boxSpan(ray, world.airMin, world.airMax);
    return vec2f(max(span.x, 0.0), span.y);
  }
#endif
  return vec2f(0, FAR);
}

// The distance to a particle, with density σt exp(−σt d).
fn sampleFreeFlight(extinction: f32, u: f32) -> f32 {
  return select(FAR, max(-log(1.0 - u), 0x1p-25) / extinction, extinction > 0.0);
}

fn transmittanceOver(extinction: f32, span: vec2f, distance: f32) -> f32 {
  return exp(-extinction * max(min(span.y, distance) - span.x, 0.0));
}
#endif

// The share of light that passes along an unblocked ray.
fn transmittance(ray: Ray, distance: f32, inside: u32) -> f32 {
#if MEDIUM
  return transmittanceOver(substanceOf(inside).extinction, dustySpan(ray, inside), distance);
#else
  return 1.0;
#endif
}
