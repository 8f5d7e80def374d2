#if BIDIRECTIONAL || PHOTONS
// Light vertices for camera paths to use. Each of a replicate's first light threads keeps one of the vertices that it
// meets, chosen evenly, which then stands for them all. So the cache has a fixed size and no order of threads matters.

struct CachedVertex {
  position: vec3f,
  // Vertices met for each path traced: 0 if the thread met none.
  standsFor: f32,
  throughput: vec3f,
  // Bounces in the high half, and diffuse bounces in the low.
  bounces: u32,
  far: vec3f,
  near: f32,
  back: u32,
  normal: u32,
  shading: u32,
  // A material; or AT_PARTICLE over the solids that the path is in.
  source: u32,
}

@group(0) @binding(14) var<storage, read_write> cache: array<CachedVertex>;

const AT_PARTICLE = 0x80000000u;

var<private> offered: f32;

fn cacheIndex(place: u32) -> u32 { return work.replicate * batch.keepers + place; }

fn offerToCache(path: Path, vertex: Vertex) {
  if (work.place >= batch.keepers || !(largest(vertex.material.color) > 0.0 || isGlossy(vertex))) { return; }
  offered += 1.0;
  if (random() * offered >= 1.0) { return; }
  cache[cacheIndex(work.place)] = CachedVertex(
    vertex.position, 0,
    path.throughput, (min(path.bounces, 0xffffu) << 16u) | min(path.diffuseBounces, 0xffffu),
    path.far.xyz, path.near[CONNECT] + path.near[EXTRA],
    packDirection(vertex.back), packDirection(vertex.normal), packDirection(shadingNormal(vertex)),
    select(vertex.materialIndex, AT_PARTICLE | path.inside, isParticle(vertex)),
  );
}

fn closeCache(paths: u32) {
  if (work.place < batch.keepers) { cache[cacheIndex(work.place)].standsFor = offered / f32(paths); }
}
#endif

#if BIDIRECTIONAL
fn restoreVertex(cached: CachedVertex) -> Vertex {
  let back = unpackDirection(cached.back);
#if MEDIUM
  if (cached.source >= AT_PARTICLE) { return vertexAtParticle(cached.position, back, substanceOf(cached.source - AT_PARTICLE)); }
#endif
  let normal = unpackDirection(cached.normal);
  return Vertex(cached.position, 0, normal, unpackDirection(cached.shading), back, true, materialAt(cached.source), cached.source, 0);
}

fn connectToCache(path: Path, vertex: Vertex) {
#if SINGLE_SCATTERING
  if (isAirParticle(path, vertex)) { return; }
#endif
  let cached = cache[cacheIndex(min(u32(random() * f32(batch.keepers)), batch.keepers - 1u))];
  let lightBounces = cached.bounces >> 16u;
  let bounces = path.bounces + lightBounces;
  if (cached.standsFor == 0.0 || !withinLimits(bounces, path.diffuseBounces + (cached.bounces & 0xffffu))) { return; }

  let other = restoreVertex(cached);
  let offset = other.position - vertex.position;
  let distance = length(offset);
  let ray = Ray(vertex.position, offset / distance);
  let here = lobeAt(vertex, ray.direction, false);
  let there = lobeAt(other, -ray.direction, true);
  let reach = distance * (1.0 - 0x1p-17);
  let scattered = here.value * there.value;
  if (!(largest(scattered) > 0.0) || !looksClear(world.betweenMask, ray, reach)) { return; }

  let reaching = transmittance(ray, distance, path.inside) / (distance * distance);
  let lightJoins = only(select(EXTRA, CONNECT, lightBounces == 1u)).xyz * cached.near + there.reverse * cached.far;
  let towardsLight = here.forward * cosineAt(other, ray.direction) * reaching * lightJoins;
  let towardsCamera = there.forward * cosineAt(vertex, ray.direction) * reaching * joinsBehind(path, here).zw;
  // Any edge of the path could have been the connection. Those count as one technique, shared by their densities.
  let edges = 1.0 + towardsLight.z + towardsCamera.x;
  let value = path.throughput * scattered * cached.throughput * (reaching * cached.standsFor / edges);
  contributeIfClear(findByMis(EXTRA, work.pixel, bounces, value, vec4f(towardsLight.xy, edges, towardsCamera.y), other.position), ray, reach);
}
#endif
