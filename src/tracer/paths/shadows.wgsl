// Shadow rays. A connection asks `looksClear`, works its find out, and hands that to `contributeIfClear`.

// Set by `traceLeg`: the leg must be traced again in the next step.
var<private> legWaits: bool;

#if TREE_TRIPS && !RECORD
// Few of a GPU's lanes need the tree at once, and the rest stand idle meanwhile. So lanes make their trips through it
// together, every few steps. A leg that nears the tree waits for the next trip. A shadow ray that does holds nothing up:
// it waits in a queue, for a trip that the lane's leg does not need.

struct Shadow {
  origin: vec3f,
  reach: f32,
  direction: vec3f,
  pixel: u32,
  light: vec3f,
}

// A step adds two at most.
const MOST_WAITING = 4u;
var<private> shadows: array<Shadow, MOST_WAITING + 2u>;
var<private> waiting: u32;
var<private> stepsToTrip: u32;

fn looksClear(mask: u32, ray: Ray, reach: f32) -> bool { return meetListed(Hit(reach, NONE), ray, mask).primitive == NONE; }

fn contributeIfClear(find: Find, ray: Ray, reach: f32) {
  if (!nearsTree(ray, reach)) {
    contribute(find);
    return;
  }
  shadows[waiting] = Shadow(ray.origin, reach, ray.direction, find.pixel, find.unweighted * find.weight);
  waiting++;
}

// Finishes a leg's hit in the tree if `isNeeded`, else settles a shadow ray; then more, until at most `room` wait.
fn tripsThroughTree(ray: Ray, listedHit: Hit, isNeeded: bool, room: u32, fromLight: bool) -> Hit {
  var hit = listedHit;
  var isLeg = isNeeded;
  var goes = isLeg || waiting > 0u;
  while (goes) {
    var next = Shadow(ray.origin, hit.distance, ray.direction, 0, vec3f(0));
    if (!isLeg) {
      waiting--;
      next = shadows[waiting];
    }
    let met = meetTree(Hit(next.reach, NONE), Ray(next.origin, next.direction), !isLeg);
    if (isLeg && met.primitive != NONE) { hit = met; }
    if (!isLeg && met.primitive == NONE) {
      contribute(Find(select(CONNECT, SPLAT, fromLight), shadows[waiting].pixel, 0, shadows[waiting].light, 1, ray.origin));
    }
    isLeg = false;
    goes = waiting > room;
  }
  return hit;
}

fn traceLeg(ray: Ray, reach: f32, fromLight: bool) -> Hit {
  let hit = meetListed(Hit(reach, NONE), ray, NONE);
  let isNeeded = nearsTree(ray, hit.distance);
  let isTrip = stepsToTrip == 0u || waiting > MOST_WAITING;
  legWaits = isNeeded && !isTrip;
  if (!isTrip) { return hit; }
  return tripsThroughTree(ray, hit, isNeeded, MOST_WAITING, fromLight);
}

fn countStep() { stepsToTrip = select(stepsToTrip, world.tripPeriod, stepsToTrip == 0u) - 1u; }
fn settleShadows(fromLight: bool) { tripsThroughTree(Ray(), Hit(), false, 0u, fromLight); }
#else
fn looksClear(mask: u32, ray: Ray, reach: f32) -> bool { return traceAmong(mask, ray, reach, true).primitive == NONE; }
fn contributeIfClear(find: Find, ray: Ray, reach: f32) { contribute(find); }
fn traceLeg(ray: Ray, reach: f32, fromLight: bool) -> Hit { return trace(ray, reach, false); }
fn countStep() {}
fn settleShadows(fromLight: bool) {}
#endif
