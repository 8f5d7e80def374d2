// A pinhole camera. The band of rows that is being rendered is its whole film.

// In pixels from the middle of the image.
fn filmCorner(pixel: u32) -> vec2f {
  return vec2f(f32(pixel % world.width), f32(pixel / world.width)) - 0.5 * vec2f(f32(world.width), f32(world.height));
}

fn cameraRay(corner: vec2f, u: vec2f) -> Ray {
#if JITTER
  let film = (corner + u) * world.pixelSize;
#else
  let film = (corner + 0.5) * world.pixelSize;
#endif
  return Ray(world.eye, normalize(world.forward + film.x * world.right - film.y * world.up));
}

// Per solid angle, for a ray through a random pixel of the band.
fn cameraDensity(direction: vec3f) -> f32 {
  let cosine = dot(direction, world.forward);
  return 1.0 / (f32(batch.pixels) * world.pixelSize * world.pixelSize * cosine * cosine * cosine);
}

// The pixel of the band that looks this way, or NONE.
fn pixelToward(direction: vec3f) -> u32 {
  let depth = dot(direction, world.forward);
  let size = vec2f(f32(world.width), f32(world.height));
  let film = vec2f(dot(direction, world.right), -dot(direction, world.up)) / (depth * world.pixelSize) + 0.5 * size;
  let pixel = u32(film.y) * world.width + u32(film.x) - batch.firstPixel;
  return select(NONE, pixel, depth > 0.0 && all(film >= vec2f(0)) && all(film < size) && pixel < batch.pixels);
}

// The share of a pixel that depth fog leaves to what lies at this distance.
fn throughDepthFog(distance: f32) -> f32 {
#if DEPTH_FOG
  return exp(-world.fogDensity * distance);
#else
  return 1.0;
#endif
}
