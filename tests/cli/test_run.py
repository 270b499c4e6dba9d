"""What `life run` and `life info` compute and report."""
import json
import re

import pytest

from support import oracle
from support.programs import GLIDER, GOLLY_PATTERNS, GOSPER_GUN, R_PENTOMINO


def test_the_next_state_of_a_matrix(life):
    done = life("run", "-", stdin="[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]\n")
    assert (done.stdout, done.stderr) == ("[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]\n", "")


def test_a_blinker_along_a_dead_edge(life):
    reports = [life.json("run", "[[1,1,1],[0,0,0],[0,0,0]]", "-n", n) for n in range(3)]
    assert [report["population"] for report in reports] == ["3", "2", "0"]
    assert reports[2]["bounds"] is None


@pytest.mark.parametrize("engine", ["tiles", "hashlife"])
def test_the_report_on_the_r_pentomino(life, engine):
    report = life.json("run", R_PENTOMINO, "-n", 1103, "--engine", engine)
    assert report.pop("seconds") >= 0
    assert report == {
        "generation": "1103", "population": "116", "rule": "B3/S23", "size": None,
        "bounds": {"x": "-240", "y": "-258", "width": "501", "height": "525"},
        "edges": "infinite", "grid": None, "engine": engine, "complete": True, "period": None}


def test_until_stable(life):
    report = life.json("run", R_PENTOMINO, "--until", "stable")
    assert (report["generation"], report["population"], report["period"]) == ("1103", "116", "4")
    done = life("run", "[[0,0,0],[1,1,1],[0,0,0]]", "--until", "stable")
    assert "generation 0, with period 2" in done.stderr
    report = life.json("run", GOSPER_GUN, "--until", "stable", "--max-generations", 300,
                       "-o", "out.rle", status=5)
    assert (report["complete"], report["period"]) == (False, None)
    assert life.json("info", "out.rle")["generation"] == report["generation"]


def test_the_report_on_a_board(life):
    report = life.json("info", "[[0,0,0],[0,1,1]]", "--edges", "wrap")
    assert report["size"] == {"width": "3", "height": "2"}
    assert report["bounds"] == {"x": "1", "y": "1", "width": "2", "height": "1"}
    assert (report["edges"], report["grid"], report["format"]) == ("wrap", "T3,2", "json")
    tube = life.json("info", GLIDER, "--rule", "HighLife:T0,8")
    assert (tube["rule"], tube["size"]) == ("B36/S23", {"width": None, "height": "8"})


def test_the_gosper_gun_far_in_the_future(life):
    report = life.json("run", GOSPER_GUN, "-n", "10^30")
    assert report["population"] == "166666666666666666666666666713"
    assert report["generation"] == str(10 ** 30)


@pytest.mark.parametrize("count, value", [
    ("1,000,000", 10 ** 6), ("1e6", 10 ** 6), ("2^40", 2 ** 40), ("0", 0),
    ("9" * 25, 10 ** 25 - 1)])
def test_counts_add_to_the_generation(life, count, value):
    life.write("in.rle", "#CXRLE Gen=99\nx = 2, y = 2\n2o$2o!")
    assert life.json("run", "in.rle", "-n", count)["generation"] == str(99 + value)


def test_to_is_absolute(life):
    life.write("in.rle", "#CXRLE Gen=99\nx = 2, y = 2\n2o$2o!")
    assert life.json("run", "in.rle", "--to", 99)["generation"] == "99"
    assert "generation 99" in life("run", "in.rle", "--to", 98, status=2).stderr


def test_a_huge_empty_torus_needs_little_memory(life):
    board = [GLIDER, "--size", "65536x65536", "--edges", "wrap", "--memory", "8M"]
    assert life.cells("run", *board, "-n", 1000) == oracle.moved(
        life.cells("convert", *board), 250, 250)


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_matrices_match_the_oracle(life, rng, edges):
    for engine in ("auto", "board", "tiles"):
        width, generations = rng.choice([1, 2, 63, 64, 65]), rng.randrange(1, 6)
        rows = [[rng.randrange(2) for _ in range(width)] for _ in range(rng.randrange(1, 6))]
        done = life("run", "-", "-n", generations, "--edges", edges, "--engine", engine,
                    "--threads", rng.randrange(1, 4), stdin=str(rows))
        expected = oracle.step_matrix(rows, generations, wrap=edges == "wrap")
        assert json.loads(done.stdout) == expected


def test_an_infinite_world_as_a_matrix_gives_its_offset(life):
    done = life("run", "[[0,1,0],[0,0,1],[1,1,1]]", "--edges", "infinite", "-n", 28)
    assert done.stdout == "[[0,1,0],[0,0,1],[1,1,1]]\n"
    assert re.search(r"\b7\b.*\b7\b", done.stderr)


@pytest.mark.parametrize("middle", ["half.rle", "half.mc", "half.mc.gz"])
def test_two_runs_equal_one(life, rng, middle):
    life.write("in.rle", oracle.write_rle(oracle.soup(rng, 20, 20, -70, 55), "B36/S23"))
    first, second = rng.randrange(300), rng.randrange(300)
    life("run", "in.rle", "-n", first, "-o", middle, "--engine", "hashlife")
    assert (life("run", middle, "-n", second, "--format", "rle", "--engine", "tiles").stdout ==
            life("run", "in.rle", "-n", first + second).stdout)


def life_files(pattern, header):
    """The package's files for B3/S23 on the plane, smallest first."""
    paths = sorted(GOLLY_PATTERNS.rglob(pattern), key=lambda path: (path.stat().st_size, path))
    rules = {path: re.search(header, path.read_text("latin-1"), re.M) for path in paths}
    return [path for path, rule in rules.items()
            if not (rule and rule[1]) or rule[1].lower() in ("b3/s23", "23/3", "s23/b3")]


def check_against_bgolly(life, bgolly, path, generations):
    """Macrocell carries the position, and bgolly's own HashLife writes it."""
    end = int(life.json("info", path)["generation"]) + generations
    life("run", path, "-n", generations, "-o", "ours.mc")
    bgolly("-q", "-q", "-h", "-m", end, "-o", "theirs.mc", path)
    life("diff", "ours.mc", "theirs.mc")
    bgolly("-q", "-q", "-h", "-m", 0, "-o", "reread.mc", "ours.mc")
    life("diff", "reread.mc", "theirs.mc")


def plane_rle_files():
    return life_files("*.rle", r"^x\s*=.*?(?:rule\s*=\s*(\S+)|$)")


def test_some_of_gollys_files_cell_for_cell(life, bgolly, rng):
    for path in rng.sample(plane_rle_files()[:60], 5):
        end = int(life.json("info", path)["generation"]) + 100
        assert oracle.normalised(life.cells("run", path, "-n", 100)) == oracle.read_rle(
            bgolly.rle(path, end)), path
        check_against_bgolly(life, bgolly, path, 100)


@pytest.mark.slow
def test_all_of_gollys_rle_files(life, bgolly):
    paths = plane_rle_files()
    assert len(paths) > 130
    for path in paths:
        check_against_bgolly(life, bgolly, path, 100)


@pytest.mark.slow
def test_all_of_gollys_macrocell_files(life, bgolly):
    paths = [path for path in sorted(GOLLY_PATTERNS.rglob("*.mc*"))
             if path.suffix != ".mcl" and is_life(life, path)]
    assert len(paths) >= 20
    for path in paths:
        check_against_bgolly(life, bgolly, path, 1024)


def is_life(life, path):
    return '"rule": "B3/S23"' in life("info", path, "--json", status=None).stdout
