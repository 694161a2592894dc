"""The README and the manual, as prose and blocks, and the program that they describe."""

import os
import re
import subprocess
import textwrap
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(os.environ["VITRINE_SOURCE"])
BUILD = Path(os.environ["VITRINE_BUILD"])
PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").rglob("*.md"))]
FENCED = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.M)
PICTURED = re.compile(r"\n!\[.*\]\(widgets/")


class Block(NamedTuple):
    page: Path
    line: int
    language: str
    text: str
    pictured: bool

    def __str__(self) -> str:
        return f"{self.page.name}:{self.line}"


def blocks() -> list[Block]:
    return [Block(page, match.string.count("\n", 0, match.start(2)) + 1, match[1],
                  textwrap.dedent(match[2]), bool(PICTURED.match(match.string, match.end())))
            for page in PAGES for match in FENCED.finditer(page.read_text("utf-8"))]


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text("utf-8"))


def vitrine(*arguments: object, folder: Path | None = None) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([BUILD / "vitrine", *map(str, arguments)], cwd=folder, check=False,
                          capture_output=True, encoding="utf-8",
                          env={**os.environ, "no_proxy": "127.0.0.1"})
