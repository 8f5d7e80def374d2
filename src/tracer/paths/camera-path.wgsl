// Paths from the camera. A thread starts its next sample as soon as one ends, so that no lane waits for a long path.

var<private> loneHits: u32;

// The way from a point on a light to the camera by light paths, with nothing for the techniques that don't use them.
fn byLightPaths(densities: vec4f) -> vec2f {
#if BIDIRECTIONAL
  return densities.zw;
#else
  return vec2f(0);
#endif
}

// The path has run into a light.
fn hitLight(path: Path, landing: Landing, light: Light, isSmall: bool) {
#if PHOTONS
  if (photonsCarry(light)) { return; }
#endif
  let sparsity = path.sparsity / landing.transmittance;
  var densities = vec4f(1, light.connect * sparsity, byLightPaths(light.emit * path.far));
  let end = path.ray.origin + min(landing.distance, 1e15) * path.ray.direction;
#if EQUIANGULAR
  densities[EXTRA] = equiangularDensity(light, end) * sparsity;
#endif
  loneHits += u32(isSmall && path.diffuseBounces > 0u && dot(densities.yzw, world.counts.yzw) == 0.0);
#if SHARES || USER_HEURISTIC
  // A light in plain view is shown whatever the techniques and weights.
  if (path.diffuseBounces == 0u) {
    contribute(Find(HIT, work.pixel, path.bounces, path.throughput * light.radiance, 1.0, end));
    return;
  }
#endif
  if (runs(HIT)) { contribute(findByMis(HIT, work.pixel, path.bounces, path.throughput * light.radiance, densities, end)); }
}

#if DISCOVERY
// Decides whether this step's connection aims at glow. It is the same in neighbouring lanes, so a share of aiming costs
// that share of the time. It starts at a random point, so every vertex aims with the right chance.
var<private> aimDraw: u32;
#endif

#if CONNECTS
fn drawConnection(bounces: u32) -> vec3f {
  var u = drawLight(bounces);
#if DISCOVERY
  let aiming = world.connectChances[GLOW];
  let others = total(world.connectChances) - aiming;
  u.z = select(select(1.0, u.z * others, others > 0.0), others + u.z * aiming, fraction(aimDraw) < aiming);
#endif
  return u;
}

fn connect(path: Path, vertex: Vertex) {
  var connection = connectToLight(vertex.position, outlookOf(vertex), drawConnection(path.bounces));
  let ray = Ray(vertex.position, connection.direction);
  let lobe = lobeAt(vertex, ray.direction, false);
  if (!(largest(lobe.value * connection.light.radiance) > 0.0)) { return; }
  if (!connection.aimed && !looksClear(world.towardLightMask, ray, connection.reach)) { return; }
#if DISCOVERY
  if (connection.aimed) {
    let hit = trace(ray, FAR, false);
    if (hit.primitive == NONE) { return; }
    let struck = struckBy(hit);
    if (struck.shapeClass != 2u * FIELD + 1u) { return; }
    let fromOutside = distanceTo(struck.shape, ray.origin - struck.shape.a.xyz) >= 0.0;
    connection.light = glowLight(materialAt(struck.owner), pointAlong(ray, hit.distance), ray, fromOutside);
    connection.distance = hit.distance;
    connection.reach = -1.0;
    // Rounding can put a cone's very rim outside it.
    if (connection.light.connect == 0.0) { return; }
  }
#endif
  let light = connection.light;
#if PHOTONS
  if (photonsCarry(light)) { return; }
#endif
  let passing = transmittance(ray, connection.distance, path.inside);
  let fromLight = light.emit * cosineAt(vertex, ray.direction) * passing * joinsBehind(path, lobe);
  var densities = vec4f(lobe.forward * passing, light.connect, byLightPaths(fromLight));
  let end = ray.origin + min(connection.distance, 1e15) * ray.direction;
#if EQUIANGULAR
  densities[EXTRA] = equiangularDensity(light, end);
#endif
  let value = path.throughput * lobe.value * light.radiance * (passing / light.connect);
  contributeIfClear(findByMis(CONNECT, work.pixel, path.bounces, value, densities, end), ray, connection.reach);
}
#endif

fn startCameraPath(ray: Ray, inside: u32) -> Path {
  var path = startPath(ray, vec3f(1), inside);
  path.near = only(SPLAT) / cameraDensity(ray.direction);
#if SHARES
  shareDraw = drawLight(0u).x;
#endif
#if RECORD
  recordStart(path);
#endif
#if PHOTONS
  photonState = NOT_GATHERED;
#endif
  return path;
}

