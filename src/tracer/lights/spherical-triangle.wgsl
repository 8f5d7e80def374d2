#if LAMPS && SPHERICAL_TRIANGLES
// Directions spread evenly over a triangle or a parallelogram as a point sees it (Arvo 1995).

fn triangleSolidAngle(a: vec3f, b: vec3f, c: vec3f) -> f32 {
  return 2.0 * atan2(abs(dot(a, cross(b - a, c - a))), 1.0 + dot(a, b) + dot(b, c) + dot(c, a));
}

// The solid angles of the triangle at the lamp's corner, and of the rest of a parallelogram.
fn halvesSeen(lamp: Lamp, origin: vec3f) -> vec2f {
  let corner = lamp.origin - origin;
  let b = normalize(corner + lamp.first);
  let c = normalize(corner + lamp.second);
  let rest = triangleSolidAngle(normalize(corner + lamp.first + lamp.second), b, c);
  return vec2f(triangleSolidAngle(normalize(corner), b, c), select(0.0, rest, lamp.kind == PARALLELOGRAM));
}

// The construction loses its digits on a tiny triangle, where sampling by area is as good, and on a near-hemisphere.
fn usableSolidAngle(halves: vec2f) -> f32 {
  let sum = halves.x + halves.y;
  return select(0.0, sum, sum > 0.003 && sum < 6.2);
}

fn pointBySolidAngle(lamp: Lamp, origin: vec3f, u: vec2f) -> vec3f {
  let halves = halvesSeen(lamp, origin);
  let corner = lamp.origin - origin;
  let swept = u.x * (halves.x + halves.y);
  let isFirst = swept <= halves.x;
  let area = select(swept - halves.x, swept, isFirst);
  let a = normalize(select(corner + lamp.first + lamp.second, corner, isFirst));
  let b = normalize(corner + lamp.first);
  let c = normalize(corner + lamp.second);

  // The point on the arc from a to c that cuts off `area`, by the half-angle formula for a triangle's area.
  let along = normalize(c - a * dot(a, c));
  let half = 0.5 * area;
  let rise = sin(half) * (1.0 + dot(a, b));
  let run = cos(half) * abs(dot(a, cross(b, along))) - sin(half) * dot(b, along);
  let cut = ((run * run - rise * rise) * a + 2.0 * rise * run * along) / (run * run + rise * rise);

  // Then along the arc from b to that point, evenly in the cosine.
  let versine = u.y * 0.5 * squared(cut - b);
  let direction = (1.0 - versine) * b + sqrt(versine * (2.0 - versine)) * normalize(cut - b * dot(cut, b));
  return origin + direction * dot(corner, lamp.normal) / dot(direction, lamp.normal);
}
#endif
