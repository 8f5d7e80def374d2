const clock = (seconds: number): string =>
  `${Math.floor(Math.round(seconds) / 60)}:${String(Math.round(seconds) % 60).padStart(2, '0')}`;

/** Shows progress on standard error: one line that is rewritten on a terminal, and a line every few seconds in a log. */
export function progressLine(): { show(fraction: number): void; end(): void } {
  const { stderr } = process;
  let [start, due] = [0, 0];
  let first: number | undefined;
  return {
    show(fraction) {
      const now = performance.now() / 1000;
      if (first === undefined) [first, start] = [fraction, now];
      if (now < due) return;
      due = now + (stderr.isTTY ? 0.1 : Math.min(1 + (now - start) / 4, 30));
      const left = fraction > first ? `, ${clock(((now - start) * (1 - fraction)) / (fraction - first))} left` : '';
      const bar = stderr.isTTY ? `${'█'.repeat(Math.floor(30 * fraction)).padEnd(30, '·')} ` : '';
      stderr.write(`Rendering ${bar}${(100 * fraction).toFixed(1)}%${left}${stderr.isTTY ? '\x1b[K\r' : '\n'}`);
    },
    end() {
      if (stderr.isTTY) stderr.write('\r\x1b[K');
    },
  };
}
