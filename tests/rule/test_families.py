"""Seeded random rules of each family, on each surface and engine, against the oracle and bgolly."""
import base64

import pytest

from support import oracle
from support.oracle import Grid

# For each count, every letter's arrangement as three octal digits, the top row first.
HENSEL = {
    1: "c400 e200",
    2: "a600 c500 e240 i202 k410 n401",
    3: "a640 c504 e250 i700 j610 k412 n604 q601 r602 y502",
    4: "a740 c505 e252 i606 j612 k614 n704 q641 r650 t702 w611 y605 z603",
    5: "a744 c652 e705 i750 j741 k615 n742 q651 r706 y616",
    6: "a754 c752 e745 i707 k743 n653",
    7: "c756 e755",
}


def some(rng, items, chance=0.4):
    return "".join(item for item in items if rng.random() < chance)


def counting(suffix, neighbours, births_start="", survivals_end=""):
    def make(rng):
        digits = "012345678"[:bin(neighbours).count("1") + 1]
        births = births_start + (some(rng, digits[1:]) or "2")
        survivals = some(rng, digits[:-1] if births_start else digits) + survivals_end
        return f"B{births}/S{survivals}{suffix}", oracle.totalistic(births, survivals, neighbours)
    return make


def images(block):
    cells = [place for i, place in enumerate(oracle.BLOCK) if block & 256 >> i]
    for _ in range(4):
        cells = [(-y, x) for x, y in cells]
        for image in (cells, [(-x, y) for x, y in cells]):
            yield sum(256 >> oracle.BLOCK.index(place) for place in image)


def isotropic(rng):
    table, halves = [0] * 512, []
    for label, centre in (("B", 0), ("S", 16)):
        for count, classes in HENSEL.items():
            blocks = {entry[0]: int(entry[1:], 8) for entry in classes.split()}
            chosen = some(rng, blocks)
            others = "".join(letter for letter in blocks if letter not in chosen)
            if chosen:
                label += str(count) + ("-" + others if others and rng.random() < 0.5 else chosen)
            for letter in chosen:
                for block in images(blocks[letter]):
                    table[block | centre] = 1
        halves.append(label)
    return "/".join(halves), table


def mapped(cells):
    def make(rng):
        bits = "0" + "".join(rng.choice("001") for _ in range(2 ** len(cells) - 1))
        data = base64.b64encode(int(bits, 2).to_bytes(len(bits) // 8, "big")).decode().rstrip("=")
        return "MAP" + data, [int(bits[int("".join("01"[i & cell > 0] for cell in cells), 2)])
                              for i in range(512)]
    return make


def wolfram(rng):
    code = 2 * rng.randrange(1, 128)
    return f"W{code}", [int(i & 16 > 0) | code >> (i >> 6) & 1 for i in range(512)]


FAMILIES = {
    "totalistic": counting("", 0o757),
    "hexagonal": counting("H", 0o653),
    "von_neumann": counting("V", 0o252),
    "b0_blinking": counting("", 0o757, "0"),
    "b0_steady": counting("", 0o757, "0", "8"),
    "b0_hexagonal": counting("H", 0o653, "0"),
    "isotropic": isotropic,
    "map": mapped([256, 128, 64, 32, 16, 8, 4, 2, 1]),
    "map_hexagonal": mapped([2, 1, 32, 16, 8, 256, 128]),
    "map_von_neumann": mapped([128, 32, 16, 8, 2]),
    "wolfram": wolfram,
}

SURFACES = {
    "plane": (None, "tiles hashlife"),
    "bounded": (Grid("P", 11, 8), "board tiles"),
    "torus": (Grid("T", 9, 10), "board tiles"),
    "binary_torus": (Grid("T", 16, 8), "board tiles hashlife"),
    "tube": (Grid("T", 0, 9), "tiles"),
    "strip": (Grid("P", 10, 0), "tiles"),
    "shifted_x": (Grid("T", 10, 9, shift=(3, 0)), "board"),
    "shifted_y": (Grid("T", 9, 10, shift=(0, -2)), "board"),
    "klein_x": (Grid("K", 10, 9, "x", (1, 0)), "board"),
    "klein_y": (Grid("K", 10, 9, "y"), "board"),
    "cross_surface": (Grid("C", 11, 8), "board"),
    "sphere": (Grid("S", 9, 9), "board"),
}


def kept_cells_table(table, generation):
    """Under B0 a pattern holds the cells that differ from the background."""
    def background(at):
        return table[0] and (table[511] or at % 2)
    return [table[511 * background(generation) ^ i] ^ background(generation + 1)
            for i in range(512)]


def check_random_rule(life, bgolly, rng, family, surface):
    rule, table = FAMILIES[family](rng)
    grid, engines = SURFACES[surface]
    width, height = (grid and grid.width) or 6, (grid and grid.height) or 6
    cells = oracle.soup(rng, width, height, -(width // 2), -(height // 2))
    start = rng.randrange(2)
    end = start + rng.randrange(3, 6)
    rule += grid.suffix() if grid else ""
    life.write("soup.rle", oracle.write_rle(cells, rule, start))
    for generation in range(start, end):
        cells = oracle.step(cells, 1, kept_cells_table(table, generation), grid)
    for engine in ["auto", *engines.split()]:
        result = life.cells("run", "soup.rle", "--to", end, "--engine", engine)
        assert result == cells, (rule, engine)
    life("bgolly", "-m", end, "-o", "ours.rle", "soup.rle")
    assert (life.folder / "ours.rle").read_text() == bgolly.rle("soup.rle", end), rule
    (life.folder / "ours.rle").unlink()


@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_on_the_plane_and_two_grids(life, bgolly, rng, family):
    for surface in ["plane", *rng.sample(list(SURFACES)[1:], 2)]:
        check_random_rule(life, bgolly, rng, family, surface)


@pytest.mark.parametrize("surface", SURFACES)
def test_each_surface(life, bgolly, rng, surface):
    check_random_rule(life, bgolly, rng, "map", surface)


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_on_each_surface(life, bgolly, rng, family):
    for surface in 2 * list(SURFACES):
        check_random_rule(life, bgolly, rng, family, surface)


@pytest.mark.parametrize("family", ["b0_blinking", "b0_steady", "isotropic"])
@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_a_matrix_is_literal(life, rng, family, edges):
    rule, table = FAMILIES[family](rng)
    rows = [[rng.randrange(2) for _ in range(7)] for _ in range(6)]
    expected = oracle.step_matrix(rows, 3, table, wrap=edges == "wrap")
    printed = life("run", str(rows), "-n", 3, "--rule", rule, "--edges", edges).stdout
    assert printed == str(expected).replace(" ", "") + "\n"
