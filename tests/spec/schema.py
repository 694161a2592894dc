#!/usr/bin/python3
"""The schema, `vitrine new`, and the examples and keys in the manual all agree with the loader."""

import http.server
import json
import os
import re
import shutil
import subprocess
import tempfile
import textwrap
import threading
import unittest
from pathlib import Path
from typing import Any

import jsonschema
import yaml

SOURCE = Path(os.environ["VITRINE_SOURCE"])
PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").rglob("*.md"))]
PICTURE = SOURCE / "docs/widgets/hills.svg"


def vitrine(*arguments: object) -> "subprocess.CompletedProcess[str]":
    command = [os.environ["VITRINE_BUILD"] + "/vitrine", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False,
                          env={**os.environ, "no_proxy": "127.0.0.1"})


def as_an_editor_reads(text: str) -> Any:
    """A tag is dropped, and `on` and `no` are text, as in YAML 1.2."""
    text = re.sub(r"!include \{.*\}", "included.yaml", text)
    text = re.sub(r"!(secret|include|env_var|literal) ", "", text)
    text = re.sub(r"(?<=[ {])(on|off|yes|no)(?=:)", r"'\1'", text)
    return yaml.load(text, yaml.CSafeLoader)  # PyYAML's own parser refuses "?" inside { }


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


class Agreement(unittest.TestCase):
    schema_text = vitrine("schema").stdout
    schema = json.loads(schema_text)
    validator = jsonschema.Draft7Validator(schema)
    camera = http.server.HTTPServer(("127.0.0.1", 0), Camera)
    threading.Thread(target=camera.serve_forever, daemon=True).start()

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.screen = Path(folder.name) / "screen.yaml"

    def complaints(self, text: str) -> list[str]:
        errors = self.validator.iter_errors(as_an_editor_reads(text))
        return [f"{list(error.path)}: {error.message}" for error in errors]

    def test_the_shipped_schema_is_current(self) -> None:
        shipped = (SOURCE / "docs/vitrine.schema.json").read_text("utf-8")
        self.assertTrue(shipped == self.schema_text, "run `make update-schema`")
        jsonschema.Draft7Validator.check_schema(self.schema)

    def test_the_schema_takes_every_example(self) -> None:
        for path in (SOURCE / "examples").rglob("*.yaml"):
            text = path.read_text("utf-8")
            if re.search("^pages:", text, re.M):
                self.assertEqual(self.complaints(text), [], path)

    def test_both_refuse_bad_files(self) -> None:
        widgets = ["type: gage", "title: A", "type: gauge", "type: gauge, value: 1, maxx: 2",
                   "type: gauge, value: 1, max: high", "type: clock, span: 0",
                   "type: clock, seconds: maybe", "type: chart, value: 1, window: soon",
                   "type: clock, style: round", "type: clock, on_tap: [{ pag: A }]"]
        screens = [f"pages: [{{ widgets: [{{ {widget} }}] }}]" for widget in widgets] + [
            "theme: dark", "pages: 3", "pages: [{}]\nthem: dark", "pages: [{}]\ndata: { a: {} }",
            "pages: [{}]\ndata: { a: { file: f, stdin: true } }"]
        for text in screens:
            self.screen.write_text(text)
            self.assertEqual(vitrine("check", self.screen).returncode, 1, text)
            self.assertTrue(self.complaints(text), text)

    def test_new_writes_a_sound_starter_and_never_overwrites(self) -> None:
        self.assertEqual(vitrine("new", self.screen).returncode, 0)
        self.assertEqual(vitrine("check", self.screen).stderr, "")
        text = self.screen.read_text()
        self.assertEqual(self.complaints(text), [])
        schema = self.screen.with_name(text.split("$schema=")[1].split()[0])
        self.assertEqual(schema.read_text("utf-8"), self.schema_text)

        for path in self.screen, schema:
            path.write_text("mine")
        self.assertIn("exists", vitrine("new", self.screen).stderr)
        self.assertEqual(vitrine("new", self.screen.with_name("other.yaml")).returncode, 0)
        self.assertEqual(self.screen.read_text() + schema.read_text(), "minemine")

    def test_every_example_in_the_manual_passes_check_and_renders(self) -> None:
        count = 0
        for page in PAGES:
            pattern = r"```yaml\n((?s:.*?)) *```\n(!\[.*\]\(widgets/)?"
            for example, picture in re.findall(pattern, page.read_text("utf-8")):
                if example.startswith("scrape_configs:"):  # Prometheus's own file
                    continue
                count += 1
                with self.subTest(page=page.name, example=example[:60]):
                    screen = self.check_example(textwrap.dedent(example))
                    if not picture:  # else tests/widgets/manual draws it
                        self.render_example(screen)
        self.assertGreater(count, 30)

    def check_example(self, example: str) -> str:
        """Returns it as a whole screen, with the sources that it leans on."""
        text = as_a_whole_screen(example)
        self.assertEqual(self.complaints(text), [])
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

    def test_every_key_is_in_the_manual(self) -> None:
        manual = "".join(page.read_text("utf-8") for page in PAGES)
        keys = [name for name in self.schema["definitions"] if "." in name]
        self.assertGreater(len(keys), 100)
        self.assertEqual([k for k in keys if not re.search(f"`{k.split('.')[1]}[`:]", manual)], [])

    def test_every_filter_and_test_is_in_the_manual(self) -> None:
        manual = (SOURCE / "docs/expressions.md").read_text("utf-8")
        code = "".join(path.read_text("utf-8") for path in (SOURCE / "src/data/expr").glob("*.c"))
        names = re.findall(r'^\t\{ "(\w+)", \w+, "', code, re.M)
        self.assertGreater(len(names), 100)
        self.assertEqual([name for name in names if not re.search(f"`{name}[`(]", manual)], [])


if __name__ == "__main__":
    unittest.main()
