#!/usr/bin/env python3
"""Times two ranks of one thread against `life` on two threads, and prints a Markdown table.

Both read one random torus from a PBM file and run it on the board engine. The runs alternate,
and each row has the best of its own. LIFE_BUILD_DIR names the build folder.
"""
import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUILD_DIR = Path(os.environ.get("LIFE_BUILD_DIR", Path(__file__).resolve().parents[1] / "build"))
LIFE, LIFE_MPI = str(BUILD_DIR / "life"), str(BUILD_DIR / "life-mpi")
MPIRUN = ("mpirun --allow-run-as-root --oversubscribe -n 2 --mca pml ob1 "
          "--mca oob_tcp_if_include lo --mca btl_tcp_if_include lo").split()


def contenders(with_tcp: bool) -> dict[str, list[str]]:
    ranks = [LIFE_MPI, "run", "--threads", "1"]
    commands = {
        "`life`, 2 threads": [LIFE, "run", "--engine", "board", "--threads", "2"],
        "`life-mpi`, 2 ranks, shared memory": [*MPIRUN, "--mca", "btl", "self,vader", *ranks]}
    if with_tcp:
        commands["`life-mpi`, 2 ranks, TCP"] = [*MPIRUN, "--mca", "btl", "self,tcp", *ranks]
    return commands


def measure(command: list[str]) -> tuple[float, float, str]:
    """The seconds of stepping and of the whole command, and the population at the end."""
    started = time.perf_counter()
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return report["seconds"], time.perf_counter() - started, report["population"]


def print_table(runs: dict[str, list[tuple[float, float, str]]], updates: int) -> None:
    print("| Program | Stepping, s | 10^9 cells/s | Of `life`'s speed "
          "| Whole command, s | Of `life`'s speed |")
    print("|---|--:|--:|--:|--:|--:|")
    best = {name: (min(run[0] for run in results), min(run[1] for run in results))
            for name, results in runs.items()}
    life_stepping, life_whole = next(iter(best.values()))
    for name, (stepping, whole) in best.items():
        print(f"| {name} | {stepping:.2f} | {updates / stepping / 1e9:.1f} "
              f"| {life_stepping / stepping:.0%} | {whole:.2f} | {life_whole / whole:.0%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=32768)
    parser.add_argument("--generations", type=int, default=512)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--tcp", action="store_true", help="also time TCP on loopback")
    parser.add_argument("--quick", action="store_true", help="only check that it runs")
    args = parser.parse_args()
    if args.quick:
        args.side, args.generations, args.repeats = 1024, 128, 1
    if not os.path.exists(LIFE_MPI) or not shutil.which("mpirun"):
        print("Ranks are not timed: this needs mpirun and life-mpi.")
        return

    commands = contenders(args.tcp)
    runs: dict[str, list[tuple[float, float, str]]] = {name: [] for name in commands}
    with tempfile.TemporaryDirectory() as folder:
        board, size = f"{folder}/board.pbm", f"{args.side}x{args.side}"
        subprocess.run([LIFE, "soup", "--size", size, "--edges", "wrap", "-o", board], check=True)
        for _ in range(args.repeats):
            for name, command in commands.items():
                runs[name].append(measure([*command, board, "-n", str(args.generations), "--json"]))
    if len({run[2] for results in runs.values() for run in results}) != 1:
        sys.exit(f"the populations differ: {runs}")
    print(f"A random {size} torus, {args.generations} generations, best of {args.repeats}:\n")
    print_table(runs, args.side**2 * args.generations)


if __name__ == "__main__":
    main()
