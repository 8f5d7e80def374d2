#if PHOTONS
// A progressive photon map (Knaus and Zwicker 2011) for caustics on surfaces and for light inside milky glass.
// Each cell of a hashed grid keeps one of its photons, chosen evenly, and their count (Hachisuka and Jensen 2010).

// Two words a cell: the count, and the chosen photon under a random priority.
@group(0) @binding(15) var<storage, read_write> photonCells: array<atomic<u32>>;

// What the photons have already brought to a camera path.
const NOT_GATHERED = 0u;
const AT_SURFACE = 1u;
// The path has gone on from a surface through specular bounces alone: a light that it hits now is a caustic.
const CAUSTIC = 2u;
// It has gathered inside a solid, where photons bring all the light that starts any.
const ALL_GATHERED = 3u;

var<private> photonState: u32;

fn photonsCarry(light: Light) -> bool { return photonState >= CAUSTIC && light.emit > 0.0; }

fn isMilky(path: Path, vertex: Vertex) -> bool { return isParticle(vertex) && path.inside != 0u; }

fn isPhoton(path: Path, vertex: Vertex) -> bool {
  return isMilky(path, vertex) || (!isParticle(vertex) && path.diffuseBounces == 1u && path.bounces > 1u);
}

fn cellAt(position: vec3f) -> vec3i { return vec3i(floor(position / (2.0 * batch.photonRadius))); }

fn cellIndex(cell: vec3i) -> u32 {
  let bits = bitcast<vec3u>(cell);
  return 2u * cacheIndex(hash(hash(hash(bits.x) + bits.y) + bits.z) % batch.keepers);
}

fn filePhoton() {
  if (offered == 0.0) { return; }
  let at = cellIndex(cellAt(cache[cacheIndex(work.place)].position));
  atomicAdd(&photonCells[at], 1u);
  atomicMax(&photonCells[at + 1u], (randomBits() << 18u) | work.place);
}

// False if nothing is left for the path to find.
fn gatherPhotons(path: Path, vertex: Vertex) -> bool {
  if (photonState == ALL_GATHERED) { return true; }
  if (isSpecular(vertex)) {
    photonState = select(CAUSTIC, NOT_GATHERED, photonState == NOT_GATHERED);
    return true;
  }
  let milky = isMilky(path, vertex);
  photonState = select(select(AT_SURFACE, NOT_GATHERED, isParticle(vertex)), ALL_GATHERED, milky);
  if (photonState == NOT_GATHERED) { return true; }

  let radius = batch.photonRadius;
  let extent = PI * radius * radius * select(1.0, 4.0 / 3.0 * radius * vertex.extinction, milky);
  let corner = cellAt(vertex.position - radius);
  for (var i = 0; i < 8; i++) {
    let cell = corner + (vec3i(i, i >> 1u, i >> 2u) & vec3i(1));
    let at = cellIndex(cell);
    let count = atomicLoad(&photonCells[at]);
    if (count == 0u) { continue; }
    let photon = cache[cacheIndex(atomicLoad(&photonCells[at + 1u]) & 0x3ffffu)];
    let bounces = path.bounces + (photon.bounces >> 16u) - 1u;
    let isNear = all(cellAt(photon.position) == cell) && squared(photon.position - vertex.position) <= radius * radius;
    let isAlike = (photon.source >= AT_PARTICLE) == milky && (milky || dot(unpackDirection(photon.normal), vertex.normal) > 0.5);
    if (!isNear || !isAlike || !withinLimits(bounces, path.diffuseBounces + (photon.bounces & 0xffffu) - 1u)) { continue; }
    let towards = unpackDirection(photon.back);
    let scattered = lobeAt(vertex, towards, false).value / select(cosineAt(vertex, towards), 1.0, milky);
    let power = photon.throughput * (photon.standsFor * f32(count) / f32(batch.keepers));
    contribute(Find(EXTRA, work.pixel, bounces, path.throughput * scattered * power / extent, 1.0, photon.position));
  }
#if SKY || GLOW
  return true;
#else
  return !milky;
#endif
}
#endif
