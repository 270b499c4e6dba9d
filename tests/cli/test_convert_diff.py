import json

import pytest

from support import oracle
from support.programs import GLIDER, R_PENTOMINO


@pytest.mark.parametrize("options, move", [
    ("--rotate 90", lambda x, y: (-y, x)),
    ("--rotate 180", lambda x, y: (-x, -y)),
    ("--rotate 270", lambda x, y: (y, -x)),
    ("--flip x", lambda x, y: (-x, y)),
    ("--flip y", lambda x, y: (x, -y)),
    ("--flip diagonal", lambda x, y: (y, x)),
    ("--flip antidiagonal", lambda x, y: (-y, -x)),
    ("--shift -100,+1e3", lambda x, y: (x - 100, y + 1000)),
    ("--crop -2,5,4,100", lambda x, y: (x, y) if -2 <= x < 2 and y >= 5 else None),
    ("--shift 1,0 --rotate 90 --flip x --crop 0,0,99,99",
     lambda x, y: (1 - y, -x) if x >= 0 else None),
])
def test_transforms_of_a_pattern(life, rng, options, move):
    cells = oracle.soup(rng, 9, 7, -4, 2)
    life.write("in.rle", oracle.write_rle(cells))
    assert life.cells("convert", "in.rle", *options.split()) == {
        move(*cell) for cell in cells} - {None}


@pytest.mark.parametrize("options, rows", [
    ("--rotate 90", [[0, 1], [0, 1], [1, 0]]),
    ("--flip x", [[0, 1, 1], [1, 0, 0]]),
    ("--crop 1,0,2,1", [[1, 0]]),
    ("--edges wrap --shift 1,0", [[0, 1, 1], [1, 0, 0]]),
])
def test_transforms_of_a_matrix(life, options, rows):
    assert json.loads(life("convert", "[[1,1,0],[0,0,1]]", *options.split()).stdout) == rows


def test_a_shift_has_any_size_but_loses_no_cell(life):
    bounds = life.json("convert", GLIDER, "--shift", "-10^30,2^70")["bounds"]
    assert (bounds["x"], bounds["y"]) == (str(-10 ** 30), str(2 ** 70))
    life("convert", "[[1,1]]", "--shift", "1,0", status=2)


def test_diff_is_silent_on_a_match_across_formats(life):
    life.write("board.json", "[[0,1,0,0],[0,0,1,0],[1,1,1,0]]")
    for name in ("board.rle", "board.mc", "board.pbm"):
        life("convert", "board.json", "-o", name)
        for pair in (("board.json", name), (name, "board.json")):
            done = life("diff", *pair)
            assert (done.stdout, done.stderr) == ("", "")


def test_diff_summarises(life):
    report = life.json("diff", "3o!", "b4o!", status=1)
    assert (report["equal"], report["match"]) == (False, None)
    assert report["only_a"] == {"cells": "1",
                                "bounds": {"x": "0", "y": "0", "width": "1", "height": "1"}}
    assert (report["only_b"]["cells"], report["b"]["population"]) == ("2", "4")
    assert "only_b      cells 2" in life("diff", "3o!", "b4o!", status=1).stdout


@pytest.mark.parametrize("change, statuses, match", [
    ([], (0, 0, 0), "exact"),
    (["--shift", "70,-3"], (1, 0, 0), "translation"),
    (["--flip", "x"], (1, 1, 0), "symmetry"),
])
def test_diff_up_to(life, change, statuses, match):
    life("convert", R_PENTOMINO, *change, "-o", "b.mc")
    for word, status in zip(("exact", "translation", "symmetry"), statuses):
        report = life.json("diff", R_PENTOMINO, "b.mc", "--up-to", word, status=status)
        assert report["match"] == match
        life("diff", GLIDER, "b.mc", "--up-to", word, status=1)


def test_diff_on_sizes_rules_and_errors(life):
    life("diff", "[[1,0]]", "[[1]]", status=1)
    life("diff", "[[1,0]]", "[[1]]", "--up-to", "translation")
    assert "B36/S23" in life("diff", "o!", "x = 1, y = 1, rule = B36/S23\no!").stderr
    life("diff", "o!", "missing.rle", status=4)
    life("diff", "o!", "[[2]]", status=3)
