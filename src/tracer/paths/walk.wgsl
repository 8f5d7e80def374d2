// The random walk that camera paths and light paths share.

struct Path {
  ray: Ray,
  throughput: vec3f,
  // Turns throughput into the share of the path's first strength that is left.
  strengthScale: f32,
  bounces: u32,
  diffuseBounces: u32,
  age: u32,
  inside: u32,
  // 1 over the density of the ray's direction. 0 after a specular bounce.
  sparsity: f32,
  // MIS as running sums (Georgiev 2012), one for each technique. If a path from the other end reaches this vertex with
  // density P and goes on with density r, the ways of joining the two further back have densities P (near + r far).
  near: vec4f,
  far: vec4f,
}

// The end of a leg.
struct Landing {
  escaped: bool,
  distance: f32,
  // The chance of getting this far.
  transmittance: f32,
  vertex: Vertex,
  surface: Surface,
  // The part of the ray that is in dust, up to the first surface.
  span: vec2f,
}

fn startPath(ray: Ray, throughput: vec3f, inside: u32) -> Path {
  return Path(ray, throughput, 1.0 / largest(throughput), 0, 0, 0, inside, 0, vec4f(0), vec4f(0));
}

// A particle is met as often as the light is dimmed, so no landing changes the throughput.
fn fly(ray: Ray, inside: u32, u: f32, fromLight: bool) -> Landing {
  var landing: Landing;
  var reach = FAR;
#if MEDIUM
  let substance = substanceOf(inside);
  let span = dustySpan(ray, inside);
  let flight = span.x + sampleFreeFlight(substance.extinction, u);
  reach = select(FAR, flight, flight < span.y);
#endif
#if EQUIANGULAR
  var hit = traceLeg(ray, FAR, fromLight);
  landing.span = vec2f(span.x, min(span.y, hit.distance));
  if (reach < hit.distance) { hit = Hit(reach, NONE); }
#else
  let hit = traceLeg(ray, reach, fromLight);
#endif
  landing.distance = hit.distance;
  landing.escaped = hit.distance >= FAR;
  landing.transmittance = 1.0;
#if MEDIUM
  landing.transmittance = transmittanceOver(substance.extinction, span, hit.distance);
  landing.vertex = vertexAtParticle(pointAlong(ray, reach), -ray.direction, substance);
#endif
  if (hit.primitive != NONE) {
    landing.surface = surfaceAt(ray, hit);
    landing.vertex = vertexOnSurface(landing.surface, ray);
  }
  return landing;
}

// Counts the scattering at the end of a leg. False if that is more than the limits allow.
fn arrive(path: ptr<function, Path>, landing: Landing) -> bool {
  let cosine = cosineAt(landing.vertex, landing.vertex.back);
  path.near *= landing.distance * landing.distance / (cosine * landing.transmittance);
  path.far /= cosine;
  path.bounces++;
  path.diffuseBounces += u32(!isSpecular(landing.vertex));
  return withinLimits(path.bounces, path.diffuseBounces);
}

fn withinLimits(bounces: u32, diffuseBounces: u32) -> bool {
#if DIFFUSE_LIMIT
  if (diffuseBounces > world.maxDiffuseBounces) { return false; }
#endif
  return bounces <= world.maxBounces;
}

fn isAirParticle(path: Path, vertex: Vertex) -> bool { return isParticle(vertex) && path.inside == 0u; }

// Russian roulette, on the strength that the path will have after scattering here.
fn survives(path: ptr<function, Path>, vertex: Vertex, fromLight: bool) -> bool {
  let albedo = select(vertex.material.color, min(vertex.material.color + 0.1, vec3f(1)), isGlossy(vertex));
  let strength = largest(path.throughput * albedo) * path.strengthScale;
  let ageing = select(4u, 1u, isParticle(vertex));
  path.age += ageing;
  if (!(strength > 0.0)) { return false; }
  if (path.bounces <= world.rouletteBounces) { return true; }
  let byStrength = min(strength / world.rouletteStrength, 1.0);
  // In a closed white room no path weakens, so old ones are thinned too.
  let chance = select(byStrength, byStrength * (1.0 - f32(ageing) / f32(world.oldAge)), path.age > world.oldAge);
  let u = random();
  if (u >= chance) {
    if (!fromLight && u < byStrength && atomicLoad(&tally.retired) < PLENTY) { atomicAdd(&tally.retired, 1u); }
    return false;
  }
  path.throughput /= chance;
  return true;
}

// Draws the next leg. False if it carries nothing.
fn scatter(path: ptr<function, Path>, vertex: Vertex, u: vec2f, fromLight: bool) -> bool {
#if SPECULAR
  if (isSpecular(vertex)) {
    let bounce = bounceSpecular(vertex, path.inside, u.x);
    let squeeze = bounce.ratio * bounce.ratio;
    // Refraction squeezes radiance into a narrower cone, but leaves a photon's power as it is.
    let gain = select(squeeze, 1.0, fromLight);
    path.ray = Ray(vertex.position - select(0.0, 2.0 * vertex.gap, bounce.crosses) * vertex.normal, bounce.direction);
    path.throughput *= vertex.material.color * gain;
    if (fromLight && isBent(vertex)) { path.throughput *= adjointFactor(vertex, vertex.shading, bounce.direction); }
    path.strengthScale /= gain;
    path.inside = bounce.inside;
    path.sparsity = 0.0;
    path.near = vec4f(0);
    path.far *= cosineAt(vertex, vertex.back) * squeeze;
    return dot(shadingNormal(vertex), vertex.back) > 0.0 && (dot(vertex.normal, bounce.direction) < 0.0) == bounce.crosses;
  }
#endif
  var direction = sampleDirection(vertex, u);
  let isAdjoint = fromLight && isBent(vertex);
#if SMOOTH
  if (isAdjoint) {
    if (random() < UNBENT_SHARE) { direction = sampleCosine(vertex.normal, u); } else if (!sharesNormal(vertex, direction)) { return false; }
  }
#endif
  let lobe = lobeAt(vertex, direction, fromLight);
  path.ray = Ray(vertex.position, direction);
  path.sparsity = 1.0 / lobe.forward;
  // The others are sampled exactly, so that a white furnace reads exactly 1.
  path.throughput *= select(vertex.material.color, lobe.value * path.sparsity, isGlossy(vertex) || isAdjoint);
  path.far = joinsBehind(*path, lobe) * (cosineAt(vertex, direction) * path.sparsity);
  path.near = only(EXTRA) * path.sparsity;
  return lobe.forward > 0.0;
}

fn joinsBehind(path: Path, lobe: Lobe) -> vec4f { return path.near + lobe.reverse * path.far; }
