#!/usr/bin/python3
"""The manual's YAML blocks pass the schema and `vitrine check`, and render with no warning."""

import http.server
import json
import re
import shutil
import tempfile
import textwrap
import threading
import unittest
from pathlib import Path

from editor import as_an_editor_reads, complaints
from pages import SOURCE, blocks, vitrine

PICTURE = SOURCE / "docs/widgets/hills.svg"


def as_a_whole_screen(example: str) -> str:
    """An example may be widgets, or keys of a page or of the screen."""
    tree = as_an_editor_reads(example)
    if isinstance(tree, list) or "type" in tree:
        return "pages:\n  widgets:\n" + textwrap.indent(example, "    ")
    if "widgets" in tree:
        return "pages:\n" + textwrap.indent(example, "  ")
    return example if "pages" in tree else example + "pages: { title: A }\n"


def stand_in(name: str, screen: str) -> object:
    """An object with the fields that the screen reads of it, or else a list of rows."""
    fields = re.findall(rf"\b{name}\.(\w+)", screen)
    return dict.fromkeys(fields, 21) or [{"name": "A", "bar": 2, "late": True}]


def furnish(folder: Path, screen: str) -> None:
    (folder / "photos").mkdir(exist_ok=True)
    shutil.copyfile(PICTURE, folder / "photos" / PICTURE.name)
    for name in re.findall(r"file: (\w+\.glb)", screen):
        shutil.copyfile(SOURCE / "examples/factory/line.glb", folder / name)


class Camera(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(PICTURE.read_bytes())


class Screens(unittest.TestCase):
    camera = http.server.HTTPServer(("127.0.0.1", 0), Camera)
    threading.Thread(target=camera.serve_forever, daemon=True).start()

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.screen = Path(folder.name) / "screen.yaml"

    def test_every_example_passes_check_and_renders(self) -> None:
        # tests/remote/browser.py gives Prometheus's own file to promtool.
        examples = [block for block in blocks() if block.language == "yaml"
                    and not block.text.startswith("scrape_configs:")]
        self.assertGreater(len(examples), 30)
        for block in examples:
            with self.subTest(str(block)):
                screen = self.check_example(block.text)
                if not block.pictured:  # else `pictures` draws it
                    self.render_example(screen)

    def test_slips_in_the_first_screen_get_the_messages_that_are_quoted(self) -> None:
        page = [block for block in blocks() if block.page.name == "screens.md"]
        first = next(block.text for block in page if block.language == "yaml")
        faults, warning = (block.text for block in page if block.language == "text")
        wall = self.screen.with_name("wall.yaml")

        def said(text: str, command: str, *options: object) -> str:
            wall.write_text(text, "utf-8")
            return vitrine(command, wall, *options).stderr.replace(str(wall), wall.name)

        slips = first.replace("gauge", "guage").replace("boiler.bar", "boilr.bar")
        self.assertEqual(said(slips, "check"), faults)
        self.assertIn(warning, said(first.replace("boiler.temp", "boiler.tmp", 1), "render", "-o",
                                    wall.with_suffix(".png"), "--size", "320x180",
                                    '--set=boiler={"temp": 71, "bar": 2.04}'))

    def check_example(self, example: str) -> str:
        """Returns it as a whole screen, with the sources that it leans on."""
        text = as_a_whole_screen(example)
        self.assertEqual(complaints(text), [])
        names = set(re.findall(r"!secret (\w+)", text))
        self.screen.with_name("secrets.yaml").write_text("".join(f"{n}: 4711\n" for n in names))
        furnish(self.screen.parent, text)
        self.screen.write_text(text, "utf-8")
        faults = vitrine("check", self.screen).stderr
        if text != example and (names := set(re.findall(r'unknown name "(\w+)"', faults))):
            text += f"variables: {json.dumps({name: stand_in(name, text) for name in names})}\n"
            self.screen.write_text(text, "utf-8")
            faults = vitrine("check", self.screen).stderr
        self.assertEqual(faults, "")
        return text

    def render_example(self, text: str) -> None:
        """Sources are stood in for, and every other address becomes the test's own server."""
        sources = as_an_editor_reads(text).get("data", {})
        values = [f"--set={name}={json.dumps(stand_in(name, text))}" for name in sources]
        host = f"://127.0.0.1:{self.camera.server_port}"
        self.screen.write_text(re.sub(r"://[\w.:@-]+", host, text), "utf-8")
        result = vitrine("render", self.screen, "-o", self.screen.with_suffix(".png"), "--size",
                         "320x180", "--quality", "low", *values)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn(self.screen.name, result.stderr)


if __name__ == "__main__":
    unittest.main()
