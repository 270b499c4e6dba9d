"""Boards whose files pass 2^31 bytes, and the memory that a rank takes."""
import re
import sys

import pytest

pytestmark = pytest.mark.slow

# Runs a command, and prints the most memory that it had resident.
MEASURE = ("import os, resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
           "os.write(1, b'peak %d KiB' % resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")


def need_memory(gibibytes):
    with open("/proc/meminfo") as facts:
        if int(re.search(r"MemAvailable: *(\d+)", facts.read())[1]) < gibibytes << 20:
            pytest.skip(f"needs {gibibytes} GiB of memory")


def peaks(mpi, ranks, *args):
    printed = mpi(ranks, *args, every=(sys.executable, "-S", "-c", MEASURE)).stdout
    found = [int(size) << 10 for size in re.findall(r"peak (\d+) KiB", printed)]
    assert len(found) == ranks
    return found


@pytest.mark.parametrize("ranks", [2, 5])
def test_a_rank_holds_little_more_than_its_share(mpi, tmp_path, ranks):
    need_memory(2)
    side, board = 65536, tmp_path / "board.pbm"
    share = side * side / 8 / ranks
    mpi_alone = min(peaks(mpi, ranks, "--version"))
    try:
        for args in [("--size", f"{side}x{side}", "--edges", "wrap", "-n", 1),
                     ("board.pbm", "-n", 66)]:
            peak = max(peaks(mpi, ranks, "run", *args, "--threads", 2, "-o", "board.pbm"))
            ratio = (peak - mpi_alone) / share
            print(f"{ranks} ranks: {ratio:.3f} of the share, and {mpi_alone >> 20} MiB for MPI")
            assert 1 <= ratio <= 1.3
    finally:
        board.unlink(missing_ok=True)


def test_offsets_past_2_to_the_32(mpi, tmp_path):
    """Blinkers lie across the bytes 2^31 and 2^32, and each part is over 2^31 bytes."""
    need_memory(7)
    stride, height, board = 2**15, 2**17 + 100, tmp_path / "board.pbm"
    rows = (1, 2**16, height // 2, 2**17, height - 2)
    size = f"{8 * stride} {height}\n".encode()
    try:
        with board.open("wb") as file:
            start = file.write(b"P4 " + size)
            file.truncate(start + stride * height)
            for row in rows:
                file.seek(start + (row + 1) * stride - 1)
                file.write(b"\x07")
        report = mpi.json(2, "run", board, "--columns", 1, "-o", board)
        assert report["population"] == str(3 * len(rows))
        with board.open("rb") as file:
            header = b"P4\n# life gen=1 rule=B3/S23 edges=dead\n" + size
            assert file.read(len(header)) == header
            found = {y: line for y in range(height) if (line := file.read(stride)) != bytes(stride)}
            assert file.read() == b""
        assert found == {row + dy: bytes(stride - 1) + b"\x02" for row in rows for dy in (-1, 0, 1)}
    finally:
        board.unlink(missing_ok=True)
