import type { Locator, Page } from 'playwright-core';

/** Defines `ramp(width, height, scale)`: a grey image whose value is scale × (column + 1) / 10, with errors of 1%. */
export const rampCell = `
function ramp(width: number, height: number, scale = 1) {
  const mean = new Float32Array(width * height * 3).map((_, i) => (scale * ((Math.floor(i / 3) % width) + 1)) / 10);
  return { width, height, mean, stderr: mean.map((value) => value / 100) };
}`;

/** The red, green and blue on a canvas, at a share of its width and height. */
export function colorAt(canvas: Locator, across: number, down = 0.5) {
  return canvas.evaluate(
    (element: HTMLCanvasElement, [u, v]) =>
      [...element.getContext('2d')!.getImageData(u * element.width, v * element.height, 1, 1).data].slice(0, 3),
    [across, down] as const,
  );
}

/** The point on the page at a share of an element's width and height. */
export async function pointIn(target: Locator, across: number, down: number): Promise<[number, number]> {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await target.boundingBox())!;
  return [x + across * width, y + down * height];
}

export async function drag(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

/**
 * Moves the first slider in `output` through `values`, as a hand would, waiting for each result to be drawn.
 * Returns the milliseconds from each move to the animation frame after its result.
 */
export function slide(output: Locator, values: number[]) {
  return output.evaluate(async (element, values) => {
    const { noUiSlider } = element.querySelector('.noUi-target') as unknown as {
      noUiSlider: { set(to: number): void };
    };
    const result = element.querySelector('.ff-live .ff-live')!;
    const times = [];
    for (const value of values) {
      const start = performance.now();
      await new Promise<void>((resolve) => {
        const observer = new MutationObserver(() => (observer.disconnect(), resolve()));
        observer.observe(result, { attributeFilter: ['data-revision'] });
        noUiSlider.set(value);
      });
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
    }
    return times;
  }, values);
}

/** The page's JavaScript heap and its count of nodes, after collecting garbage. */
export async function pageMemory(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  const { nodes } = await session.send('Memory.getDOMCounters');
  await session.detach();
  return { bytes: usedSize + backingStorageSize, nodes };
}

/** Prints the kernel's heap and buffers in bytes, after collecting garbage. */
export const kernelMemoryCell = `
(await import('node:v8')).setFlagsFromString('--expose-gc');
for (let i = 0; i < 3; i++) {
  (await import('node:vm')).runInNewContext('gc')();
  await new Promise((resolve) => setTimeout(resolve, 30));
}
process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers`;
