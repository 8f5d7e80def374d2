#if LIGHT_PATHS
// Paths from the lights: one for each camera path. They connect to the camera, and leave vertices for camera paths.

#if SPLATS
fn connectToCamera(path: Path, vertex: Vertex) {
  let offset = world.eye - vertex.position;
  let distance = length(offset);
  let ray = Ray(vertex.position, offset / distance);
  let pixel = pixelToward(-ray.direction);
  if (pixel == NONE) { return; }
  let lobe = lobeAt(vertex, ray.direction, true);
  if (!(largest(lobe.value) > 0.0) || !looksClear(world.betweenMask, ray, distance)) { return; }
  let reaching = cameraDensity(-ray.direction) * transmittance(ray, distance, path.inside) / (distance * distance);
  let densities = vec4f(reaching * cosineAt(vertex, ray.direction) * joinsBehind(path, lobe).xyz, 1);
  let value = path.throughput * lobe.value * reaching * throughDepthFog(distance);
  contributeIfClear(findByMis(SPLAT, pixel, path.bounces, value, densities, world.eye), ray, distance);
}
#endif

fn startLightPath(start: Emission) -> Path {
  var path = startPath(start.ray, start.power, 0u);
  path.far = only(HIT) / start.emit;
#if GLASS
  if (world.lampsNearGlass != 0u && (start.kind == LAMP || start.kind == GLOW)) { path.inside = solidsAround(start.ray); }
#endif
#if SHARES
  shareDraw = random();
#endif
#if RECORD
  recordStart(path);
#endif
  return path;
}

// Follows the path's ray to its next vertex, and offers that to the camera. False if the path ends.
fn extendLightPath(path: ptr<function, Path>, vertex: ptr<function, Vertex>, start: Emission, u: f32) -> bool {
  let landing = fly(path.ray, path.inside, u, true);
  if (legWaits) { return true; }
  *vertex = landing.vertex;
#if RECORD
  recordLanding(*path, landing);
#endif
  if (landing.escaped || !arrive(path, landing)) { return false; }
#if SINGLE_SCATTERING
  if (path.bounces > 1u && isAirParticle(*path, *vertex)) { return false; }
#endif
#if BIDIRECTIONAL
  if (path.bounces == 1u) {
    let direct = connectDensity(start, vertex.position, landing.distance);
    path.near = only(CONNECT) * (path.far[HIT] * direct / landing.transmittance);
  }
#endif
  if (!isSpecular(*vertex)) {
#if SPLATS
    if (runs(SPLAT)) { connectToCamera(*path, *vertex); }
#endif
#if BIDIRECTIONAL
    offerToCache(*path, *vertex);
#endif
#if PHOTONS
    if (isPhoton(*path, *vertex)) { offerToCache(*path, *vertex); }
#endif
  }
  return survives(path, *vertex, true);
}

@compute @workgroup_size(64)
fn traceFromLights(@builtin(global_invocation_id) id: vec3u) {
  if (!startWork(id.x)) { return; }
#if !SPLATS
  if (work.place >= batch.keepers) { return; }
  work.end = work.sample + 1u;
#endif
  // Light paths belong to no pixel, so all of a replicate's paths in this pass share one sequence.
  let seed = hash(hash(hash(~work.key) + batch.firstSample) + batch.firstPixel);
  let paths = work.end - work.sample;

  var path: Path;
  var vertex: Vertex;
  var start: Emission;
  var u: vec3f;
  loop {
    var alive = true;
    if (!legWaits) {
      let isNew = path.bounces == 0u;
      startOrKeepSample(isNew, seed, work.sample * batch.pixels + work.pixel);
      u = drawLeg(path.bounces);
      start = Emission();
      if (isNew) {
        start = emitFromLight(drawLight(0u), u.xy);
        alive = largest(start.power) > 0.0;
        if (alive) { path = startLightPath(start); }
      } else {
        alive = scatter(&path, vertex, u.xy, true);
      }
    }
    if (alive) { alive = extendLightPath(&path, &vertex, start, u.z); }
    countStep();
    if (!alive) {
#if RECORD
      recordEnd(true);
#endif
      path.bounces = 0u;
      work.sample++;
    }
    if (work.sample == work.end) { break; }
  }
  settleShadows(true);
#if BIDIRECTIONAL || PHOTONS
  closeCache(paths);
#endif
#if PHOTONS
  filePhoton();
#endif
}
#endif
