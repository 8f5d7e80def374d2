// Shared by the probes of gpu-draws.ts. The first inputs are parameters; directions to evaluate follow them.

fn parameter(i: u32) -> f32 { return inputs[i]; }
fn inputVector(at: u32) -> vec3f { return vec3f(inputs[at], inputs[at + 1u], inputs[at + 2u]); }

// A direction, and the weight that it carries. One that could not have been drawn is no draw, and is put as 0.
fn putDraw(direction: vec3f, density: f32, value: f32) {
  if (density == 0.0) { return; }
  for (var i = 0u; i < 3u; i++) { put(i, direction[i]); }
  put(3u, value / density);
}
