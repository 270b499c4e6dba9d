"""scripts/need, on a mock system whose apt-get only writes down its arguments."""
import shutil

import pytest

from support.checkout import run
from support.programs import ROOT

APT_GET = 'echo "$*" >> log; case "$*" in *install*) : > widget.txt ;; esac'


@pytest.fixture
def need(tmp_path):
    shutil.copy(ROOT / "scripts/need", tmp_path)
    (tmp_path / "packages.txt").write_text("job dash program sh\njob widget file widget.txt\n"
                                           "other gadget program gadget\n")
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in "sh", "dirname", "sort", "paste", "env":
        (programs / name).symlink_to(shutil.which(name))

    def call(mocks, install="yes"):
        for name, script in {"id": "echo 0", **mocks}.items():
            (programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (programs / name).chmod(0o755)
        return run("./need", "job", cwd=tmp_path, check=False, PATH=str(programs),
                   INSTALL_PACKAGES=install)

    return call


@pytest.mark.parametrize("user", [{}, {"id": "echo 1000", "sudo": '"$@"'}], ids=["root", "sudo"])
def test_it_installs_only_what_is_missing_and_says_so(need, tmp_path, user):
    done = need({"apt-get": APT_GET, **user})
    assert done.returncode == 0 and done.stdout.endswith("apt-get: widget\n")
    assert ("sudo" in done.stdout) == bool(user)
    assert (tmp_path / "log").read_text().endswith("--no-install-recommends widget\n")
    assert need({}).stdout == ""


@pytest.mark.parametrize("mocks, install", [
    ({}, "yes"),
    ({"apt-get": APT_GET}, "no"),
    ({"apt-get": APT_GET, "id": "echo 1000"}, "yes"),
    ({"apt-get": "exit 100"}, "yes"),
    ({"apt-get": "exit 0"}, "yes"),
], ids=["no apt", "told not to", "no sudo", "apt fails", "apt does not help"])
def test_otherwise_it_names_what_is_missing(need, tmp_path, mocks, install):
    done = need(mocks, install)
    assert done.returncode == 1 and "(by their Debian names): widget\n" in done.stdout
    assert not (tmp_path / "log").exists()
