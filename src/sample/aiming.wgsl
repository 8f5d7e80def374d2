// Aims at the scene's lights from its camera's position.

fn drawDirection() {
  let connection = connectToLight(world.eye, Outlook(), random3());
  putDraw(connection.direction, connection.light.connect, 0);
}

// What the tracer tells a bounce of each light along the direction, whatever is in the way.
fn densityOf(direction: vec3f) -> f32 {
  let start = Ray(world.eye, direction);
  var sum = skyLight(start).connect;
  if (inCone(direction, world.sunDirection, world.sunVersine)) { sum += sunLight(start).connect; }
  var ray = start;
  for (var i = 0; i < MOST_CROSSINGS; i++) {
    let hit = trace(ray, FAR, false);
    if (hit.primitive == NONE) { break; }
    let surface = surfaceAt(ray, hit);
    if (surface.glows && !surface.isField) {
      // A sphere that is aimed at by its cone is met only on its near side.
      let lamp = lampAt(surface.lamp);
      let farSide = lamp.kind == SPHERE && dot(surface.normal, direction) > 0.0 && sampledSolidAngle(lamp, start.origin) > 0.0;
      if (!farSide) { sum += surfaceLight(surface, start, length(surface.position - start.origin)).connect; }
    }
    ray = passThrough(ray, surface);
  }
  return sum;
}
