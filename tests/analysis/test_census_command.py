"""`life census`, and through it the first stable generation."""
import math
from collections import Counter

import pytest

from liblife import Pattern
from support import oracle
from support.programs import GLIDER, GOSPER_GUN, R_PENTOMINO

BLOCK, BLINKER, BEEHIVE = "2o$2o!", "3o!", "b2o$o2bo$b2o!"
MIDDLEWEIGHT = "2bo$o3bo$5bo$o4bo$b5o!"  # flies to the right
PENTADECATHLON = "2bo4bo$2ob4ob2o$2bo4bo!"
QUEEN_BEE_SHUTTLE = "9bo$7bobo$6bobo11b2o$2o3bo2bo11b2o$2o4bobo$7bobo$9bo!"


def at(rle, x=0, y=0):
    return oracle.moved(oracle.read_rle(rle), x, y)


def census(life, cells, *options, rule="B3/S23"):
    report = life.json("census", "-", *options, stdin=oracle.write_rle(cells, rule))
    report["objects"] = {code: int(count) for code, count in report["objects"].items()}
    return report


@pytest.mark.parametrize("pattern, generation, population, period", [
    (R_PENTOMINO, 1103, 116, 4), ("bo$3bo$2o2b3o!", 5206, 633, 4), ("6bo$2o$bo3b3o!", 130, 0, 1),
    (GLIDER, 0, 5, 4), ("2o$o!", 1, 4, 1), ("!", 0, 0, 1)])
def test_first_stable_generation(life, pattern, generation, population, period):
    expected = [str(generation), str(population), str(period)]
    for command in (["census", pattern], ["run", pattern, "--until", "stable"]):
        report = life.json(*command)
        assert [report[key] for key in ("generation", "population", "period")] == expected


@pytest.mark.parametrize("engine", ["auto", "tiles", "hashlife"])
def test_r_pentomino(life, engine):
    report = life.json("census", R_PENTOMINO, "--engine", engine)
    assert {report["names"][code]: count for code, count in report["objects"].items()} == {
        "block": "8", "glider": "6", "beehive": "4", "blinker": "4", "boat": "1", "loaf": "1",
        "ship": "1"}
    assert (report["generation"], report["total"]) == ("1103", "25")


def test_limits_are_exact_and_named(life):
    assert life.json("census", R_PENTOMINO, "--max-generations", 1103)["generation"] == "1103"
    assert "1102" in life("census", R_PENTOMINO, "--max-generations", 1102, status=5).stderr
    assert "3000 gen" in life("census", GOSPER_GUN, "--max-generations", 3000, status=5).stderr
    assert "100 cells" in life("census", GOSPER_GUN, "--max-growth", 100, status=5).stderr


def test_a_ship_that_will_hit_something_is_not_stable(life):
    doomed = at(GLIDER) | at(BLOCK, 2000, 2000)
    life("census", "-", "--max-generations", 4000, stdin=oracle.write_rle(doomed), status=5)
    near = census(life, at(GLIDER) | at(BLOCK, 20, 20))
    far = census(life, doomed)
    assert int(far["generation"]) == int(near["generation"]) + 4 * 1980
    assert far["objects"] == near["objects"]


def test_ships_that_will_miss_are_stable_at_once(life):
    flipped = {(3000 - x, y + 60) for x, y in at(GLIDER)}
    report = census(life, at(GLIDER) | at(BLOCK, 1000, 980) | flipped, "--max-generations", 10)
    assert (report["generation"], report["objects"]) == ("0", {"xq4_153": 2, "xs4_33": 1})


@pytest.mark.parametrize("distance", [12, 13, 14])
def test_a_disturbance_that_heals_is_not_stability(life, distance):
    """The sparks of two passing ships meet. Before and after, all looks as if they never had."""
    ship, other = at("2b2o$o4bo$6bo$o5bo$b6o!"), at("5o$o4bo$o$bo3bo$3bo!", distance, -6)
    start, both, disturbed = ship | other, ship | other, []
    for generation in range(1, 49):
        ship, other, both = (oracle.step(cells) for cells in (ship, other, both))
        disturbed += [generation] * (both != ship | other)
    assert disturbed[-1] < 24
    assert census(life, start)["generation"] == str(disturbed[-1] + 1)


