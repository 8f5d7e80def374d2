import type { Wire } from '../../kernels/widgets/protocol.js';
import type { Rect } from '../../src/figures/figure.js';
import { colorMaps } from '../../src/figures/palette.js';
import { type Look, type Scale, scaleLabels } from '../../src/figures/shade.js';
import { maxShownSide } from '../../src/figures/size.js';
import { element, followDrag, latestOnly, putTile, setLegend, setText } from '../dom.js';
import type { FigureModel } from '../model.js';
import type { Part } from '../slot.js';
import { Pane, type Patch } from './pane.js';
import { toolbar } from './toolbar.js';
import { clamp, Viewport } from './viewport.js';

/** A press that moves fewer CSS pixels than this is a click. */
const slop = 4;

/** The viewer for a picture or a comparison. `below` shows what a click on a pixel returns. */
export function imagePart(model: FigureModel, below: Part<'widget'>): Part<'image'> {
  let current: Wire & { kind: 'image' };
  let viewport = new Viewport({ width: 0, height: 0 });
  let detail: Patch | undefined;
  let dragged: Rect | undefined;
  let picked: Rect | undefined;
  let pointed: { x: number; y: number } | undefined;
  let wipe = 0.5;
  let chosen: Partial<Look> = {};

  const sources = [element('canvas', ''), element('canvas', '')];
  const panes = [new Pane(), new Pane()];
  const [scale, legend] = [element('div', 'ff-scale'), element('div', 'ff-legend')];
  const [probe, region] = [element('div', 'ff-readout ff-probe'), element('div', 'ff-readout ff-measured')];
  const sendLook = latestOnly<void>(() => model.request(current.path, 'look', chosen).then(refresh));
  const tools = toolbar(
    (change) => {
      chosen = { ...chosen, ...change };
      sendLook();
    },
    (factor) => {
      const focus = current.region?.rect ?? (current.picked ? picked : undefined);
      viewport.zoomBy(factor, focus && [focus.x + focus.width / 2, focus.y + focus.height / 2]);
      moved();
    },
  );
  const stage = element('div', 'ff-panes', ...panes.map((pane) => pane.element));
  const box = element('div', 'ff-image', tools.element, stage, scale, legend, probe, region);

  function draw(): void {
    const { size, pixels, look, names, overlay } = current;
    const patches = [{ rect: { x: 0, y: 0, ...pixels }, sources }, ...(detail ? [detail] : [])];
    const common = {
      size,
      viewport,
      patches,
      wipe,
      overlay,
      region: dragged ?? current.region?.rect,
      picked: current.picked ? picked : undefined,
    };
    panes[1]!.element.hidden = look.mode !== 'sideBySide';
    if (look.mode === 'sideBySide')
      panes.forEach((pane, i) => pane.draw({ ...common, images: [i], names: [names[i]!] }));
    else if (look.mode === 'wipe') panes[0]!.draw({ ...common, images: [0, 1], names });
    else panes[0]!.draw({ ...common, images: [0], names: [names.join(' − ')] });
    stage.classList.toggle('ff-zoomed', viewport.zoom > 1);
  }

  /** A large image arrives reduced, so the part on show is fetched again when zoomed. */
  const fetchDetail = latestOnly<void>(async () => {
    if (viewport.zoom === 1 || Math.max(current.pixels.width, current.pixels.height) <= maxShownSide) return;
    const rect = viewport.covered();
    const tiles = await model.request(current.path, 'detail', rect);
    detail =
      tiles?.length === current.tiles.length
        ? { rect, sources: tiles.map((tile) => putTile(element('canvas', ''), tile)) }
        : undefined;
    draw();
  });

  const readProbe = latestOnly<void>(async () => {
    const text = pointed && (await model.request(current.path, 'probe', pointed));
    const hints = [
      current.pickable && 'Click a pixel',
      viewport.zoom > 1 ? 'Drag to pan · Shift-drag for a region' : 'Drag for a region',
      'Ctrl-scroll to zoom',
    ];
    probe.textContent = (pointed && text) || hints.filter(Boolean).join(' · ');
    probe.classList.toggle('ff-hint', !(pointed && text));
  });

  function moved(): void {
    if (viewport.zoom === 1) detail = undefined;
    draw();
    fetchDetail();
    readProbe();
  }

  function refresh(wire: Wire | undefined): void {
    if (wire?.kind !== 'image') return;
    current = wire;
    detail = undefined;
    if (viewport.image.width !== wire.pixels.width || viewport.image.height !== wire.pixels.height) {
      [viewport, picked] = [new Viewport(wire.pixels), undefined];
    }
    wire.tiles.forEach((tile, i) => putTile(sources[i]!, tile));
    box.style.width = `${Math.max(240, wire.look.mode === 'sideBySide' ? 2 * wire.size.width + 6 : wire.size.width)}px`;
    box.classList.toggle('ff-strip', wire.pixels.height === 1);
    tools.update(wire);
    showScale(scale, wire.scale);
    setLegend(legend, wire.legend);
    setText(region, wire.region?.text);
    moved();
    if (wire.picked) void below.update({ kind: 'widget', path: '', id: wire.picked });
    else below.dispose?.();
  }

  function pan(pane: HTMLElement, press: PointerEvent): (event: PointerEvent) => void {
    const [x, y] = viewport.pointAt(press, pane);
    return (event) => {
      const [underX, underY] = viewport.pointAt(event, pane);
      viewport.moveTo(viewport.x + x - underX, viewport.y + y - underY);
      moved();
    };
  }

  function select(pane: HTMLElement, press: PointerEvent): (event: PointerEvent) => void {
    const from = viewport.pixelAt(press, pane);
    return (event) => {
      const to = viewport.pixelAt(event, pane);
      const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
      dragged = { x, y, width: Math.abs(to.x - from.x) + 1, height: Math.abs(to.y - from.y) + 1 };
      draw();
    };
  }

  async function click(pixel: { x: number; y: number }): Promise<void> {
    if (current.region) refresh(await model.request(current.path, 'region', { rect: null }));
    if (!current.pickable) return;
    picked = { ...pixel, width: 1, height: 1 };
    refresh(await model.request(current.path, 'pick', pixel));
  }

  for (const { element: pane, divider } of panes) {
    pane.onpointermove = (event) => {
      const pixel = viewport.pixelAt(event, pane);
      if (pixel.x === pointed?.x && pixel.y === pointed.y) return;
      pointed = pixel;
      readProbe();
    };
    pane.onpointerleave = () => {
      pointed = undefined;
      readProbe();
    };
    pane.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      viewport.zoomBy(2 ** -Math.max(-0.5, Math.min(0.5, event.deltaY / 60)), viewport.pointAt(event, pane));
      moved();
    };
    pane.onpointerdown = (press) => {
      if (press.button !== 0) return;
      if (press.target === divider) {
        return followDrag(pane, press, ({ clientX }) => {
          wipe = clamp((clientX - pane.getBoundingClientRect().left) / pane.clientWidth, 1);
          draw();
        });
      }
      const act = (viewport.zoom > 1 && !press.shiftKey ? pan : select)(pane, press);
      let far = false;
      const move = (event: PointerEvent): void => {
        far ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= slop;
        if (far) act(event);
      };
      followDrag(pane, press, move, async () => {
        if (!far) return click(viewport.pixelAt(press, pane));
        if (!dragged) return;
        const reply = await model.request(current.path, 'region', { rect: dragged });
        dragged = undefined;
        refresh(reply ?? current);
      });
    };
  }

  const resized = new ResizeObserver(() => current && draw());
  resized.observe(stage);

  return {
    element: box,
    footer: below.element,
    update: refresh,
    dispose() {
      resized.disconnect();
      below.dispose?.();
    },
  };
}

function showScale(box: HTMLElement, scale: Scale | undefined): void {
  box.hidden = !scale;
  if (!scale) return;
  const ramp = element('div', 'ff-ramp');
  ramp.style.background = `linear-gradient(to right, ${colorMaps[scale.map].join(', ')})`;
  const ticks = element('div', 'ff-ticks', ...scaleLabels(scale).map((label) => element('span', '', label)));
  box.replaceChildren(element('div', '', ramp, ticks), scale.label);
}
