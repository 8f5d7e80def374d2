// Multiple importance sampling. `densities` holds, up to a common factor, how densely each technique makes the path.

// A camera path hits the light.
const HIT = 0u;
// A camera path connects to a light.
const CONNECT = 1u;
// The estimator's own: connections to cached light vertices, an equiangular particle, or photons.
const EXTRA = 2u;
// A light path connects to the camera.
const SPLAT = 3u;

fn only(technique: u32) -> vec4f { return select(vec4f(0), vec4f(1), vec4u(0, 1, 2, 3) == vec4u(technique)); }

// Decides which techniques run for this sample.
var<private> shareDraw: f32;

fn runs(technique: u32) -> bool {
#if SHARES
  let into = shareDraw - world.shareStarts[technique];
  return into >= 0.0 && into < world.shares[technique];
#else
  return true;
#endif
}

fn misWeight(technique: u32, densities: vec4f) -> f32 {
#if MIS
  let counted = min(densities * world.counts, vec4f(FAR));
#if BALANCE
  let scores = counted;
#else
  let relative = counted / max(largest(counted.xyz), counted.w);
#endif
#if SQUARES
  let scores = relative * relative;
#endif
#if ANY_POWER
  // A tie that rounding would break one way for one technique and the other way for another counts as a tie.
  let kept = (relative > vec4f(0)) & (relative >= vec4f(world.threshold * 0.999));
  let scores = select(vec4f(0), pow(relative, vec4f(world.exponent)), kept);
#endif
#if USER_HEURISTIC
  var weights = vec4f(0);
  for (var i = 0u; i < 4u; i++) {
    if (relative[i] > 0.0) { weights[i] = userHeuristic(relative[i], total(relative * (1.0 - only(i))), relative, i); }
  }
  let excess = total(weights) - 1.0;
  if (excess > 1e-4) { atomicMax(&tally.excess, bitcast<u32>(excess)); }
  if (excess < -1e-4) { atomicMax(&tally.shortfall, bitcast<u32>(-excess)); }
  return weights[technique];
#else
  return select(0.0, scores[technique] / total(scores), scores[technique] > 0.0);
#endif
#else
  return 1.0;
#endif
}
