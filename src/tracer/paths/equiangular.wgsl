#if EQUIANGULAR
// A second particle on each leg, placed evenly in the angle that a lamp sees (Kulla and Fajardo 2012).

struct Leg {
  ray: Ray,
  span: vec2f,
  // Where the leg's own particle is, and its density per length. That is 0 if the leg ended otherwise.
  distance: f32,
  density: f32,
}

// The leg that led to the path's latest vertex.
var<private> lastLeg: Leg;

struct Sweep {
  // The nearest point of the leg's line to the lamp, and how near that is.
  foot: f32,
  height: f32,
  start: f32,
  angle: f32,
}

fn sweepOf(leg: Leg, lampPoint: vec3f) -> Sweep {
  let offset = lampPoint - leg.ray.origin;
  let foot = dot(offset, leg.ray.direction);
  let height = max(length(offset - foot * leg.ray.direction), 1e-6);
  let ends = vec2f(leg.span.x, min(leg.span.y, 1e12)) - foot;
  return Sweep(foot, height, ends.x, atan2(height * (ends.y - ends.x), height * height + ends.x * ends.y));
}

// Per length along the leg.
fn sweepDensity(sweep: Sweep, distance: f32) -> f32 {
  let along = distance - sweep.foot;
  return sweep.height / (max(sweep.angle, 1e-12) * (sweep.height * sweep.height + along * along));
}

// In the units of `light.connect`: relative to the leg having found its particle by free flight.
fn equiangularDensity(light: Light, lampPoint: vec3f) -> f32 {
  if (lastLeg.density == 0.0 || light.byArea == 0.0) { return 0.0; }
  return light.byArea * sweepDensity(sweepOf(lastLeg, lampPoint), lastLeg.distance) / lastLeg.density;
}

fn connectEquiangular(path: Path, landing: Landing) {
  let substance = substanceOf(path.inside);
  let density = select(0.0, substance.extinction * landing.transmittance, !landing.escaped && isParticle(landing.vertex));
  lastLeg = Leg(path.ray, landing.span, landing.distance, density);
  let bounces = path.bounces + 1u;
  let isDusty = landing.span.x < landing.span.y && substance.extinction > 0.0;
  if (!isDusty || !runs(EXTRA) || !withinLimits(bounces, path.diffuseBounces + 1u)) { return; }

  let u = drawExtra(path.bounces, 0u);
  let index = lampByPower(drawExtra(path.bounces, 1u).x);
  let lamp = lampAt(index);
  let point = pointOnLamp(lamp, u.yz);
  let sweep = sweepOf(lastLeg, point.position);
  // The tangent of a sum of angles, measured from the span's start so that a narrow sweep keeps its digits.
  let turn = u.x * sweep.angle;
  let advance = (sweep.height * sweep.height + sweep.start * sweep.start) * sin(turn) / (sweep.height * cos(turn) - sweep.start * sin(turn));
  let distance = clamp(landing.span.x + advance, landing.span.x, min(landing.span.y, 1e12));
  let vertex = vertexAtParticle(pointAlong(path.ray, distance), -path.ray.direction, substance);

  let connection = connectionTo(lamp, point, vertex.position, lampChance(index, vertex.position));
  let ray = Ray(vertex.position, connection.direction);
  let flight = substance.extinction * transmittanceOver(substance.extinction, landing.span, distance);
  if (!(largest(connection.light.radiance) * flight > 0.0) || !looksClear(world.towardLightMask, ray, connection.reach)) { return; }
  let lobe = lobeAt(vertex, ray.direction, false);
  let passing = transmittance(ray, connection.distance, path.inside);
  let own = connection.light.byArea * sweepDensity(sweep, distance);
  let densities = vec4f(lobe.forward * passing * flight, connection.light.connect * flight, own, 0);
  let value = path.throughput * lobe.value * connection.light.radiance * (passing * flight / own);
  contributeIfClear(findByMis(EXTRA, work.pixel, bounces, value, densities, point.position), ray, connection.reach);
}
#endif
