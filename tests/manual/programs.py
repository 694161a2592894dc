#!/usr/bin/python3
"""The manual's C blocks, with their GLSL, compile against the library, run, and are drawn."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import BUILD, SOURCE, Block, blocks
from props import furnish

HERE = SOURCE / "tests/manual"
# A block's functions and macros come first. The rest is statements.
DEFINITION = re.compile(r"^(?:static [^=\n]*\)(?: \{.*\}|\n\{\n(?:.*\n)*?\})"
                        r"|#(?:.*\\\n)*.*|VITR_DEFINE.*)$", re.M)


def program_of(examples: list[Block]) -> str:
    definitions, functions, calls = "", "", ""
    for number, block in enumerate(examples):
        for match in DEFINITION.finditer(block.text):
            line = block.line + block.text.count("\n", 0, match.start())
            definitions += f'#line {line} "{block.page}"\n{match[0]}\n'
        statements = DEFINITION.sub(lambda match: "\n" * match[0].count("\n"), block.text)
        # An error is written only on failure, so it must start as none.
        statements = statements.replace("vitr_error error;", "vitr_error error = { 0 };")
        functions += (f"static void example_{number}(void)\n{{\n"
                      f'#line {block.line} "{block.page}"\n{statements}conclude(&error);\n}}\n')
        calls += f'try_example("{block}", example_{number});\n'
    return f'#include "setting.h"\n{definitions}{functions}int main(void)\n{{\n{calls}}}\n'


class Programs(unittest.TestCase):
    def test_each_example_runs(self) -> None:
        examples = [block for block in blocks() if block.language == "c"]
        self.assertGreater(len(examples), 15)
        source = program_of(examples)
        with tempfile.TemporaryDirectory() as scratch:
            for name in re.findall(r'"(\w+\.\w+)"', source):
                furnish(Path(scratch, name))
            Path(scratch, "examples.c").write_text(source, "utf-8")
            subprocess.run([*shlex.split(os.environ["CC"] + " " + os.environ["CFLAGS"]), "-O0",
                            "-Wall", "-Werror", "-Wno-unused", f"-I{SOURCE}/include", f"-I{HERE}",
                            "examples.c", HERE / "setting.c", f"-L{BUILD}/.libs", "-lvitrine",
                            "-lm", "-o", "examples"], cwd=scratch, check=True)
            # Examples leave out their clean-up.
            environment = {"LD_LIBRARY_PATH": f"{BUILD}/.libs", "LSAN_OPTIONS": "detect_leaks=0"}
            subprocess.run(["./examples"], cwd=scratch, env={**os.environ, **environment},
                           stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    unittest.main()
