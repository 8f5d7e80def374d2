// The edge of a small lamp in plain view has more noise than all the rest of an image. So points are drawn on such a
// lamp and added to the pixels that show them, which gives it far more samples than camera rays would.

fn isShownBySplats(path: Path, surface: Surface) -> bool {
#if LAMP_SPLATS
  return path.bounces == 0u && !surface.isField && lampAt(surface.lamp).isSplatted;
#else
  return false;
#endif
}

#if LAMP_SPLATS
fn splatLamp(u: vec3f) {
  let lamp = lampAt(lampByPower(u.z));
  let point = pointOnLamp(lamp, u.xy);
  let connection = connectionTo(lamp, point, world.eye, 0);
  let ray = Ray(world.eye, connection.direction);
  let pixel = pixelToward(ray.direction);
  if (!lamp.isSplatted || pixel == NONE || trace(ray, connection.reach, true).primitive != NONE) { return; }
  let passing = transmittance(ray, connection.distance, 0u) * throughDepthFog(connection.distance);
  // One point for each chunk stands for all of the chunk's samples.
  let density = connection.light.byArea * f32(batch.chunks) / f32(batch.samples);
#if RECORD
  recordStart(startPath(Ray(point.position, -ray.direction), connection.light.radiance, 0u));
#endif
  contribute(Find(SPLAT, pixel, 0, connection.light.radiance * (passing * cameraDensity(ray.direction) / density), 1, world.eye));
#if RECORD
  recordEnd(true);
#endif
}

@compute @workgroup_size(64)
fn splatLamps(@builtin(global_invocation_id) id: vec3u) {
  if (!startWork(id.x)) { return; }
  startSample(hash(hash(hash(work.key ^ 0x5bd1e995u) + batch.firstSample) + batch.firstPixel), work.place);
  splatLamp(draw(0u));
}
#endif
