import type { Wire } from '../kernels/widgets/protocol.js';
import { element, followDrag, latestOnly, putTile, setLegend, svgElement } from './dom.js';
import type { FigureModel } from './model.js';
import type { Part } from './slot.js';

/** Marks over a backdrop. Dragging one that has a handle asks the kernel for the next figure. */
export function drawingPart(model: FigureModel): Part<'drawing'> {
  const backdrop = element('canvas', '');
  const [marks, grips, ghost] = [svgElement('ff-marks'), svgElement('ff-grips'), svgElement('ff-ghost')];
  const stage = element('div', 'ff-stage', backdrop, marks, ghost, grips);
  const legend = element('div', 'ff-legend');
  const box = element('div', 'ff-drawing', stage, legend);
  let current: Wire & { kind: 'drawing' };
  const copies = (): SVGElement[] =>
    [...marks.querySelectorAll('[data-handle]')].map((mark) => mark.cloneNode(true) as SVGElement);

  stage.addEventListener('pointerdown', (press) => {
    const { handle } = (press.target as SVGElement).dataset;
    if (handle === undefined || press.button !== 0) return;
    const { path, size, unitsPerPixel } = current;
    const units = (unitsPerPixel * size.width) / stage.clientWidth;
    let sent = 0;
    const send = latestOnly(([dx, dy]: [number, number]) =>
      model.request(path, 'drag', { handle, dx, dy, first: sent++ === 0 }),
    );
    // An outline follows the pointer at once, however long the kernel takes.
    ghost.replaceChildren(...copies().filter((mark) => mark.dataset.handle === handle));
    const move = (event: PointerEvent): void => {
      const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
      ghost.style.translate = `${x}px ${y}px`;
      send([x * units, -y * units]);
    };
    followDrag(stage, press, move, () => {
      ghost.replaceChildren();
      ghost.style.translate = '';
    });
  });

  return {
    element: box,
    update(wire) {
      current = wire;
      const { width, height } = wire.size;
      box.style.width = `${width}px`;
      stage.style.aspectRatio = `${width} / ${height}`;
      backdrop.hidden = !wire.backdrop;
      if (wire.backdrop) putTile(backdrop, wire.backdrop);
      for (const layer of [marks, grips, ghost]) layer.setAttribute('viewBox', `0 0 ${width} ${height}`);
      marks.innerHTML = wire.svg;
      grips.replaceChildren(...copies());
      setLegend(legend, wire.legend);
    },
  };
}
