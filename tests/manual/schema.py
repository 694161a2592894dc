#!/usr/bin/python3
"""The schema, `vitrine new` and the manual's lists of keys and filters agree with the loader."""

import re
import tempfile
import unittest
from pathlib import Path

import jsonschema
from editor import SCHEMA, SCHEMA_TEXT, complaints
from pages import PAGES, SOURCE, vitrine


class Agreement(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.screen = Path(folder.name) / "screen.yaml"

    def test_the_shipped_schema_is_current(self) -> None:
        shipped = (SOURCE / "docs/vitrine.schema.json").read_text("utf-8")
        self.assertTrue(shipped == SCHEMA_TEXT, "run `make update-schema`")
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_the_schema_takes_every_example(self) -> None:
        for path in (SOURCE / "examples").rglob("*.yaml"):
            text = path.read_text("utf-8")
            if re.search("^pages:", text, re.M):
                self.assertEqual(complaints(text), [], path)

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
            self.assertTrue(complaints(text), text)

    def test_new_writes_a_sound_starter_and_never_overwrites(self) -> None:
        self.assertEqual(vitrine("new", self.screen).returncode, 0)
        self.assertEqual(vitrine("check", self.screen).stderr, "")
        text = self.screen.read_text()
        self.assertEqual(complaints(text), [])
        schema = self.screen.with_name(text.split("$schema=")[1].split()[0])
        self.assertEqual(schema.read_text("utf-8"), SCHEMA_TEXT)

        for path in self.screen, schema:
            path.write_text("mine")
        self.assertIn("exists", vitrine("new", self.screen).stderr)
        self.assertEqual(vitrine("new", self.screen.with_name("other.yaml")).returncode, 0)
        self.assertEqual(self.screen.read_text() + schema.read_text(), "minemine")

    def test_every_key_is_in_the_manual(self) -> None:
        manual = "".join(page.read_text("utf-8") for page in PAGES)
        keys = [name for name in SCHEMA["definitions"] if "." in name]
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
