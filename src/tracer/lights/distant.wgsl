#if SUN || SKY
// The sun and the sky. Their light paths start on a disc across one of two balls, each half of the time.

fn discDensity(ball: vec4f, ray: Ray) -> f32 {
  let radius2 = ball.w * ball.w;
  return select(0.0, 0.5 / (PI * radius2), squared(cross(ball.xyz - ray.origin, ray.direction)) <= radius2);
}

// Per area across the ray.
fn lineDensity(ray: Ray) -> f32 { return discDensity(world.wholeBall, ray) + discDensity(world.focusBall, ray); }

fn distantLight(kind: u32, radiance: vec3f, solidAngle: f32, ray: Ray) -> Light {
  return Light(radiance, world.connectChances[kind] / solidAngle, world.emitChances[kind] * lineDensity(ray) / solidAngle, 0);
}

// For a ray that points into the sun.
fn sunLight(ray: Ray) -> Light { return distantLight(SUN, world.sunRadiance, 2.0 * PI * world.sunVersine, ray); }
fn skyLight(ray: Ray) -> Light { return distantLight(SKY, world.sky, 4.0 * PI, ray); }

#if LIGHT_PATHS
fn emitFromAfar(choice: Choice, place: vec2f, heading: vec2f) -> Emission {
  let isSun = choice.kind == SUN;
  let towards = around(world.sunDirection, heading.x * select(2.0, world.sunVersine, isSun), heading.y);
  let ball = select(world.wholeBall, world.focusBall, choice.u < 0.5);
  let onDisc = Ray(ball.xyz + across(towards, place.y) * ball.w * sqrt(place.x), towards);
  var light = skyLight(onDisc);
  if (isSun) { light = sunLight(onDisc); }
  // Rounding can put the disc's very rim outside it.
  if (light.emit == 0.0) { return Emission(); }
  let outside = onDisc.origin + towards * (dot(world.wholeBall.xyz - onDisc.origin, towards) + world.wholeBall.w);
  return Emission(Ray(outside, -towards), light.radiance / light.emit, light.emit, choice.kind, 0, vec3f(0));
}
#endif
#endif