// Follows the path's ray to its next vertex, and gathers the light there. False if the path ends.
fn extendCameraPath(path: ptr<function, Path>, vertex: ptr<function, Vertex>, u: f32) -> bool {
#if SINGLE_SCATTERING
  let mayScatter = !(path.bounces > 0u && isAirParticle(*path, *vertex));
#else
  let mayScatter = true;
#endif
  let landing = fly(path.ray, path.inside, u, false);
  if (legWaits) { return true; }
  *vertex = landing.vertex;
#if RECORD
  recordLanding(*path, landing);
#endif
#if DEPTH_FOG
  if (path.bounces == 0u) {
    let clear = throughDepthFog(landing.distance);
    contribute(Find(HIT, work.pixel, 0u, world.fogColor * (1.0 - clear), 1.0, world.eye));
    path.throughput *= clear;
    path.strengthScale /= max(clear, 1e-30);
  }
#endif
#if LAMPS || GLOW
  if (landing.surface.glows && !isShownBySplats(*path, landing.surface)) { hitLight(*path, landing, surfaceLight(landing.surface, path.ray, landing.distance), true); }
#endif
#if SKY
  if (landing.escaped) { hitLight(*path, landing, skyLight(path.ray), false); }
#endif
#if SUN
  if (landing.escaped && inCone(path.ray.direction, world.sunDirection, world.sunVersine)) {
    hitLight(*path, landing, sunLight(path.ray), true);
  }
#endif
#if CAMERA_SCATTERS
#if EQUIANGULAR
  if (mayScatter) { connectEquiangular(*path, landing); }
#endif
  if (landing.escaped || !mayScatter || !arrive(path, landing)) { return false; }
#if PHOTONS
  if (!gatherPhotons(*path, *vertex)) { return false; }
#endif
  if (!isSpecular(*vertex)) {
#if CONNECTS
    if (runs(CONNECT)) { connect(*path, *vertex); }
#endif
#if BIDIRECTIONAL
    if (runs(EXTRA)) { connectToCache(*path, *vertex); }
#endif
  }
  return survives(path, *vertex, false);
#else
  return false;
#endif
}

@compute @workgroup_size(64)
fn traceFromCamera(@builtin(global_invocation_id) id: vec3u) {
  if (!startWork(id.x)) { return; }
  let pixel = batch.firstPixel + work.pixel;
#if RECORD && !DISCOVERY
  if (pixel != batch.recordedPixel) { return; }
#endif
  let seed = hash(hash(work.key + batch.cameraScramble) + pixel);
  let film = filmCorner(pixel);
  var inside = 0u;
#if GLASS
  if (world.cameraNearGlass != 0u) { inside = solidsAround(Ray(world.eye, normalize(vec3f(0.31, 0.83, 0.47)))); }
#endif
  for (var layer = 1u; layer < world.layers; layer++) { sums[work.item * world.layers + layer] = vec4f(0); }

#if DISCOVERY
  aimDraw = hash(hash(work.key ^ batch.cameraScramble) + work.item / 64u);
#endif

  var path: Path;
  var vertex: Vertex;
  var u: vec3f;
  loop {
    var alive = true;
    if (!legWaits) {
      let isNew = path.bounces == 0u;
      startOrKeepSample(isNew, seed, batch.firstSample + work.sample);
      u = drawLeg(path.bounces);
#if SOBOL && MEDIUM && !JITTER
      if (isNew) { u.z = firstFlight(); }
#endif
      if (isNew) { path = startCameraPath(cameraRay(film, u.xy), inside); } else { alive = scatter(&path, vertex, u.xy, false); }
    }
    if (alive) { alive = extendCameraPath(&path, &vertex, u.z); }
    countStep();
#if DISCOVERY
    aimDraw += 0x9e3779b9u;
#endif
    if (!alive) {
#if RECORD
      recordEnd(false);
#endif
      path.bounces = 0u;
      work.sample++;
    }
    if (work.sample == work.end) { break; }
  }
  settleShadows(false);
  sums[work.item * world.layers] = vec4f(threadSum, 0);
  if (loneHits > 0u && atomicLoad(&tally.loneHits) < PLENTY) { atomicAdd(&tally.loneHits, loneHits); }
}
