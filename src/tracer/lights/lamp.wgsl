#if LAMPS
// Glowing triangles, parallelograms, discs and spheres. lamps.ts writes their rows.

struct Lamp {
  // A corner and its two edges; or the centre and two radii.
  origin: vec3f,
  kind: u32,
  first: vec3f,
  area: f32,
  second: vec3f,
  material: u32,
  normal: vec3f,
  // Its place among the leaves of the lamp tree.
  rank: u32,
  radiance: vec3f,
  oneSided: bool,
  // The share of its light paths that leave the front, and its share of all the lamps' power.
  frontShare: f32,
  powerShare: f32,
  isSplatted: bool,
}

fn lampRow(index: u32, row: u32) -> vec4f {
#if MANY_LAMPS
  return tables[world.lampsAt + 6u * index + row];
#else
  return world.onlyLamp[row];
#endif
}

fn lampAt(index: u32) -> Lamp {
  let a = lampRow(index, 0u);
  let b = lampRow(index, 1u);
  let c = lampRow(index, 2u);
  let d = lampRow(index, 3u);
  let e = lampRow(index, 4u);
  let f = lampRow(index, 5u);
  return Lamp(a.xyz, u32(a.w), b.xyz, b.w, c.xyz, u32(c.w), d.xyz, u32(d.w), e.xyz, e.w != 0.0, f.x, f.y, f.z != 0.0);
}

struct LampPoint {
  position: vec3f,
  normal: vec3f,
}

// Uniform by area.
fn pointOnLamp(lamp: Lamp, u: vec2f) -> LampPoint {
#if SPHERE_LAMPS
  if (lamp.kind == SPHERE) {
    let normal = sampleSphere(u);
    return LampPoint(lamp.origin + lamp.first.x * normal, normal);
  }
#endif
  var at = u;
#if TRIANGLE_LAMPS
  if (lamp.kind == TRIANGLE) { at = sqrt(u.x) * vec2f(1.0 - u.y, u.y); }
#endif
#if DISC_LAMPS
  if (lamp.kind == DISC) { at = sqrt(u.x) * across(vec3f(0, 0, 1), u.y).xy; }
#endif
  return LampPoint(lamp.origin + at.x * lamp.first + at.y * lamp.second, lamp.normal);
}

// The solid angle over which directions to the lamp are drawn evenly, or 0 where points are drawn by area.
fn sampledSolidAngle(lamp: Lamp, origin: vec3f) -> f32 {
#if SPHERE_LAMPS && CONES
  if (lamp.kind == SPHERE) {
    let sine2 = lamp.first.x * lamp.first.x / squared(lamp.origin - origin);
    return select(0.0, 2.0 * PI * coneVersine(sine2), sine2 < 0.9999);
  }
#endif
#if SPHERICAL_TRIANGLES
  if (lamp.kind == TRIANGLE || lamp.kind == PARALLELOGRAM) { return usableSolidAngle(halvesSeen(lamp, origin)); }
#endif
  return 0.0;
}

// `facing` is the cosine at the lamp, below 0 behind it. `chance` is that of connecting to this lamp from `origin`.
fn lampLight(lamp: Lamp, origin: vec3f, distance: f32, facing: f32, chance: f32) -> Light {
  let byArea = distance * distance / max(lamp.area * abs(facing), 1e-30);
  let solidAngle = sampledSolidAngle(lamp, origin);
  let side = select(1.0 - lamp.frontShare, lamp.frontShare, facing > 0.0);
  return Light(
    select(lamp.radiance, vec3f(0), lamp.oneSided && facing <= 0.0),
    world.connectChances[LAMP] * chance * select(byArea, 1.0 / solidAngle, solidAngle > 0.0),
    world.emitChances[LAMP] * lamp.powerShare * side / (PI * lamp.area),
    lamp.powerShare * byArea,
  );
}

fn connectionTo(lamp: Lamp, point: LampPoint, origin: vec3f, chance: f32) -> Connection {
  let offset = point.position - origin;
  let inverse = inverseSqrt(max(squared(offset), 1e-30));
  let direction = offset * inverse;
  let distance = squared(offset) * inverse;
  let facing = -dot(point.normal, direction);
  let reach = distance * (1.0 - 0x1p-17) - 2.0 * lampGap(lamp, point) / max(abs(facing), 1e-9);
  return Connection(lampLight(lamp, origin, distance, facing, chance), direction, distance, reach, false);
}

fn lampGap(lamp: Lamp, point: LampPoint) -> f32 {
#if SPHERE_LAMPS
  if (lamp.kind == SPHERE) { return gapAt(point.position) + 0x1p-21 * lamp.first.x; }
#endif
  return gapAt(point.position);
}

// A point of the lamp, drawn with the density that `lampLight` gives.
fn pointSeenFrom(origin: vec3f, lamp: Lamp, u: vec2f) -> LampPoint {
#if SPHERE_LAMPS && CONES || SPHERICAL_TRIANGLES
  let solidAngle = sampledSolidAngle(lamp, origin);
#endif
#if SPHERE_LAMPS && CONES
  if (lamp.kind == SPHERE && solidAngle > 0.0) {
    // From the angle θ in the cone to the angle at the sphere's centre, so that the point lies on the sphere.
    let radius = lamp.first.x;
    let away = origin - lamp.origin;
    let ratio = length(away) / radius;
    let versine = u.x * solidAngle / (2.0 * PI);
    let sine2 = versine * (2.0 - versine);
    let cosine = ratio * sine2 + (1.0 - versine) * sqrt(max(1.0 - ratio * ratio * sine2, 0.0));
    let normal = around(normalize(away), 1.0 - cosine, u.y);
    return LampPoint(lamp.origin + radius * normal, normal);
  }
#endif
#if SPHERICAL_TRIANGLES
  if (solidAngle > 0.0) { return LampPoint(pointBySolidAngle(lamp, origin, u), lamp.normal); }
#endif
  return pointOnLamp(lamp, u);
}

fn connectToLamp(origin: vec3f, outlook: Outlook, u: vec3f) -> Connection {
  let choice = descend(origin, outlook, false, u.z);
  let lamp = lampAt(choice.lamp);
  var connection = connectionTo(lamp, pointSeenFrom(origin, lamp, u.xy), origin, choice.chance);
  connection.light.radiance *= choice.boost;
  return connection;
}

#if LIGHT_PATHS
fn emitFromLamp(place: vec3f, heading: vec2f) -> Emission {
  let index = lampByPower(place.z);
  let lamp = lampAt(index);
  let point = pointOnLamp(lamp, place.xy);
  let front = heading.x < lamp.frontShare;
  let share = select(1.0 - lamp.frontShare, lamp.frontShare, front);
  let normal = select(-point.normal, point.normal, front);
  let slant = min(select(1.0 - heading.x, heading.x, front) / share, BELOW_ONE);
  let ray = Ray(point.position + lampGap(lamp, point) * normal, sampleCosine(normal, vec2f(slant, heading.y)));
  let emit = world.emitChances[LAMP] * lamp.powerShare * share / (PI * lamp.area);
  return Emission(ray, lamp.radiance / emit, emit, LAMP, index, point.normal);
}
#endif
#endif
