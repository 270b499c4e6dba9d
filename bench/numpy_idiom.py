#!/usr/bin/env python3
"""Times liblife.step beside the NumPy slicing idiom, on a random uint8 board with dead edges."""
from __future__ import annotations

import argparse
import sys
import time
from pathlib import Path
from typing import Callable

import numpy as np
from numpy.typing import NDArray

from harness import ratio, seconds

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))
import liblife  # noqa: E402

Cells = NDArray[np.uint8]


def idiom(padded: Cells, generations: int) -> None:
    """The board keeps a border of dead cells, so that no generation pays for padding."""
    for _ in range(generations):
        around = (padded[:-2, :-2] + padded[:-2, 1:-1] + padded[:-2, 2:] + padded[1:-1, :-2]
                  + padded[1:-1, 2:] + padded[2:, :-2] + padded[2:, 1:-1] + padded[2:, 2:])
        padded[1:-1, 1:-1] = (around == 3) | ((around == 2) & (padded[1:-1, 1:-1] == 1))


def best_time(step: Callable[[Cells, int], None], start: Cells, generations: int,
              tries: int) -> tuple[float, Cells]:
    times = []
    for _ in range(tries):
        board = start.copy()
        began = time.perf_counter()
        step(board, generations)
        times.append(time.perf_counter() - began)
    return min(times), board


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=4096)
    parser.add_argument("--generations", type=int, default=1000)
    parser.add_argument("--sample", type=int, default=50, metavar="N",
                        help="time NumPy, which costs the same every generation, for only N")
    args = parser.parse_args()
    start = np.random.default_rng(289).integers(0, 2, (args.side, args.side), np.uint8)

    print(f"| Generations of {args.side}² `uint8` | NumPy {np.__version__} | liblife | Speed-up |")
    print("|---|--:|--:|--:|")
    for generations in (1, args.generations):
        sample = min(generations, args.sample)
        theirs, wanted = best_time(idiom, np.pad(start, 1), sample, 5 if sample == 1 else 1)
        if not np.array_equal(liblife.stepped(start, sample), wanted[1:-1, 1:-1]):
            sys.exit(f"liblife and NumPy differ after {sample} generations")
        theirs *= generations / sample
        ours, _ = best_time(liblife.step, start, generations, 5)
        note = f", scaled from {sample}" if sample < generations else ""
        print(f"| {generations} | {seconds(theirs)}{note} | {seconds(ours)} | "
              f"{ratio(theirs, ours)} |")
    return 0


if __name__ == "__main__":
    sys.exit(main())
