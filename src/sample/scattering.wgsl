// Parameters: the direction of travel, then g for a particle or −2 for the scene's first material, on a level surface.

fn benchVertex() -> Vertex {
  let ray = Ray(vec3f(0), inputVector(0u));
  if (parameter(3u) > -2.0) { return vertexAtParticle(ray.origin, -ray.direction, Substance(vec3f(1), 1, parameter(3u))); }
  var surface: Surface;
  surface.normal = vec3f(0, 0, 1);
  surface.shading = surface.normal;
  return vertexOnSurface(surface, ray);
}

fn drawDirection() {
  let vertex = benchVertex();
  let direction = sampleDirection(vertex, random3().xy);
  let lobe = lobeAt(vertex, direction, false);
  putDraw(direction, lobe.forward, luminance(lobe.value));
}

fn densityOf(direction: vec3f) -> f32 { return lobeAt(benchVertex(), direction, false).forward; }
