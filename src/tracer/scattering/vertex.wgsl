// A place where a path scatters, and how it scatters there.

const LAMBERT = 0u;
const PBR = 1u;
const PBR_UNCOUPLED = 2u;
const MIRROR = 3u;
const GLASS = 4u;
const PARTICLE = 5u;

struct Material {
  color: vec3f,
  kind: u32,
  // GGX's α; or g, for a particle.
  spread: f32,
  metallic: f32,
  solid: u32,
  // The log code of its brightness.
  code: u32,
  emission: vec3f,
  oneSided: bool,
}

fn materialAt(index: u32) -> Material {
  let row = world.materialsAt + 3u * index;
  let a = tables[row];
  let b = tables[row + 1u];
  let c = tables[row + 2u];
  return Material(a.xyz, u32(a.w), b.x, b.y, u32(b.z), u32(b.w), c.xyz, c.w != 0.0);
}

struct Vertex {
  // Off the surface by `gap`, on the side that the path came from. The normals point to that side too.
  position: vec3f,
  gap: f32,
  normal: vec3f,
  shading: vec3f,
  // Towards the vertex before.
  back: vec3f,
  fromFront: bool,
  material: Material,
  materialIndex: u32,
  // At a particle.
  extinction: f32,
}

// Scattering into one direction.
struct Lobe {
  // The BSDF times the cosine, or the albedo times the phase function.
  value: vec3f,
  // Per solid angle: of drawing this direction, and of drawing `back` on arriving along it.
  forward: f32,
  reverse: f32,
}

fn vertexOnSurface(surface: Surface, ray: Ray) -> Vertex {
  let fromFront = dot(ray.direction, surface.normal) < 0.0;
  let side = select(-1.0, 1.0, fromFront);
  let normal = side * surface.normal;
  let position = surface.position + surface.gap * normal;
  let material = materialAt(surface.material);
  return Vertex(position, surface.gap, normal, side * surface.shading, -ray.direction, fromFront, material, surface.material, 0);
}

fn isParticle(vertex: Vertex) -> bool {
#if MEDIUM
  return vertex.material.kind == PARTICLE;
#else
  return false;
#endif
}

fn isSpecular(vertex: Vertex) -> bool {
#if SPECULAR
  return vertex.material.kind == MIRROR || vertex.material.kind == GLASS;
#else
  return false;
#endif
}

fn isGlossy(vertex: Vertex) -> bool {
#if GLOSSY
  return vertex.material.kind == PBR || vertex.material.kind == PBR_UNCOUPLED;
#else
  return false;
#endif
}

#if MEDIUM
fn vertexAtParticle(position: vec3f, back: vec3f, substance: Substance) -> Vertex {
  let material = Material(substance.albedo, PARTICLE, substance.g, 0, 0, 0, vec3f(0), false);
  return Vertex(position, 0, back, back, back, true, material, 0, substance.extinction);
}
#endif

// Turns a density per solid angle, over distance², into one per area; or, with σt, per volume.
fn cosineAt(vertex: Vertex, direction: vec3f) -> f32 {
  return select(max(abs(dot(vertex.normal, direction)), 1e-6), vertex.extinction, isParticle(vertex));
}

fn shadingNormal(vertex: Vertex) -> vec3f {
#if SMOOTH
  return vertex.shading;
#else
  return vertex.normal;
#endif
}

// A shading normal that faces away from `towards` would shade it black, so the true normal stands in.
fn normalFacing(vertex: Vertex, towards: vec3f) -> vec3f {
#if SMOOTH
  if (dot(vertex.shading, towards) > 0.0) { return vertex.shading; }
#endif
  return vertex.normal;
}

// Whether the shading normal differs from the true one.
fn isBent(vertex: Vertex) -> bool {
#if SMOOTH
  return !isParticle(vertex) && any(vertex.shading != vertex.normal);
#else
  return false;
#endif
}

// At a bent vertex, light can leave in directions that the lobe round the shading normal never draws. This share of
// light paths is drawn round the true normal, to reach them.
const UNBENT_SHARE = 0.1;

// Shading normals make scattering asymmetric. This restores the camera's image on a light path (Veach 1997, §5.3).
fn adjointFactor(vertex: Vertex, normal: vec3f, direction: vec3f) -> f32 {
  let above = dot(normal, vertex.back) * dot(vertex.normal, direction);
  return abs(above) / max(abs(dot(vertex.normal, vertex.back) * dot(normal, direction)), 1e-12);
}

fn sharesNormal(vertex: Vertex, direction: vec3f) -> bool {
  return (dot(vertex.shading, vertex.back) > 0.0) == (dot(vertex.shading, direction) > 0.0);
}

// Not for a specular vertex.
fn lobeAt(vertex: Vertex, direction: vec3f, fromLight: bool) -> Lobe {
  let towardsCamera = select(vertex.back, direction, fromLight);
  let normal = normalFacing(vertex, towardsCamera);
  let cosOut = dot(normal, direction);
  let cosBack = dot(normal, vertex.back);
  let open = min(min(cosOut, cosBack), dot(vertex.normal, direction)) > 0.0;
  var forward = select(0.0, cosOut / PI, open);
  var reverse = select(0.0, cosBack / PI, open);
#if MEDIUM
  if (isParticle(vertex)) {
    forward = phase(-vertex.back, direction, vertex.material.spread);
    reverse = forward;
  }
#endif
  var lobe = Lobe(vertex.material.color * forward, forward, reverse);
#if GLOSSY
  if (isGlossy(vertex) && open) { lobe = glossyLobe(vertex.material, normal, vertex.back, direction); }
#endif
#if SMOOTH
  if (isBent(vertex) && open) {
    let byLobe = select(0.0, select(lobe.reverse, lobe.forward, fromLight), sharesNormal(vertex, direction));
    let byLightPath = mix(byLobe, dot(vertex.normal, towardsCamera) / PI, UNBENT_SHARE);
    if (fromLight) { lobe = Lobe(lobe.value * adjointFactor(vertex, normal, direction), byLightPath, lobe.reverse); } else { lobe.reverse = byLightPath; }
  }
#endif
  return lobe;
}

// With the density `lobeAt(vertex, …, false).forward`.
fn sampleDirection(vertex: Vertex, given: vec2f) -> vec3f {
  var u = given;
  var axis = normalFacing(vertex, vertex.back);
#if GLOSSY
  if (isGlossy(vertex)) {
    let chance = specularChance(vertex.material, dot(axis, vertex.back));
    if (u.x < chance) { return sampleGgx(axis, vertex.back, vertex.material.spread, vec2f(u.x / chance, u.y)); }
    u.x = min((u.x - chance) / (1.0 - chance), BELOW_ONE);
  }
#endif
  var versine = 1.0 - sqrt(1.0 - u.x);
#if MEDIUM
  if (isParticle(vertex)) {
    axis = -vertex.back;
    versine = samplePhaseVersine(vertex.material.spread, u.x);
  }
#endif
  return around(axis, versine, u.y);
}
