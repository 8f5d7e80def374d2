#if RECORD
// Writes down the paths behind one pixel, for `tracePaths`. recorder.ts reads them.

const MOST_VERTICES = 48u;
const MOST_RECORDS = 512u;

struct RecordedVertex {
  position: vec3f,
  // A material's kind; or one of those below.
  kind: f32,
  throughput: vec3f,
  distance: f32,
  light: vec3f,
  density: f32,
  weights: vec4f,
  // The far end of the brightest connection from here, and how bright that was.
  link: vec4f,
}

const START = 6.0;
const ESCAPE = 7.0;

struct Record {
  light: vec3f,
  fromLight: f32,
  replicate: f32,
  sample: f32,
  vertexCount: f32,
  vertices: array<RecordedVertex, MOST_VERTICES>,
}

struct Records {
  count: atomic<u32>,
  paths: array<Record>,
}

@group(0) @binding(16) var<storage, read_write> records: Records;

var<private> record: Record;
var<private> finds: bool;

// A path that is too long keeps its first vertices, and its latest in the last place.
fn latestRecorded() -> u32 { return min(u32(record.vertexCount), MOST_VERTICES) - 1u; }

fn recordStart(path: Path) {
  record.vertices[0] = RecordedVertex(path.ray.origin, START, path.throughput, 0, vec3f(0), 0, vec4f(-1), vec4f(0));
  record.vertexCount = 1.0;
}

fn recordLanding(path: Path, landing: Landing) {
  record.vertexCount += 1.0;
  record.vertices[latestRecorded()] = RecordedVertex(
    select(landing.vertex.position, path.ray.origin + 2.0 * world.wholeBall.w * path.ray.direction, landing.escaped),
    select(f32(landing.vertex.material.kind), ESCAPE, landing.escaped),
    path.throughput, landing.distance,
    vec3f(0), select(0.0, 1.0 / path.sparsity, path.sparsity > 0.0),
    vec4f(-1), vec4f(0),
  );
}

fn recordFind(technique: u32, pixel: u32, light: vec3f, weight: f32, other: vec3f) {
  if (batch.firstPixel + pixel != batch.recordedPixel) { return; }
  let vertex = &record.vertices[latestRecorded()];
  finds = true;
  record.light += light;
  vertex.light += light;
  vertex.weights[technique] = weight;
  if (technique != HIT && luminance(light) > vertex.link.w) { vertex.link = vec4f(other, luminance(light)); }
}

fn recordEnd(fromLight: bool) {
  let isOurs = select(batch.firstPixel + work.pixel == batch.recordedPixel, finds, fromLight);
  if (isOurs && luminance(record.light) > batch.recordedAbove) {
    record.fromLight = f32(fromLight);
    record.replicate = f32(batch.firstReplicate + work.replicate);
    record.sample = f32(batch.firstSample + work.sample);
    let index = atomicAdd(&records.count, 1u);
    if (index < MOST_RECORDS) { records.paths[index] = record; }
  }
  record.light = vec3f(0);
  finds = false;
}
#endif
