import type { FlatGeometry } from '../scene.js';
import { Box } from './box.js';
import { capsule } from './capsule.js';
import { Disc } from './disc.js';
import type { Outline } from './piece.js';
import { closedChain, Polyline } from './polygon.js';
import { sdf } from './sdf.js';

/** Builds the outline of shape number `index` of the list called `listName`. */
export function outlineOf(shape: FlatGeometry, index: number, listName: string): Outline {
  switch (shape.type) {
    case 'disc':
      return new Disc(index, shape.center[0]!, shape.center[1]!, shape.radius);
    case 'box':
      return new Box(index, shape.center[0]!, shape.center[1]!, shape.halfSize[0]!, shape.halfSize[1]!);
    case 'segment': {
      const line = new Polyline(index, [...shape.from, ...shape.to]);
      return shape.radius ? capsule(line.pieces[0]!, shape.radius) : line;
    }
    case 'polygon':
      return new Polyline(index, closedChain(shape.points));
    case 'sdf':
      return sdf(index, shape.distance, shape.bounds, `${listName}[${index}]`);
  }
}

/** A copy of the shape, moved by (dx, dy). */
export function moved<Shape extends FlatGeometry>(shape: Shape, dx: number, dy: number): Shape {
  const shift = (point: readonly number[]): number[] => [point[0]! + dx, point[1]! + dy];
  switch (shape.type) {
    case 'disc':
    case 'box':
      return { ...shape, center: shift(shape.center) };
    case 'segment':
      return { ...shape, from: shift(shape.from), to: shift(shape.to) };
    case 'polygon':
      return { ...shape, points: shape.points.map(shift) };
    case 'sdf': {
      const { distance, bounds } = shape;
      return {
        ...shape,
        distance: (x: number, y: number) => distance(x - dx, y - dy),
        bounds: bounds && { min: shift(bounds.min), max: shift(bounds.max) },
      };
    }
  }
}
