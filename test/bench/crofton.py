"""Crofton's count in vectorised NumPy, on the shapes of flat.scenes.croftonShapes(). Prints its best lines a second."""
import sys
import time

import numpy as np


def count(lines, block):
    random = np.random.default_rng(1)
    counts = np.zeros(3, dtype=np.int64)
    for _ in range(lines // block):
        angle = random.random(block) * np.pi
        offset = random.random(block) * 4 - 2
        nx, ny = np.cos(angle), np.sin(angle)
        counts[0] += 2 * np.count_nonzero(np.abs(-0.8 * nx + 0.6 * ny - offset) < 0.45)
        counts[1] += 2 * np.count_nonzero(np.abs(0.6 * nx - 0.7 * ny - offset) < 0.6 * np.abs(nx) + 0.25 * ny)
        side = 0.9 * nx + 0.2 * ny - offset
        counts[2] += np.count_nonzero(side * (side + ny) < 0)
    return counts


lines = int(sys.argv[1])
rates = []
# The block size that suits the machine's cache wins.
for block in (2**12, 2**14, 2**16, 2**20):
    start = time.process_time()
    counts = count(lines, block)
    rates.append(lines / (time.process_time() - start))
    assert np.allclose(counts / lines, np.array([0.9 * np.pi, 3.4, 1]) / (2 * np.pi), rtol=0.01)
print(max(rates))
