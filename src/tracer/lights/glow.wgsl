#if GLOW
// Glowing distance fields, whose surface nothing can list. Paths note where they find it, and between passes
// src/glow turns the notes into targets.

fn glowLight(material: Material, position: vec3f, ray: Ray, fromFront: bool) -> Light {
  var light = Light(select(material.emission, vec3f(0), material.oneSided && !fromFront), 0, 0, 0);
#if DISCOVERY
  noteGlow(position, material.code);
  light.connect = aimDensity(ray);
  light.emit = select(0.0, croftonDensity(position), startsPhotons(material, fromFront));
#endif
  return light;
}
#endif

#if DISCOVERY
// Read this once before any loop over it: lavapipe crashes on a uniform buffer that is first read inside a loop.
@group(0) @binding(10) var<uniform> targets: Targets;
// For each cell: the brightest glow's code, then how far hits reach from each of the cell's six faces.
@group(0) @binding(11) var<storage, read_write> glowGrid: array<atomic<u32>>;

const GRID = 16u;
const CELL_STEPS = 65536u;

// Looks first: almost every hit changes nothing, and loads don't queue as writes do.
fn keepLargest(index: u32, value: u32) {
  if (atomicLoad(&glowGrid[index]) < value) { atomicMax(&glowGrid[index], value); }
}

fn noteGlow(position: vec3f, code: u32) {
  if (batch.notesGlow == 0u) { return; }
  let steps = vec3u(clamp((position - world.gridMin) * world.gridCellsPerLength * f32(CELL_STEPS), vec3f(0), vec3f(f32(GRID * CELL_STEPS - 1u))));
  let cell = steps / CELL_STEPS;
  let within = steps % CELL_STEPS;
  let at = 7u * (cell.x + GRID * (cell.y + GRID * cell.z));
  keepLargest(at, code);
  for (var axis = 0u; axis < 3u; axis++) {
    keepLargest(at + 1u + axis, CELL_STEPS - within[axis]);
    keepLargest(at + 4u + axis, within[axis] + 1u);
  }
}

fn chooseTarget(u: f32) -> vec4f {
  var index = 0u;
  let count = targets.count;
  while (index + 1u < count && u >= targets.chances[index].y) { index++; }
  return targets.balls[index];
}

fn targetVersine(ball: vec4f, origin: vec3f) -> f32 { return coneVersine(ball.w * ball.w / squared(ball.xyz - origin)); }

fn aimAtGlow(origin: vec3f, u: vec3f) -> vec3f {
  let ball = chooseTarget(u.z);
  return around(normalize(ball.xyz - origin), u.x * targetVersine(ball, origin), u.y);
}

// Per solid angle. Any cone that holds the direction could have given it.
fn aimDensity(ray: Ray) -> f32 {
  var sum = 0.0;
  let count = targets.count;
  for (var i = 0u; i < count; i++) {
    let ball = targets.balls[i];
    let versine = targetVersine(ball, ray.origin);
    sum += select(0.0, targets.chances[i].x / versine, inCone(ray.direction, normalize(ball.xyz - ray.origin), versine));
  }
  return world.connectChances[GLOW] * sum / (2.0 * PI);
}

// Light that goes into a solid is rarely seen, so it is left to the camera's paths wherever there are any.
fn startsPhotons(material: Material, outwards: bool) -> bool {
#if CAMERA_SCATTERS
  return outwards;
#else
  return outwards || !material.oneSided;
#endif
}

// Lines through a ball of radius r have density 1 / (4π²r²). Any ball that holds the point could have given the line.
fn croftonDensity(position: vec3f) -> f32 {
  var sum = 0.0;
#if LIGHT_PATHS
  let count = targets.count;
  for (var i = 0u; i < count; i++) {
    let ball = targets.balls[i];
    sum += select(0.0, targets.chances[i].z, squared(position - ball.xyz) <= ball.w * ball.w);
  }
#endif
  return world.emitChances[GLOW] * sum;
}

#if LIGHT_PATHS
// Follows a random line right through a target. One of its crossings starts the photon, and stands for them all.
fn emitFromGlow(place: vec3f, heading: vec2f) -> Emission {
  let ball = chooseTarget(place.z);
  let direction = sampleSphere(heading);
  let halfChord = ball.w * sqrt(1.0 - place.x);
  let middle = ball.xyz + across(direction, place.y) * ball.w * sqrt(place.x);
  var ray = Ray(middle - halfChord * direction, direction);
  var start = Emission(ray, vec3f(0), 0, GLOW, 0, vec3f(0));
  var position = middle;
  var crossings = 0.0;
  for (var i = 0; ; i++) {
    let hit = trace(ray, halfChord - dot(ray.origin - middle, direction), false);
    if (hit.primitive == NONE) { break; }
    if (i == MOST_CROSSINGS) {
      atomicAdd(&tally.tangled, 1u);
      break;
    }
    let surface = surfaceAt(ray, hit);
    let material = materialAt(surface.material);
    ray = passThrough(ray, surface);
    if (surface.glows && surface.isField && startsPhotons(material, dot(direction, surface.normal) > 0.0)) {
#if !CAMERA_SCATTERS
      noteGlow(surface.position, material.code);
#endif
      crossings += 1.0;
      if (random() * crossings < 1.0) {
        start.ray = ray;
        start.power = material.emission;
        position = surface.position;
      }
    }
  }
  start.emit = croftonDensity(position);
  start.power *= select(0.0, crossings / start.emit, start.emit > 0.0);
  return start;
}
#endif
#endif
