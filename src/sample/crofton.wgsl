// Random lines through a ball, and their crossings with the scene.
// Inputs: the ball, how far from its centre the shapes may reach, and the number of lines that the last thread takes.

const LINES_A_THREAD = 8u;

fn countCrossings(isLast: bool) {
  let centre = vec3f(inputs[0], inputs[1], inputs[2]);
  let radius = inputs[3];
  var sum = 0.0;
  var squares = 0.0;
  var farthest = 0.0;
  for (var line = 0u; line < select(LINES_A_THREAD, u32(inputs[5]), isLast); line++) {
    // A uniform direction, and a uniform point of the disc across it.
    let direction = sampleSphere(random3().xy);
    let u = random3();
    let nearest = centre + across(direction, u.x) * radius * sqrt(u.y);
    var ray = Ray(nearest - 1.001 * inputs[4] * direction, direction);
    var crossings = 0.0;
    var inside = false;
    for (var i = 0; ; i++) {
      let hit = trace(ray, FAR, false);
      if (hit.primitive == NONE) { break; }
      if (i == MOST_CROSSINGS) {
        put(3u, 1);
        break;
      }
      let surface = surfaceAt(ray, hit);
      farthest = max(farthest, length(surface.position - centre) / radius);
      if (surface.isField) {
        // The march may stop just short at a crease and find it again, so only a change of side counts.
        let enters = dot(surface.normal, direction) < 0.0;
        crossings += f32(enters != inside);
        inside = enters;
        ray.origin += (hit.distance + 8.0 * surface.gap) * direction;
      } else {
        crossings += 1.0;
        ray = passThrough(ray, surface);
      }
    }
    sum += crossings;
    squares += crossings * crossings;
  }
  put(0u, sum);
  put(1u, squares);
  put(2u, farthest);
}
