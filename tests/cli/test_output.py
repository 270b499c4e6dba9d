"""Where results go, and what happens when they cannot go there."""
import gzip
import os
import pty
import resource

import pytest

from support import oracle
from support.programs import GLIDER, GOSPER_GUN

FOR_EVER = [GOSPER_GUN, "-n", "10^15", "--engine", "tiles"]


def names(life):
    return sorted(path.name for path in life.folder.iterdir())


def test_the_extension_names_the_format(life):
    assert life("run", GLIDER, "-o", "out.mc.gz").stdout == ""
    assert gzip.decompress((life.folder / "out.mc.gz").read_bytes()).startswith(b"[M2]")
    life("run", GLIDER, "-o", "out.mc", "--format", "rle")
    assert life.json("info", "out.mc")["format"] == "rle"
    assert "names no format" in life("run", GLIDER, "-o", "out.xyz").stderr
    assert life("run", GLIDER, "-o", "-").stdout == (life.folder / "out.xyz").read_text()


def test_a_picture_is_one_more_format(life):
    life("run", GLIDER, "-o", "out.png")
    printed = life("run", GLIDER, "--format", "png", text=False).stdout
    assert printed.startswith(b"\x89PNG") and printed == (life.folder / "out.png").read_bytes()
    assert "left alone" in life("run", *FOR_EVER, "--time", "1ms", "-o", "x.svg", status=5).stderr


def test_json_replaces_the_board_only_on_stdout(life):
    assert life.json("run", GLIDER, "-n", 8, "-o", "out.rle")["generation"] == "8"
    assert life.cells("convert", "out.rle") == oracle.moved(oracle.read_rle(GLIDER), 2, 2)


@pytest.mark.parametrize("option", ["-o", "--checkpoint"])
@pytest.mark.parametrize("path", ["missing/out.rle", "folder.rle"])
def test_the_output_is_checked_before_the_run(life, option, path):
    (life.folder / "folder.rle").mkdir()
    assert path in life("run", *FOR_EVER, option, path, status=4).stderr


def test_a_failed_write_keeps_the_old_file(life):
    old = life.write("out.rle", "o!")
    done = life("run", GOSPER_GUN, "-n", 3000, "-o", old, status=4,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "out.rle" in done.stderr
    assert (old.read_text(), names(life)) == ("o!", ["out.rle"])


@pytest.mark.parametrize("output", [["-o", "far.rle"], ["-o", "far.cells.gz"], []])
def test_a_result_too_large_is_saved_as_macrocell(life, output):
    taken = life.write("far.mc" if output else "life.mc", "not to be replaced")
    done = life("run", GOSPER_GUN, "-n", "10^30", *output, status=4)
    saved = taken.stem + "-2.mc"
    assert (done.stdout, names(life)) == ("", [saved, taken.name])
    assert saved in done.stderr
    assert taken.read_text() == "not to be replaced"
    assert life.json("info", saved)["population"] == "166666666666666666666666666713"


@pytest.mark.parametrize("args", [
    ["run", GLIDER], ["run", GLIDER, "--json"], ["info", GLIDER], ["convert", GLIDER],
    ["diff", GLIDER, "o!"], ["--version"], ["--help"], ["run", "--help"]])
def test_a_full_or_broken_stdout_is_a_failure(life, args):
    reader, writer = os.pipe()
    os.close(reader)
    with open("/dev/full", "w") as full, open(writer, "w") as broken:
        for stream in (full, broken):
            assert life(*args, stdout=stream, status=4).stderr.count("\n") == 1
    assert names(life) == []


def test_a_closed_stdout_is_found_before_the_run(life):
    done = life("run", *FOR_EVER, status=4, preexec_fn=lambda: os.close(1))
    assert "standard output" in done.stderr
    life("run", GLIDER, "-o", "out.rle", preexec_fn=lambda: os.close(1))
    assert life.json("info", "out.rle")["population"] == "5"


def test_binary_is_kept_off_a_terminal(life):
    life("convert", "[[1,1],[1,1]]", "-o", "in.pbm")
    screen, terminal = pty.openpty()
    life("run", "in.pbm", stdout=terminal)
    assert os.read(screen, 100).startswith(b"P1")
    assert "binary" in life("run", "in.pbm", "--format", "npy", stdout=terminal, status=2).stderr
    os.close(screen)
    os.close(terminal)
