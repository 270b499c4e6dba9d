"""The README, the pages under docs/, and their fenced blocks."""
import re
from typing import NamedTuple

from support.programs import ROOT

PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    language: str
    text: str
    line: int


def blocks_of(page):
    text = page.read_text()
    return [Block(found[2], re.sub(f"(?m)^{found[1]}", "", found[3]),
                  text.count("\n", 0, found.start()) + 1) for found in FENCE.finditer(text)]


def prose_of(page):
    return FENCE.sub("", page.read_text())
