import type { WireImage } from '../../kernels/widgets/protocol.js';
import type { ToneCurve } from '../../src/figures/figure.js';
import { formatNumber } from '../../src/figures/format.js';
import type { Look } from '../../src/figures/shade.js';
import { element } from '../dom.js';

const modeNames: Record<Look['mode'], string> = {
  color: 'Colour',
  falseColor: 'False colour',
  noise: 'Noise',
  relativeNoise: 'Relative noise',
  categories: 'Categories',
  wipe: 'Wipe',
  sideBySide: 'Side by side',
  difference: 'Difference',
  zScore: 'z-score',
};

const curveNames: Record<ToneCurve, string> = { reinhard: 'Reinhard', linear: 'Linear', filmic: 'Filmic', log: 'Log' };

/** The exposure slider reaches this many stops either side of where it starts. */
const reach = 8;

/** The viewer's menus, exposure slider and zoom buttons. */
export function toolbar(
  choose: (change: Partial<Look>) => void,
  zoomBy: (factor: number) => void,
): { element: HTMLElement; update(image: WireImage): void } {
  const mode = menu('View', (value) => choose({ mode: value as Look['mode'] }));
  const layer = menu('Layer', (value) => choose({ layer: value }));
  const curve = menu('Tone curve', (value) => choose({ curve: value as ToneCurve }));
  const exposure = named(Object.assign(element('input', ''), { type: 'range', step: '0.25' }), 'Exposure');
  const factor = element('span', 'ff-factor');
  const tone = element('span', 'ff-tone', curve, exposure, factor);
  const buttons = (
    [
      ['−', 'Zoom out', 0.5],
      ['+', 'Zoom in', 2],
      ['Fit', 'Show the whole image', 0],
    ] as const
  ).map(([text, name, by]) => named(Object.assign(element('button', '', text), { onclick: () => zoomBy(by) }), name));
  let touched = false;
  const showFactor = (value: number): void => void (factor.textContent = `×${formatNumber(value, 2)}`);
  exposure.oninput = () => {
    touched = true;
    showFactor(2 ** exposure.valueAsNumber);
    choose({ exposure: 2 ** exposure.valueAsNumber });
  };

  return {
    element: element('div', 'ff-toolbar', mode, layer, tone, element('span', 'ff-zoom', ...buttons)),
    update({ look, modes, layers, scale }) {
      fill(
        mode,
        modes.map((name) => [name, modeNames[name]]),
        look.mode,
      );
      fill(layer, [['', 'Whole image'], ...layers.map((name): [string, string] => [name, name])], look.layer ?? '');
      fill(curve, Object.entries(curveNames), look.curve);
      layer.hidden = layers.length === 0;
      tone.hidden = scale !== undefined || look.mode === 'categories';
      if (touched) return;
      const stops = Math.log2(look.exposure);
      Object.assign(exposure, { min: Math.round(stops) - reach, max: Math.round(stops) + reach, value: stops });
      showFactor(look.exposure);
    },
  };
}

function named<Control extends HTMLElement>(control: Control, name: string): Control {
  control.title = control.ariaLabel = name;
  return control;
}

function menu(name: string, choose: (value: string) => void): HTMLSelectElement {
  const select = named(element('select', ''), name);
  select.onchange = () => choose(select.value);
  return select;
}

/** An open menu would close if its options were replaced, so they are only when they differ. */
function fill(select: HTMLSelectElement, options: [string, string][], value: string): void {
  if (options.length !== select.length || options.some(([key], i) => select.options[i]!.value !== key)) {
    select.replaceChildren(...options.map(([key, text]) => new Option(text, key)));
  }
  if (select.value !== value) select.value = value;
}
