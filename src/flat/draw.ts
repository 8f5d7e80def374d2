// Turns flat scenes into drawings.
import type { FigureColor, DrawingFigure, Mark, PictureFigure } from '../figures/figure.js';
import type { Pixels } from '../image/types.js';
import { type Circle, Ray, Rectangle } from './ray.js';
import type { FlatScene } from './scene.js';
import { boxChain } from './shapes/box.js';
import { Disc } from './shapes/disc.js';
import { moved } from './shapes/outline.js';
import type { Outline } from './shapes/piece.js';
import { SEARCHED } from './shapes/sdf.js';
import type { Body, World } from './world.js';

/** Places in the palette, so that a thing has one colour in every figure. */
export const colors = { hit: 0, connect: 1, glow: 1, particle: 3, glass: 5, target: 2, dust: 4 } satisfies Record<
  string,
  FigureColor
>;

/** What a drawing of the world shows: its shapes, its eye and, unless it is far larger, its box of dust. */
export function extentOf({ bodies, camera, air }: World): Rectangle {
  const bounded = bodies.map(({ outline }) => outline.bounds).filter(({ size }) => size < SEARCHED.size);
  const things = Rectangle.around([...bounded, Rectangle.atPoint(camera.x, camera.y)]);
  const box = air.dust?.box;
  const showsDust = box && box.size < (bounded.length > 0 ? 20 * things.size : 1e13);
  const all = showsDust ? Rectangle.around([things, box]) : things;
  const [margin, middle] = [0.04 * all.size || 1, all.circle];
  const { size } = all;
  return Rectangle.around([all, Rectangle.atPoint(middle.x, middle.y).grown(size / 8)]).grown(margin);
}

/** An outline as one mark, the pen lifted between its chains. */
export function outlineMark(outline: Outline): Mark {
  if (outline instanceof Disc) return circleMark(outline);
  return { shape: 'path', points: outline.chains().flatMap((chain) => [...chain, NaN, NaN]) };
}

export function circleMark({ x, y, radius }: Circle): Mark {
  return { shape: 'circle', center: [x, y], radius };
}

export function rectanglesMark(rectangles: Rectangle[]): Mark {
  return { shape: 'path', points: rectangles.flatMap((rectangle) => [...boxChain(rectangle), NaN, NaN]) };
}

function bodyMarks({ outline, emission, inside }: Body, index: number, filled: boolean): Mark[] {
  const color: FigureColor = emission > 0 ? colors.glow : inside ? colors.glass : filled ? 'ink' : 'faint';
  const mark = { ...outlineMark(outline), color, handle: String(index) };
  const edge = { ...mark, size: emission > 0 ? 2.5 : 1.2 };
  // The fill is kept, unseen, over a backdrop: it is what the pointer grabs.
  return [{ ...mark, fill: true, opacity: !filled ? 0.01 : emission > 0 ? 0.7 : 0.18 }, edge];
}

function eyeMarks({ camera }: World, reach: number): Mark[] {
  const ray = new Ray();
  const points = [0, 1].flatMap((along) => {
    camera.shoot(ray, along);
    return [camera.x, camera.y, camera.x + reach * ray.dx, camera.y + reach * ray.dy, NaN, NaN];
  });
  return [
    { shape: 'path', points, handle: 'eye' },
    { shape: 'circle', center: [camera.x, camera.y], radius: reach / 7, fill: true, handle: 'eye' },
  ];
}

/** The scene with the shape, or the eye, that `handle` names moved by (dx, dy). */
function dragged(scene: FlatScene, handle: string, dx: number, dy: number): FlatScene {
  const [x, y] = scene.camera.position as [number, number];
  return handle === 'eye'
    ? { ...scene, camera: { ...scene.camera, position: [x + dx, y + dy] } }
    : { ...scene, shapes: scene.shapes.map((shape, i) => (i === Number(handle) ? moved(shape, dx, dy) : shape)) };
}

/** Draws the world over `under`. Dragging a shape or the eye shows `redo` of the changed scene. */
export function drawWorld(
  world: World,
  under: Mark[],
  redo: ((scene: FlatScene) => Promise<unknown>) | undefined,
  { extent = extentOf(world), backdrop }: { extent?: Rectangle; backdrop?: PictureFigure } = {},
): DrawingFigure {
  const box = world.air.dust?.box;
  const dust: Mark[] = [];
  if (box && !backdrop) {
    const { left, bottom, right, top } = extent;
    const seen = [Math.max(left, box.left), Math.max(bottom, box.bottom), Math.min(right, box.right)] as const;
    const mark = rectanglesMark([new Rectangle(...seen, Math.min(top, box.top))]);
    dust.push({ ...mark, color: colors.dust, fill: true, opacity: 0.12 });
  }
  const bodies = world.bodies.flatMap((body, i) => bodyMarks(body, i, !backdrop));
  return {
    kind: 'drawing',
    ...extent.corners,
    backdrop,
    marks: [...dust, ...under, ...bodies, ...(backdrop ? [] : eyeMarks(world, extent.size / 16))],
    onDrag: redo && ((handle, dx, dy) => redo(dragged(world.scene, handle, dx, dy))),
  };
}

/** One grey channel as a picture. */
export function greyPixels(width: number, mean: ArrayLike<number>, stderr: ArrayLike<number>): Pixels {
  const tripled = (values: ArrayLike<number>): Float32Array => {
    const rgb = new Float32Array(3 * values.length);
    for (let i = 0; i < rgb.length; i++) rgb[i] = values[(i / 3) | 0]!;
    return rgb;
  };
  return { width, height: mean.length / width, mean: tripled(mean), stderr: tripled(stderr) };
}
