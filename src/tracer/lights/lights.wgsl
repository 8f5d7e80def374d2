// Every light gives two densities, and either may be 0 or change between passes. MIS does the rest.

const LAMP = 0u;
const SUN = 1u;
const SKY = 2u;
const GLOW = 3u;

// The light that reaches a point along one ray, before any medium dims it.
struct Light {
  radiance: vec3f,
  // Per solid angle at the point: of a connection choosing this ray.
  connect: f32,
  // Per solid angle and per area across the ray: of a light path starting along it.
  emit: f32,
  // Per solid angle at the point: of choosing the lamp by power, and the place on it by area.
  byArea: f32,
}

struct Connection {
  light: Light,
  direction: vec3f,
  distance: f32,
  // How far the shadow ray goes: short of the lamp itself. Below 0 if none is needed.
  reach: f32,
  // Aimed at glow: only the ray can tell what it meets.
  aimed: bool,
}

// The start of a light path.
struct Emission {
  ray: Ray,
  // Radiance over the chance of this ray. It is 0 if the path found no light to start from.
  power: vec3f,
  emit: f32,
  kind: u32,
  // Of a lamp: its number, and its front's normal.
  lamp: u32,
  normal: vec3f,
}

// Roughly where a vertex scatters light from: a cosine lobe, and a glossy one round `mirror`. All 0 favours no side.
struct Outlook {
  normal: vec3f,
  glossyShare: f32,
  mirror: vec3f,
  width2: f32,
}

fn outlookOf(vertex: Vertex) -> Outlook {
  if (isParticle(vertex)) { return Outlook(); }
  let normal = normalFacing(vertex, vertex.back);
#if GLOSSY
  if (isGlossy(vertex)) {
    let spread = vertex.material.spread;
    return Outlook(normal, specularChance(vertex.material, dot(normal, vertex.back)), reflect(-vertex.back, normal), 4.0 * spread * spread);
  }
#endif
  return Outlook(normal, 0, normal, 1);
}

struct Choice {
  kind: u32,
  // What is left of the random number.
  u: f32,
}

fn chooseKind(chances: vec4f, u: f32) -> Choice {
  var rest = u;
#if LAMPS
  if (rest < chances[LAMP]) { return Choice(LAMP, min(rest / chances[LAMP], BELOW_ONE)); }
  rest -= chances[LAMP];
#endif
#if SUN
  if (rest < chances[SUN]) { return Choice(SUN, rest / chances[SUN]); }
  rest -= chances[SUN];
#endif
#if SKY
  if (rest < chances[SKY]) { return Choice(SKY, rest / chances[SKY]); }
  rest -= chances[SKY];
#endif
#if DISCOVERY
  if (rest < chances[GLOW]) { return Choice(GLOW, min(rest / chances[GLOW], BELOW_ONE)); }
#endif
  return Choice(NONE, 0);
}

#if LAMPS || GLOW
// The light of a glowing surface that `ray` has hit.
fn surfaceLight(surface: Surface, ray: Ray, distance: f32) -> Light {
  let facing = -dot(surface.normal, ray.direction);
#if LAMPS
  if (!surface.isField) { return lampLight(lampAt(surface.lamp), ray.origin, distance, facing, lampChance(surface.lamp, ray.origin)); }
#endif
#if GLOW
  return glowLight(materialAt(surface.material), surface.position, ray, facing > 0.0);
#else
  return Light();
#endif
}
#endif

fn connectToLight(origin: vec3f, outlook: Outlook, u: vec3f) -> Connection {
#if ONLY_LAMPS
  return connectToLamp(origin, outlook, u);
#else
  let choice = chooseKind(world.connectChances, u.z);
#if LAMPS
  if (choice.kind == LAMP) { return connectToLamp(origin, outlook, vec3f(u.xy, choice.u)); }
#endif
#if SUN
  if (choice.kind == SUN) {
    let direction = around(world.sunDirection, u.x * world.sunVersine, u.y);
    return Connection(sunLight(Ray(origin, direction)), direction, FAR, FAR, false);
  }
#endif
#if SKY
  if (choice.kind == SKY) {
    let direction = sampleSphere(u.xy);
    return Connection(skyLight(Ray(origin, direction)), direction, FAR, FAR, false);
  }
#endif
#if DISCOVERY
  if (choice.kind == GLOW && targets.count > 0u) {
    return Connection(Light(vec3f(1), 1, 0, 0), aimAtGlow(origin, vec3f(u.xy, choice.u)), FAR, FAR, true);
  }
#endif
  return Connection(Light(), vec3f(0, 0, 1), 0, 0, false);
#endif
}

#if LIGHT_PATHS
// `place` picks the light and the point on it, and `heading` the direction.
fn emitFromLight(place: vec3f, heading: vec2f) -> Emission {
#if ONLY_LAMPS
  return emitFromLamp(place, heading);
#else
  let choice = chooseKind(world.emitChances, place.z);
#if LAMPS
  if (choice.kind == LAMP) { return emitFromLamp(vec3f(place.xy, choice.u), heading); }
#endif
#if SUN || SKY
  // Light from afar is spread by where it starts, so that takes the leg's numbers.
  if (choice.kind == SUN || choice.kind == SKY) { return emitFromAfar(choice, heading, place.xy); }
#endif
#if DISCOVERY
  if (choice.kind == GLOW && targets.count > 0u) { return emitFromGlow(vec3f(place.xy, choice.u), heading); }
#endif
  return Emission();
#endif
}

// The density with which a light path's first vertex would have connected to its start.
fn connectDensity(start: Emission, origin: vec3f, distance: f32) -> f32 {
  let towards = Ray(origin, -start.ray.direction);
#if SUN
  if (start.kind == SUN) { return sunLight(towards).connect; }
#endif
#if SKY
  if (start.kind == SKY) { return skyLight(towards).connect; }
#endif
#if DISCOVERY
  if (start.kind == GLOW) { return aimDensity(towards); }
#endif
#if LAMPS
  return lampLight(lampAt(start.lamp), origin, distance, dot(start.normal, start.ray.direction), lampChance(start.lamp, origin)).connect;
#else
  return 0.0;
#endif
}
#endif
