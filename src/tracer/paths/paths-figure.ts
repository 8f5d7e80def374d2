// Draws recorded paths: over the picture or from the front, and from above.
import type { DrawingFigure, Figure, Mark, TableFigure } from '../../figures/figure.js';
import { formatNumber } from '../../figures/format.js';
import { luminanceAt } from '../../figures/tone.js';
import type { ImageData } from '../../image/types.js';
import { shapeBounds } from '../../scene/bounds.js';
import { project } from '../../scene/camera.js';
import { glows, materialOf } from '../../scene/check.js';
import type { Geometry, Scene, Vec3 } from '../../scene/types.js';
import * as v from '../../scene/vector.js';
import type { TracedPath } from './recorder.js';

type Flatten = (point: Vec3) => number[];

const WIDTH = 380;
const MOST_OUTLINES = 200;
const [BRIGHTEST, OTHERS, LAMP] = [1, 0, 3];

const pointsOf = (values: Float32Array): Vec3[] =>
  Array.from({ length: values.length / 3 }, (_, i) => [...values.subarray(3 * i, 3 * i + 3)]);

/** Dimmest first, so that the brightest is on top. */
function pathMarks(paths: TracedPath[], flatten: Flatten): Mark[] {
  return paths
    .flatMap((path, rank): Mark[] => {
      const [vertices, ends] = [pointsOf(path.vertices), pointsOf(path.connections)];
      const style = rank === 0 ? { color: BRIGHTEST } : { color: OTHERS, opacity: 0.6 };
      const links = ends.flatMap((end, i) =>
        Number.isNaN(end[0]) ? [] : [...flatten(vertices[i]!), ...flatten(end), NaN, NaN],
      );
      return [
        { shape: 'dots', points: vertices.filter((_, i) => path.kinds[i] !== 'escape').flatMap(flatten), ...style },
        { shape: 'path', points: vertices.flatMap(flatten), ...style },
        ...(rank === 0 ? [{ shape: 'path', points: links, dashed: true, size: 1, ...style } as const] : []),
      ];
    })
    .reverse();
}

function outline(shape: Geometry, flatten: Flatten): Mark {
  if (shape.type === 'sphere')
    return { shape: 'circle', center: flatten(shape.center) as [number, number], radius: shape.radius };
  if (shape.type === 'quad') return { shape: 'path', points: shape.corners.flatMap(flatten), closed: true };
  const { min, max } = shapeBounds(shape);
  const [[x0, y0], [x1, y1]] = [flatten(min), flatten(max)] as [[number, number], [number, number]];
  return { shape: 'path', points: [x0, y0, x1, y0, x1, y1, x0, y1], closed: true };
}

function drawing(title: string, scene: Scene, paths: TracedPath[], flatten: Flatten): DrawingFigure {
  const inScene = paths.flatMap((path) => pointsOf(path.vertices).filter((_, i) => path.kinds[i] !== 'escape'));
  const box = v.boxAround(
    [scene.camera.position, scene.camera.target, ...inScene].map((point) => [...flatten(point), 0]),
  );
  const { center, radius } = v.ballAround(box);
  const { min, max } = v.boxAt(center, 1.1 * radius || 1);
  const outlines = scene.shapes.slice(0, MOST_OUTLINES).map((shape): Mark => ({
    ...outline(shape as Geometry, flatten),
    color: glows(materialOf(scene, shape)) ? LAMP : 'faint',
  }));
  return {
    kind: 'drawing',
    title,
    min: [min[0], min[1]],
    max: [max[0], max[1]],
    marks: [...outlines, ...pathMarks(paths, flatten)],
    width: 0.75 * WIDTH,
  };
}

function vertexTable(path: TracedPath, spp: number): TableFigure {
  const weights = Object.entries(path.weights);
  const orBlank = (value: number): number | null => (Number.isNaN(value) ? null : value);
  return {
    kind: 'table',
    title: `The brightest, from the ${path.from}, adds ${formatNumber(path.luminance / spp)} to the pixel`,
    columns: ['vertex', 'distance', 'density', 'throughput', 'adds', ...weights.map(([name]) => `${name} weight`)],
    rows: path.kinds.map((kind, i) => [
      ...[
        kind,
        path.distances[i]!,
        path.densities[i]!,
        luminanceAt(path.throughputs, i),
        luminanceAt(path.contributions, i) / spp,
      ],
      ...weights.map(([, values]) => orBlank(values[i]!)),
    ]),
  };
}

/** `isPicture` is false if `image` holds only this pixel's samples. */
export function pathsFigure(
  { x, y, paths }: { x: number; y: number; paths: TracedPath[] },
  image: ImageData,
  isPicture: boolean,
): Figure {
  const { scene, width, height, mean, stderr } = image;
  const onFilm: Flatten = (point) => {
    const at = project(scene.camera, image, point);
    // The eye itself has no place on the film: it is behind this pixel.
    return v.length(v.subtract(point, scene.camera.position)) < 1e-4 * v.length(point) + 1e-9
      ? [x + 0.5, y + 0.5]
      : [at.x, at.y];
  };
  const front: Figure = isPicture
    ? { kind: 'picture', pixels: { width, height, mean, stderr }, overlay: pathMarks(paths, onFilm), width: WIDTH }
    : drawing('From the front', scene, paths, (point) => [point[0]!, point[1]!]);
  const above = drawing('From above', scene, paths, (point) => [point[0]!, -point[2]!]);
  return {
    kind: 'column',
    title: `The ${paths.length} brightest paths behind pixel (${x}, ${y})`,
    children: [
      { kind: 'row', children: [front, above] },
      ...paths.slice(0, 1).map((path) => vertexTable(path, image.spp)),
    ],
  };
}
