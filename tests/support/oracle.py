"""A naive stepper on sets of live (x, y), and just enough RLE to talk to programs."""
import re

BLOCK = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


def totalistic(births, survivals, neighbours=0o757):
    """A rule is a list of 512 next states, indexed by the 3x3 block in reading order."""
    return [int(str(bin(i & neighbours).count("1")) in (survivals if i & 16 else births))
            for i in range(512)]


LIFE = totalistic("3", "23")


class Grid:
    """A bounded grid. `kind` is Golly's letter; `star` is "x" or "y" on a Klein bottle."""

    def __init__(self, kind, width, height, star=None, shift=(0, 0), centred=True):
        self.kind, self.width, self.height, self.star, self.shift = kind, width, height, star, shift
        self.left, self.top = (-(width // 2), -(height // 2)) if centred else (0, 0)

    def suffix(self):
        sides = [f"{size}{'*' * (self.star == axis)}{f'{shift:+}' * (shift != 0)}"
                 for axis, size, shift in zip("xy", (self.width, self.height), self.shift)]
        return f":{self.kind}" + ",".join(sides[:1] if self.kind == "S" else sides)

    def join(self, x, y):
        """The cell that a position on or next to the grid stands for, or None."""
        u, v, w, h = x - self.left, y - self.top, self.width, self.height
        out_u = w and (u >= w) - (u < 0)
        out_v = h and (v >= h) - (v < 0)
        if not out_u and not out_v:
            return x, y
        if self.kind == "P":
            return None
        if self.kind in "CS" and out_u and out_v:
            return x - out_u, y - out_v
        if self.kind == "T":
            u, v = u + out_v * self.shift[0], v + out_u * self.shift[1]
        elif self.kind == "S":
            u, v = v - out_v, u - out_u
        elif out_v and self.star != "y":
            u = w - 1 - self.shift[0] - u
        elif out_u and self.star != "x":
            v = h - 1 - self.shift[1] - v
        return self.left + (u % w if w else u), self.top + (v % h if h else v)


def step(cells, generations=1, rule=LIFE, grid=None):
    """Cells are literal, so a B0 rule needs a finite grid."""
    join = grid.join if grid else lambda x, y: (x, y)
    for _ in range(generations):
        if grid and grid.width and grid.height:
            places = {(grid.left + u, grid.top + v)
                      for u in range(grid.width) for v in range(grid.height)}
        else:
            places = {join(x + dx, y + dy) for x, y in cells for dx, dy in BLOCK} - {None}
        cells = {(x, y) for x, y in places
                 if rule[sum(256 >> i for i, (dx, dy) in enumerate(BLOCK)
                             if join(x + dx, y + dy) in cells)]}
    return cells


def step_matrix(rows, generations=1, rule=LIFE, wrap=False):
    grid = Grid("T" if wrap else "P", len(rows[0]), len(rows), centred=False)
    cells = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell}
    cells = step(cells, generations, rule, grid)
    return [[int((x, y) in cells) for x in range(grid.width)] for y in range(grid.height)]


def soup(rng, width, height, left=0, top=0, density=0.5):
    return {(left + x, top + y) for y in range(height) for x in range(width)
            if rng.random() < density}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def corner(cells):
    return min((x for x, _ in cells), default=0), min((y for _, y in cells), default=0)


def normalised(cells):
    """The same cells with their box at (0, 0)."""
    left, top = corner(cells)
    return moved(cells, -left, -top)


def read_rle(text):
    position = re.search(r"^#CXRLE.*Pos=(-?\d+),(-?\d+)", text, re.M)
    left, y = map(int, position.groups()) if position else (0, 0)
    body = "".join(line for line in text.splitlines() if not line.startswith(("#", "x")))
    cells, x = set(), left
    for digits, symbol in re.findall(r"(\d*)([bo$])", body.partition("!")[0]):
        count = int(digits or 1)
        if symbol == "o":
            cells.update((x + i, y) for i in range(count))
        x, y = (left, y + count) if symbol == "$" else (x + count, y)
    return cells


def write_rle(cells, rule="B3/S23", generation=0):
    left, top = corner(cells)
    width = max((x - left + 1 for x, _ in cells), default=0)
    height = max((y - top + 1 for _, y in cells), default=0)
    rows = ("".join("o" if (left + x, top + y) in cells else "b" for x in range(width))
            for y in range(height))
    return (f"#CXRLE Pos={left},{top} Gen={generation}\n"
            f"x = {width}, y = {height}, rule = {rule}\n" + "$\n".join(rows) + "!\n")
