#if MEDIUM
// Henyey–Greenstein. Both directions are directions of travel, so g > 0 is forward.

// Per solid angle. 1 + g² − 2g cos θ is written as a squared length, which keeps its digits at the peak.
fn phase(before: vec3f, after: vec3f, g: f32) -> f32 {
  let inverse = inverseSqrt(squared(after - g * before));
  return (1.0 - g * g) * inverse * inverse * inverse / (4.0 * PI);
}

// 1 − cos θ, drawn from `phase`. Nothing is divided by g, so it is continuous through 0.
fn samplePhaseVersine(g: f32, u: f32) -> f32 {
  let bent = 2.0 * u * (1.0 - g) / (1.0 + g - 2.0 * g * u);
  return bent * (1.0 - 0.5 * g * (2.0 - bent));
}
#endif
