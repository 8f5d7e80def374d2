#if BVH
// A tree with four children a node, whose boxes are bytes on the node's own grid. bvh.ts writes it.

struct Node {
  // Byte q stands for origin + size × (1 + q / 256).
  origin: vec3f,
  lowX: u32,
  size: vec3f,
  highX: u32,
  // Low y, high y, low z, high z.
  rest: vec4u,
  // A node's number; or a leaf: the top bit, its class in 4 bits, its count less 1 in 3, and its first primitive.
  children: vec4u,
}

@group(0) @binding(9) var<storage> nodes: array<Node>;

const LEAF = 0x80000000u;

// Not in the function, where it would be zeroed for every ray.
var<private> stack: array<u32, STACK_SIZE>;

// Each byte is dropped into the mantissa of 1.0, which is cheaper than converting it.
fn planes(bytes: u32) -> vec4f {
  let moved = vec4u(bytes << 15u, bytes << 7u, bytes >> 1u, bytes >> 9u);
  return bitcast<vec4f>((moved & vec4u(0x007f8000u)) | vec4u(0x3f800000u));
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
      let scale = node.size * inverse;
      let shift = (node.origin - ray.origin) * inverse;
      let low = vec3u(node.lowX, node.rest.xz);
      let high = vec3u(node.highX, node.rest.yw);
      let front = select(low, high, backwards);
      let back = select(high, low, backwards);
      let enter = max(
        max(planes(front.x) * scale.x + shift.x, planes(front.y) * scale.y + shift.y),
        max(planes(front.z) * scale.z + shift.z, vec4f(0)),
      );
      let leave = min(
        min(planes(back.x) * scale.x + shift.x, planes(back.y) * scale.y + shift.y),
        min(planes(back.z) * scale.z + shift.z, vec4f(hit.distance)),
      );
      // Sort by distance, with the child's place in the two lowest bits.
      let met = (enter <= leave * (1.0 + 0x1p-18)) & (node.children != vec4u(NONE));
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
