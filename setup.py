"""Builds the C library with CMake, libtommath and all, and puts it inside the Python package."""
from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:
    from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parent
COMPILER = shlex.split(os.environ.get("CC", "cc"))


def version() -> str:
    header = (ROOT / "include" / "life.h").read_text()
    return ".".join(re.findall(r"^#define LIFE_VERSION_\w+ (\d+)", header, re.MULTILINE))


def has_header(name: str) -> bool:
    flags = shlex.split(os.environ.get("CFLAGS", ""))
    return subprocess.run([*COMPILER, *flags, "-E", "-"], input=f"#include <{name}>\n", text=True,
                          capture_output=True).returncode == 0


def tommath_archive() -> str | None:
    found = subprocess.run([*COMPILER, "-print-file-name=libtommath.a"], text=True,
                           capture_output=True).stdout.strip()
    return found if os.path.isabs(found) else None


def missing_packages() -> list[str]:
    """By their Debian names."""
    present = {"cmake": bool(shutil.which("cmake")),
               "make": bool(shutil.which("make") or shutil.which("ninja")),
               "gcc": bool(shutil.which(COMPILER[0]))}
    if present["gcc"]:
        present["libc6-dev"] = has_header("pthread.h")
        present["zlib1g-dev"] = has_header("zlib.h")
        present["libtommath-dev"] = has_header("tommath.h") and bool(tommath_archive())
    return [package for package, found in present.items() if not found]


class BuildLibrary(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        return os.path.join(*fullname.split(".")) + ".so"

    def build_extension(self, ext: Extension) -> None:
        missing = " ".join(missing_packages())
        if missing:
            raise SystemExit(f"error: building liblife needs packages that are missing: {missing}\n"
                             f"On Debian or Ubuntu: sudo apt install {missing}")
        target = Path(self.get_ext_fullpath(ext.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        linker_flags = os.environ.get("LDFLAGS", "") + " -Wl,--exclude-libs,ALL"
        with tempfile.TemporaryDirectory() as build:
            self.spawn(["cmake", "-S", str(ROOT), "-B", build,
                        "-G", "Ninja" if shutil.which("ninja") else "Unix Makefiles",
                        "-DCMAKE_BUILD_TYPE=Release", "-DLIFE_BUILD_COMMAND=OFF",
                        "-DLIFE_INSTALL=OFF",
                        f"-DTOMMATH_LIBRARY={tommath_archive()}",
                        f"-DCMAKE_SHARED_LINKER_FLAGS={linker_flags}"])
            self.spawn(["cmake", "--build", build, "--target", "life_shared", "--parallel", jobs])
            shutil.copy(Path(build) / "liblife.so", target)


class WheelForAnyPython(bdist_wheel):
    """The library knows nothing of Python, so only the platform matters."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(version=version(),
      ext_modules=[Extension("liblife.lib.liblife", sources=[])],
      cmdclass={"build_ext": BuildLibrary, "bdist_wheel": WheelForAnyPython},
      options={"build": {"build_base": "build-python"}})
