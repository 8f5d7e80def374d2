#if SPECULAR
// Mirrors and glass, which scatter into single directions.

struct SpecularBounce {
  direction: vec3f,
  // The index left over the index entered. 1 on reflection.
  ratio: f32,
  // The solids that the path is in afterwards.
  inside: u32,
  crosses: bool,
}

fn bounceSpecular(vertex: Vertex, inside: u32, u: f32) -> SpecularBounce {
  let normal = shadingNormal(vertex);
#if GLASS
  if (vertex.material.kind == GLASS) {
    let solid = vertex.material.solid;
    let beyond = select(leaveSolid(inside, solid), enterSolid(inside, solid), vertex.fromFront);
    // The back of an open sheet is glass too, though the path never entered it.
    let here = select(inside, enterSolid(inside, solid), beyond == inside && !vertex.fromFront);
    let ratio = refractiveIndex(here) / refractiveIndex(beyond);
    let cosIn = dot(normal, vertex.back);
    let cosOut2 = 1.0 - ratio * ratio * (1.0 - cosIn * cosIn);
    if (cosOut2 > 0.0) {
      let cosOut = sqrt(cosOut2);
      let amplitudes = vec2f(ratio * cosIn - cosOut, cosIn - ratio * cosOut) / vec2f(ratio * cosIn + cosOut, cosIn + ratio * cosOut);
      if (u >= 0.5 * dot(amplitudes, amplitudes)) {
        return SpecularBounce(normalize((ratio * cosIn - cosOut) * normal - ratio * vertex.back), ratio, beyond, true);
      }
    }
  }
#endif
  return SpecularBounce(normalize(reflect(-vertex.back, normal)), 1, inside, false);
}
#endif
