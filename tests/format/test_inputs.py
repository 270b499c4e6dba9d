"""Files as people save or type them: tests/inputs, and the same differences in other formats."""
import csv
import gzip
import io
import re
from pathlib import Path

import numpy
import pytest

from support import oracle, programs

INPUTS = Path(__file__).resolve().parents[1] / "inputs"
with (INPUTS / "expected.tsv").open() as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: f"{row['file']}-{row['generations']}")
def test_expected(life, row):
    # The file's name could match the expected words by itself.
    path = life.write("input" + Path(row["file"]).suffix, (INPUTS / row["file"]).read_bytes())
    arguments = ("run", path.name, "-n", row["generations"])
    if row["outcome"] == "ok":
        assert life.json(*arguments)["population"] == row["population"]
    else:
        done = life(*arguments, status=5 if "huge" in row["file"] else 3)
        assert re.search(row["says"], done.stderr, re.I)


def test_every_input_is_expected():
    assert {row["file"] for row in EXPECTED} == {
        path.name for path in INPUTS.glob("[!.]*")} - {"README.md", "expected.tsv"}


BOARD = [[0, 1, 0, 0], [1, 1, 0, 1], [0, 0, 0, 1]]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("kind", ["?", "u1", "i1", "<i2", ">u2", ">i4", "<i8", "f2", ">f4", "<f8"])
def test_numpy_arrays(life, rng, kind, order):
    board = numpy.array([[rng.randrange(2) for _ in range(131)] for _ in range(70)])
    numpy.save(life.folder / "in.npy", board.astype(kind, order=order))
    life("convert", "in.npy", "-o", "out.npy")
    assert numpy.array_equal(numpy.load(life.folder / "out.npy"), board)


@pytest.mark.parametrize("array, says", [
    (numpy.array([[0, 1], [256, 0]], order="F"), "row 2, column 1"),
    (numpy.array([[0, 0.5]]), "row 1, column 2"),
    (numpy.array([[numpy.nan]]), "row 1, column 1"),
    (numpy.zeros((2, 2, 2)), "dimensions"),
    (numpy.array([["a"]]), "not booleans"),
    (numpy.zeros((1, 1), complex), "not booleans"),
])
def test_bad_numpy_arrays(life, array, says):
    numpy.save(life.folder / "in.npy", array)
    assert says in life("info", "in.npy", status=3).stderr


def test_numpy_text(life):
    board = numpy.tile(BOARD, (2, 15))
    saved = io.StringIO()
    numpy.savetxt(saved, board, header="my board")
    for text in (str(board), repr(board.astype("u1")), str(board > 0), repr(board * 1.0),
                 saved.getvalue()):
        done = life("convert", "-", "--format", "json", stdin=text)
        assert (done.stdout, done.stderr) == (str(board.tolist()).replace(" ", "") + "\n", "")
    assert "shortened" in life("info", "-", stdin=str(numpy.eye(50)), status=3).stderr


def test_gzip_in_and_out(life):
    text = f"x = 3, y = 3, rule = B3/S23\n{programs.GLIDER}\n".encode()
    life.write("members", gzip.compress(text[:33]) + gzip.compress(text[33:]) + bytes(100))
    life.write("twice", gzip.compress(gzip.compress(text)))
    for name in ("members", "twice"):
        life("convert", name, "-o", "out.rle.gz")
        assert gzip.decompress((life.folder / "out.rle.gz").read_bytes()) == text
    damaged = bytearray(gzip.compress(text + bytes(1 << 20).replace(b"\0", b"\n")))
    damaged[-6] ^= 1
    assert "gzip" in life("info", life.write("damaged", bytes(damaged)), status=3).stderr


def test_a_gzip_bomb_in_two_layers(life):
    padding = gzip.compress(gzip.compress(bytes(1 << 20)) * 1024) * 4
    bomb = life.write("bomb", gzip.compress(gzip.compress(b"x = 1, y = 1\no!")) + padding)
    assert "two layers" in life("info", bomb, status=5).stderr


@pytest.mark.parametrize("code", [
    "xs4_33", "xs6_696", "xp2_7", "xq4_153", "xq4_6frc", "xp15_4r4z4r4", "xp30_w33z8kqrqk8zzzx33",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "xp46_033y133zzzckgsxsgkczz0cc", "xs0_0"])
def test_apgcodes_are_canonical(life, code):
    turned = {(-y, x) for x, y in life.cells("run", code, "-n", 7)}
    path = life.write("in.rle", oracle.write_rle(turned))
    assert life("convert", path, "--format", "apgcode").stdout == code + "\n"