def far_future_run_backward(bgolly, path, generation):
    """What a Life pattern would be at `generation`, had its final objects always been there."""
    ahead = 240_000
    cells = bgolly.cells(path, generation + ahead, "-h")
    return {tuple(c - round(4 * c / ahead) * ahead // 4 for c in cell) for cell in cells}


def test_soups_are_stable_when_bgolly_says(life, bgolly, rng):
    for _ in range(6):
        path = life.write("soup.rle", oracle.write_rle(oracle.soup(rng, 12, 12)))
        first = int(life.json("census", path)["generation"])
        assert bgolly.cells(path, first) == far_future_run_backward(bgolly, path, first)
        assert bgolly.cells(path, first - 1) != far_future_run_backward(bgolly, path, first - 1)


@pytest.mark.parametrize("pattern, objects", [
    ("2ob2o$2ob2o!", {"xs4_33": 2}),
    ("2ob2o$2ob2o2$2ob2o$2ob2o!", {"xs4_33": 4}),
    ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {"xp2_7": 4}),
    ("2o$2o2$4o$o2bo!", {"xs10_32qr": 1}),  # the table needs the block
    ("2o$o2bo$2b2o!", {"xs6_39c": 1}),
    ("2o$obo$b2o$3b2o$3bobo$4b2o!", {"xs12_g8o653z11": 1}),
    ("2o$o$3bo$2b2o!", {"xp2_318c": 1}),
    ("2ob2o$2obobo$4bo!", {"xs4_33": 1, "xs5_253": 1}),
    ("bo4bo$2bo4bo$3o2b3o!", {"xq4_153": 2}),
    (QUEEN_BEE_SHUTTLE, {"xp30_w33z8kqrqk8zzzx33": 1})])
def test_objects_that_sit_close(life, pattern, objects):
    assert census(life, at(pattern))["objects"] == objects


def test_long_periods_among_departing_ships(life):
    cells = at(QUEEN_BEE_SHUTTLE) | at(PENTADECATHLON, 0, -30) | at(GLIDER, 40, 40)
    report = census(life, cells | at(MIDDLEWEIGHT, 50, 0))
    assert (report["generation"], report["period"]) == ("0", "60")
    assert report["objects"] == {"xp30_w33z8kqrqk8zzzx33": 1, "xp15_4r4z4r4": 1, "xq4_153": 1,
                                 "xq4_27dee6": 1}


GRIDS = [oracle.Grid("P", 9, 8), oracle.Grid("T", 9, 8), oracle.Grid("T", 9, 8, shift=(2, 0)),
         oracle.Grid("K", 9, 8, star="x"), oracle.Grid("K", 9, 8, star="y", shift=(0, 1)),
         oracle.Grid("C", 9, 8), oracle.Grid("S", 8, 8)]


@pytest.mark.parametrize("grid", GRIDS, ids=oracle.Grid.suffix)
def test_cycles_on_grids(life, rng, grid):
    for births, survivals in (("3", "23"), ("3", "23"), ("36", "125"), ("3", "12345")):
        start = cells = oracle.soup(rng, grid.width, grid.height, grid.left, grid.top)
        seen = {}
        while frozenset(cells) not in seen:
            seen[frozenset(cells)] = len(seen)
            cells = oracle.step(cells, 1, oracle.totalistic(births, survivals), grid)
        first = seen[frozenset(cells)]
        report = census(life, start, rule=f"B{births}/S{survivals}{grid.suffix()}")
        assert (int(report["generation"]), int(report["period"])) == (first, len(seen) - first)
        if report["period"] == "1":
            assert len(cells) == sum(int(code[2:code.index("_")]) * count
                                     for code, count in report["objects"].items())


@pytest.mark.parametrize("suffix", [":T20,20", ":T20,20+3", ":K20*,20", ":K20,20*", ":C20,20",
                                    ":S20", ":T20,0", ":T0,20"])
def test_objects_across_a_joined_edge(life, suffix):
    grid = oracle.Grid(suffix[1], 0 if ":T0" in suffix else 20, 0 if ",0" in suffix else 20,
                       star="x" if "*," in suffix else "y" if "*" in suffix else None,
                       shift=(0, 3 * ("+" in suffix)))
    cells = at(BEEHIVE, 7, 2) | at(BLINKER, -8, -10) | at("2o$obo$bo!", -3, 8)
    cells = {grid.join(*cell) for cell in cells}
    assert oracle.step(cells, 2, grid=grid) == cells
    report = census(life, cells, rule="B3/S23" + suffix)
    assert report["objects"] == {"xs6_696": 1, "xp2_7": 1, "xs5_253": 1}


@pytest.mark.parametrize("suffix, period", [(":T12,12", 48), (":T12,0", 48), (":K12*,12", 96)])
def test_a_glider_on_a_grid_is_a_glider(life, suffix, period):
    report = census(life, at(GLIDER), rule="B3/S23" + suffix)
    assert (report["period"], report["objects"]) == (str(period), {"xq4_153": 1})


def test_a_ship_leaves_along_a_strip(life):
    report = census(life, at(MIDDLEWEIGHT) | at("2o$o!", -20, 0), rule="B3/S23:P0,30")
    assert (report["generation"], report["objects"]) == ("1", {"xq4_27dee6": 1, "xs4_33": 1})


def test_an_object_that_needs_the_edge(life):
    table = [[1, 1, 1, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0, 0], [0] * 7, [0] * 5 + [1, 1],
             [0] * 5 + [1, 1]]
    assert oracle.step_matrix(table) == table
    assert life.json("census", str(table))["objects"] == {"xs6_9f": "1", "xs4_33": "1"}


def test_other_rules(life):
    cells = at(R_PENTOMINO)
    assert census(life, cells, rule="AntiLife")["objects"] == census(life, cells)["objects"]
    # With only orthogonal neighbours, cells that touch at a corner are strangers.
    assert census(life, {(0, 0), (1, 1)}, rule="B4/S0V")["objects"] == {"xs1_1": 2}
    assert life.json("census", "[]")["objects"] == {}


def test_a_large_soup_is_the_sum_of_its_objects(life):
    life("soup", "--size", "96x96", "--seed", 3, "-o", "soup.rle")
    report = life.json("census", "soup.rle")
    sizes = Counter({"xp2_7": 3, "xq4_153": 5, "xp2_7e": 6})
    sizes.update({code: int(code[2:code.index("_")])
                  for code in report["objects"] if "xs" in code[:2]})
    known = sum(sizes[code] * int(count) for code, count in report["objects"].items())
    beacons = int(report["objects"].get("xp2_318c", 0))
    assert 6 * beacons <= int(report["population"]) - known <= 8 * beacons


@pytest.mark.parametrize("rule", ["B3678/S34678", "B2/S34H", "B3/S2-i34q", "B368/S245", "B2/S013V",
                                  "B013468/S02"])
def test_the_far_future_is_the_sum_of_the_objects(rng, rule):
    """Populations are summed over a whole period, so that phases do not matter."""
    for _ in range(10):
        soup = Pattern(oracle.write_rle(oracle.soup(rng, 10, 10), rule))
        objects = [(Pattern(code, rule), count) for code, count in soup.census().items()]
        period = math.lcm(2, *(alone.identify().period for alone, _ in objects))
        expected = sum(count * alone[t].population for alone, count in objects
                       for t in range(period))
        for later in (soup.settled(), soup.settled()[10 ** 9]):
            assert sum(later[t].population for t in range(period)) == expected
