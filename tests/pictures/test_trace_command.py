"""`life trace`: its tables and plots against the oracle."""
import csv
import json
import signal
from xml.etree import ElementTree

import pytest

from support import oracle
from support.programs import GLIDER, R_PENTOMINO, TIMEOUT

DIEHARD = "6bo$2o$bo3b3o!"
SVG = "{http://www.w3.org/2000/svg}"


def history(rle, generations):
    cells = oracle.read_rle(rle)
    for generation in range(generations + 1):
        left, top = oracle.corner(cells)
        bounds = {"x": str(left), "y": str(top), "width": str(max(x for x, _ in cells) - left + 1),
                  "height": str(max(y for _, y in cells) - top + 1)} if cells else None
        yield {"generation": str(generation), "population": str(len(cells)), "bounds": bounds}
        cells = oracle.step(cells)


def table(text):
    return list(csv.DictReader(text.splitlines()))


def test_every_table_agrees_with_the_oracle(life):
    steps = list(history(DIEHARD, 132))
    no_bounds = dict.fromkeys(["x", "y", "width", "height"], "")
    assert table(life("trace", DIEHARD, "-n", 132).stdout) == [
        {"generation": step["generation"], "population": step["population"],
         **(step["bounds"] or no_bounds)} for step in steps]
    life("trace", DIEHARD, "-n", 132, "-o", "x.jsonl")
    assert list(map(json.loads, (life.folder / "x.jsonl").read_text().splitlines())) == steps
    assert life.json("trace", DIEHARD, "-n", 132) == {
        "rule": "B3/S23", "steps": steps, "complete": True}


def test_steps_count_from_the_input_and_end_at_the_target(life):
    rle = oracle.write_rle(oracle.read_rle(GLIDER), generation=7)
    rows = table(life("trace", "-", "--to", 32, "--step", 10, stdin=rle).stdout)
    assert [row["generation"] for row in rows] == ["7", "17", "27", "32"]


def test_numbers_have_any_size(life):
    rows = table(life("trace", GLIDER, "-n", "8e30", "--step", "4e30").stdout)
    assert [(row["generation"], row["x"]) for row in rows] == [
        (str(4 * i * 10**30), str(i * 10**30)) for i in range(3)]


def plotted(path):
    """The line's points, in the units that the axes' labels give."""
    root = ElementTree.parse(path).getroot()
    rules = root.findall(SVG + "line")
    labels = [int(text.text.replace(",", "")) for text in root.findall(SVG + "text")
              if text.text.replace(",", "").isdigit()]
    marks = list(zip(rules, labels, strict=True))

    def scale(axis):
        own = [(float(rule.get(axis + "1")), label) for rule, label in marks
               if rule.get(axis + "1") == rule.get(axis + "2")]
        (first, low), (last, high) = own[0], own[-1]
        return lambda text: round(low + (float(text) - first) * (high - low) / (last - first))

    points = [point.split(",") for point in root.find(SVG + "polyline").get("points").split()]
    across, up = scale("x"), scale("y")
    return [(across(x), up(y)) for x, y in points]


def test_the_svg_plot_passes_through_every_population(life):
    life("trace", R_PENTOMINO, "-n", 70, "-o", "x.svg")
    assert plotted(life.folder / "x.svg") == [
        (i, int(step["population"])) for i, step in enumerate(history(R_PENTOMINO, 70))]


def test_a_long_plot_keeps_its_peaks(life):
    life("trace", R_PENTOMINO, "-n", 5000, "-o", "x.svg")
    points = plotted(life.folder / "x.svg")
    assert len(points) < 4100 and points == sorted(points)
    assert (points[0], max(points, key=lambda p: p[1]), points[-1]) == (
        (0, 5), (821, 319), (5000, 116))


def test_the_terminal_plot(life):
    lines = life("trace", R_PENTOMINO, "-n", 1200, "--plot",
                 env={"LC_ALL": "C.UTF-8"}).stdout.splitlines()
    assert lines[0] == "population: peak 319, last 116"
    assert lines[-1].split() == ["0", "generation", "1,200"] and max(map(len, lines)) < 80
    top, rows = int(lines[1].split()[0]), [line[5:] for line in lines[1:-2]]
    highest = next(i for i, row in enumerate(rows) if row)
    assert abs(top * (1 - highest / 15) - 319) < top / 15
    assert abs(len(rows[highest]) / 74 - 821 / 1200) < 0.03
    assert all(c == " " or 0x2800 < ord(c) <= 0x28FF for row in rows for c in row)
    plain = life("trace", R_PENTOMINO, "-n", 1200, "--plot", env={"LC_ALL": "C"}).stdout
    assert plain.isascii() and [[c != " " for c in line[5:]] for line in plain.splitlines()[1:-2]
                                ] == [[c != " " for c in row] for row in rows]


@pytest.mark.parametrize("source, count", [
    ("x = 0, y = 0\n!", 5), (GLIDER, 0), ("2o$2o!", "10^400")])
def test_plots_of_nothing_and_of_very_much(life, source, count):
    step = ["--step", "10^400", "--engine", "hashlife"]
    for output in (life("trace", source, "-n", count, *step, "--format", name).stdout
                   for name in ("svg", "plot")):
        assert "peak" in output and "nan" not in output and "inf" not in output


def test_a_trace_that_runs_out_of_time_is_kept(life):
    done = life("trace", GLIDER, "-n", "1e15", "--time", "50ms", "-o", "x.json", status=5)
    report = json.loads((life.folder / "x.json").read_text())
    assert report["complete"] is False
    assert f"at generation {report['steps'][-1]['generation']}\n" in done.stderr


def test_an_interrupted_trace_ends_with_a_whole_row(life):
    with life.start("trace", GLIDER, "-n", "1e15") as run:
        first = run.stdout.readline()
        run.send_signal(signal.SIGINT)
        rows = table(first + run.stdout.read())
        assert run.wait(TIMEOUT) == 130
    assert rows[-1]["generation"] == str(len(rows) - 1) and rows[-1]["height"] == "3"


def test_a_closed_pipe_ends_the_trace(life):
    with life.start("trace", GLIDER, "-n", "1e15") as run:
        run.stdout.close()
        assert run.wait(TIMEOUT) == 4


@pytest.mark.parametrize("options, status, words", [
    (["-o", "x.png"], 2, "does not end in"), (["--plot", "--json"], 2, "cannot go together"),
    (["-n", 1, "--to", 5], 2, "cannot go together"), (["-o", "no/x.csv"], 4, "no/x.csv")])
def test_bad_usage(life, options, status, words):
    assert words in life("trace", GLIDER, *options, status=status).stderr
