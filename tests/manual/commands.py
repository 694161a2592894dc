#!/usr/bin/python3
"""The manual's shell blocks parse, and each `vitrine` command in them works."""

import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import blocks, vitrine
from props import furnish

SHELL = [block for block in blocks() if block.language == "sh"]


def commands_in(script: str) -> list[list[str]]:
    """The arguments of each call of the program."""
    calls = re.findall(r"(?:^|&& |\| )(?:sudo )?(?:build/)?vitrine (.*?)(?= &&| [|>]|$)",
                       script.replace("\\\n", ""), re.M)
    return [shlex.split(call, comments=True) for call in calls]


class Commands(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def vitrine(self, *arguments: str) -> str:
        result = vitrine(*arguments, folder=self.folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def as_render(self, show: list[str]) -> list[str]:
        """Leaves out the options that need a display or a port, once they have parsed."""
        self.vitrine(*show, "--help")
        shared = set(re.findall(r"--[a-z-]+", self.vitrine("render", "--help"))) - {"--output"}
        render, keep = ["render", "-o", "shown.png"], True
        for word in show[1:]:
            keep = word in shared if word.startswith("--") else keep
            render += [word] * keep
        return render

    def try_command(self, words: list[str], written: set[str]) -> None:
        words = [Path(word).name if word.startswith("/") else word for word in words]
        if words[0] == "new":
            (self.folder / words[1]).unlink(missing_ok=True)
            written.add(words[1])
        elif len(words) > 1 and words[1] not in written:
            furnish(self.folder / words[1])
        if words[0] == "show":
            words = self.as_render(words)
        if words[0] == "render":
            words += ["--size", "160x90", "--quality", "low"]
        self.vitrine(*words)

    def test_each_block_parses(self) -> None:
        for block in SHELL:
            with self.subTest(str(block)):
                subprocess.run(["bash", "-n"], input=block.text, encoding="utf-8", check=True)

    def test_each_command_works(self) -> None:
        count = 0
        for block in SHELL:
            written: set[str] = set()
            for words in commands_in(block.text):
                count += 1
                with self.subTest(f"{block}: {shlex.join(words)}"):
                    self.try_command(words, written)
        self.assertGreater(count, 15)


if __name__ == "__main__":
    unittest.main()
