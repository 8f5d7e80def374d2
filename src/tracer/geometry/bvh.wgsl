#if BVH
// A tree with four children a node, whose boxes are half floats on the node's own grid. bvh.ts writes it.

struct Node {
  origin: vec3f,
  step: f32,
  // On each axis: the four low sides, then the four high ones.
  x: vec4u,
  y: vec4u,
  z: vec4u,
  // A node's number; or a leaf: the top bit, its class in 4 bits, its count less 1 in 3, and its first primitive.
  children: vec4u,
}

@group(0) @binding(9) var<storage> nodes: array<Node>;

const LEAF = 0x80000000u;

// Not in the function, where it would be zeroed for every ray.
var<private> stack: array<u32, STACK_SIZE>;

// How far along the ray four sides are.
fn sidesAt(halves: vec2u, scale: f32, shift: f32) -> vec4f {
  return vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y)) * scale + shift;
}

fn nearsTree(ray: Ray, reach: f32) -> bool {
  let span = boxSpan(ray, world.treeMin, world.treeMax);
  // The ray's nearest point to the centre.
  let toCentre = 0.5 * (world.treeMin + world.treeMax) - ray.origin;
  let along = clamp(dot(toCentre, ray.direction), 0.0, max(reach, 0.0));
  let inBall = squared(toCentre - along * ray.direction) <= world.treeReach2 + 0x1p-36 * along * along;
  return inBall & (max(span.x, 0.0) <= min(span.y, reach) * (1.0 + 0x1p-18));
}

fn childFor(key: u32, children: vec4u) -> u32 {
  let pair = select(children.xy, children.zw, (key & 2u) != 0u);
  return select(pair.x, pair.y, (key & 1u) != 0u);
}

fn meetTree(nearest: Hit, ray: Ray, enough: bool) -> Hit {
  var hit = nearest;
  let inverse = reciprocal(ray.direction);
  let backwards = inverse < vec3f(0);
  var height = 0u;
  var next = 0u;
  loop {
    if (next < LEAF) {
      let node = nodes[next];
      let scale = node.step * inverse;
      let shift = (node.origin - ray.origin) * inverse;
      let x = select(node.x, node.x.zwxy, backwards.x);
      let y = select(node.y, node.y.zwxy, backwards.y);
      let z = select(node.z, node.z.zwxy, backwards.z);
      let enter = max(
        max(sidesAt(x.xy, scale.x, shift.x), sidesAt(y.xy, scale.y, shift.y)),
        max(sidesAt(z.xy, scale.z, shift.z), vec4f(0)),
      );
      let leave = min(
        min(sidesAt(x.zw, scale.x, shift.x), sidesAt(y.zw, scale.y, shift.y)),
        min(sidesAt(z.zw, scale.z, shift.z), vec4f(hit.distance)),
      );
      // Sort by distance, with the child's place in the two lowest bits.
      let met = enter <= leave * (1.0 + 0x1p-20);
      let keys = select(vec4u(NONE), (bitcast<vec4u>(enter) & vec4u(0x7ffffffcu)) | vec4u(0, 1, 2, 3), met);
      let near = min(keys.xz, keys.yw);
      let far = max(keys.xz, keys.yw);
      let middle = vec2u(max(near.x, near.y), min(far.x, far.y));
      let sorted = vec4u(min(near.x, near.y), min(middle.x, middle.y), max(middle.x, middle.y), max(far.x, far.y));
      if (sorted.y != NONE) {
        if (sorted.w != NONE) { stack[height] = childFor(sorted.w, node.children); height++; }
        if (sorted.z != NONE) { stack[height] = childFor(sorted.z, node.children); height++; }
        stack[height] = childFor(sorted.y, node.children);
        height++;
      }
      next = select(childFor(sorted.x, node.children), NONE, sorted.x == NONE);
    }
    if (next >= LEAF && next != NONE) {
      let index = next & 0xffffffu;
#if MIXED_TREE
      hit = meet(hit, stored(index), (next >> 27u) & 15u, LISTED + index, ray);
#else
      hit = meet(hit, stored(index), (next >> 27u) & 1u, LISTED + index, ray);
#endif
      if (enough && hit.primitive != NONE) { break; }
      // On to the leaf's next primitive.
      next = select(next + 1u - 0x1000000u, NONE, (next & 0x7000000u) == 0u);
    }
    if (next == NONE) {
      if (height == 0u) { break; }
      height--;
      next = stack[height];
    }
  }
  return hit;
}
#endif
