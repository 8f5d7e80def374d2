// What a ray has hit.

struct Surface {
  // On the surface. A ray leaves from `gap` off it.
  position: vec3f,
  gap: f32,
  // Out of the front.
  normal: vec3f,
  shading: vec3f,
  material: u32,
  glows: bool,
  isField: bool,
  // How far off a field's crossing may be, along the ray.
  stride: f32,
  // Its number among the lamps, if it glows and is no field.
  lamp: u32,
}

// Several times the rounding in a point's distance from a surface.
fn gapAt(point: vec3f) -> f32 { return 0x1p-20 * (1.0 + largest(abs(point))); }

// A little short of `distance`, so that rounding cannot put the point behind a second wall.
fn pointAlong(ray: Ray, distance: f32) -> vec3f { return ray.origin + distance * (1.0 - 0x1p-19) * ray.direction; }

struct Struck {
  shape: Primitive,
  shapeClass: u32,
  // Its lamp if it is one, and else its material.
  owner: u32,
  normals: vec3u,
}

fn struckBy(hit: Hit) -> Struck {
#if STORED
  if (hit.primitive >= LISTED) {
    let detail = details[hit.primitive - LISTED];
    return Struck(stored(hit.primitive - LISTED), detail.w >> 28u, detail.w & 0xfffffffu, detail.xyz);
  }
#endif
  let row = 4u * hit.primitive;
  return Struck(Primitive(tables[row], tables[row + 1u], tables[row + 2u]), u32(tables[row + 3u].x), u32(tables[row + 3u].y), vec3u(0));
}

fn surfaceAt(ray: Ray, hit: Hit) -> Surface {
  let struck = struckBy(hit);
  let shape = struck.shape;
  let shapeClass = struck.shapeClass;
  let owner = struck.owner;
  let near = pointAlong(ray, hit.distance);
  var surface = Surface(near, gapAt(near), shape.a.xyz, shape.a.xyz, owner, (shapeClass & 1u) == 1u, false, 0, owner);
  var height = dot(shape.a.xyz, near) - shape.a.w;
#if SPHERES
  if (shapeClass >> 1u == SPHERE) {
    let outwards = near - shape.a.xyz;
    surface.normal = normalize(outwards);
    let isVast = shape.b.w != 0.0;
    surface.gap += select(0x1p-21 * shape.a.w, 0.0, isVast);
    height = select(dot(outwards, surface.normal) - shape.a.w, 0.5 * vastExcess(shape, near) / shape.a.w, isVast);
  }
#endif
#if FIELDS
  if (shapeClass >> 1u == FIELD) {
    let slope = fieldSlope(shape, near - shape.a.xyz);
    let steepness = length(slope.xyz);
    surface.normal = select(-ray.direction, slope.xyz / steepness, steepness > 1e-6);
    height = clamp(slope.w / max(steepness, 1e-6), -shape.c.x, shape.c.x);
    surface.isField = true;
    // At an edge the gradient misleads, so widen the gap until the field agrees on both sides.
    surface.gap += 0x1p-19 * largest(shape.b.xyz);
    surface.stride = shape.c.x;
    var side = 1.0;
    for (var i = 0; i < 8; i++) {
      let agrees = side * distanceTo(shape, near - shape.a.xyz + (side * surface.gap - height) * surface.normal) > 0.0;
      if (agrees && side < 0.0) { break; }
      if (agrees) { side = -1.0; } else { surface.gap = min(4.0 * surface.gap, max(surface.gap, surface.stride)); }
    }
  }
#endif
  surface.position = near - height * surface.normal;
  surface.shading = surface.normal;
#if SMOOTH
  let normals = struck.normals;
  if (any(normals != vec3u(0))) {
    let at = flatCoordinates(shape, surface.position);
    let blend = (1.0 - at.x - at.y) * unpackDirection(normals.x) + at.x * unpackDirection(normals.y) + at.y * unpackDirection(normals.z);
    let side = dot(blend, surface.normal);
    if (abs(side) > 1e-6) { surface.shading = normalize(blend * sign(side)); }
  }
#endif
#if LAMPS
  if (surface.glows && !surface.isField) { surface.material = lampAt(owner).material; }
#endif
  return surface;
}

// Surfaces that a line is followed through, at most.
const MOST_CROSSINGS = 256;

// The same ray, from just past the surface.
fn passThrough(ray: Ray, surface: Surface) -> Ray {
  let beyond = surface.normal * sign(dot(ray.direction, surface.normal)) * surface.gap + ray.direction * surface.stride;
  return Ray(surface.position + beyond, ray.direction);
}
