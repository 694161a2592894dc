#!/usr/bin/python3
"""All that the manual points at exists, and no block is of a kind that nothing tests."""

import re
import unittest
from pathlib import Path

from pages import BUILD, PAGES, SOURCE, blocks, prose, vitrine


def links(page: Path) -> list[tuple[Path, str]]:
    """Each link within the tree, as a file and an anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path if path else page).resolve(), anchor) for path, anchor in found]


def anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def text_of(*patterns: str) -> str:
    return "".join(path.read_text("utf-8") for each in patterns for path in SOURCE.glob(each))


class References(unittest.TestCase):
    def assert_all_within(self, pattern: str, known: set[str]) -> None:
        named = [(page.name, name) for page in PAGES
                 for name in re.findall(pattern, page.read_text("utf-8"), re.M)]
        self.assertTrue(named)
        self.assertEqual([each for each in named if each[1] not in known], [])

    def test_every_block_is_of_a_known_language(self) -> None:
        known = ("c", "sh", "yaml", "text")
        self.assertEqual([str(b) for b in blocks() if b.language not in known], [])

    def test_no_block_is_written_in_another_way(self) -> None:
        other = re.compile(r"\n\n(?: {4}|\t)|~~~|```|<pre")
        self.assertEqual([page.name for page in PAGES if other.search(prose(page))], [])

    def test_links_and_pictures_resolve(self) -> None:
        broken = [f"{page.name}: {path.name}#{anchor}"
                  for page in (*PAGES, SOURCE / "NEWS.md") for path, anchor in links(page)
                  if not path.exists() or (anchor and anchor not in anchors(path))]
        self.assertEqual(broken, [])

    def test_every_page_and_picture_is_linked_from_another_page(self) -> None:
        linked = {path for page in PAGES for path, _ in links(page) if path != page.resolve()}
        self.assertEqual([path.name for path in (SOURCE / "docs").rglob("*")
                          if path.suffix in (".md", ".jpg", ".png", ".webp")
                          and path.resolve() not in linked], [])

    def test_make_targets_exist(self) -> None:
        makefile = (BUILD / "Makefile").read_text("utf-8").replace("$(EXEEXT)", "")
        rules = " ".join(re.findall(r"^([\w/ -]+):", makefile, re.M))
        self.assert_all_within(r"(?:`|^|&& )make (?:-C [\w-]+ )?([a-z][\w/-]*)", set(rules.split()))

    def test_paths_exist(self) -> None:
        folders = ("board", "docs", "examples", "shaders", "src", "tests")
        known = {str(path.relative_to(SOURCE).with_suffix(suffix)) for folder in folders
                 for path in (SOURCE / folder).rglob("*") for suffix in ("", path.suffix)}
        made = {"tests/kms/results", "tests/remote/screenshots"}
        self.assert_all_within(rf"(?:`|^ *)((?:{'|'.join(folders)})/[a-z\d_./-]*\w)[` \n]",
                               known | made)

    def test_options_exist(self) -> None:
        scripts = text_of("configure", "bootstrap", "board/cross-build", "board/package",
                          "tests/kms/run-in-guest")
        helps = [vitrine(command, "--help").stdout
                 for command in re.findall(r"^  ([a-z]+) ", vitrine("--help").stdout, re.M)]
        known = set(re.findall(r"--[a-z][a-z-]*", scripts + "".join(helps)))
        known |= {name.replace("--without-", "--with-") for name in known}
        self.assert_all_within(r"(?:`|configure )(--[a-z][a-z-]*)", known)

    def test_names_exist(self) -> None:
        code = text_of("include/vitrine/*.h", "shaders/*.glsl", "shaders/*.vert", "src/**/*.[ch]",
                       "src/**/*.mk", "board/manual/*")
        words = set(re.findall(r"\w+", code))
        # Macros make a decoder from each attribute's name, and `heat` is an example's own.
        attributes = [*re.findall(r"^\tX\((\w+),", code, re.M), "heat"]
        self.assert_all_within(r"\b(?:vitr|VITR)_\w*[^\W_]\b",
                               words | {f"vitr_{name}" for name in attributes})


if __name__ == "__main__":
    unittest.main()
