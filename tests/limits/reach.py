#!/usr/bin/python3
"""A model or an SVG reads only regular files, and never reaches the network."""

import os
import select
import socket
import unittest
import zipfile

from rig import Outcome, gltf, in_new_folder, run, svg, textured, write, zeros

OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n"


def buffer_at(uri: str) -> str:
    return write("m.gltf", gltf(buffers=[{"uri": uri, "byteLength": 36}],
                                bufferViews=[{"buffer": 0, "byteLength": 36}],
                                accessors=[zeros(3, bufferView=0)]))


def image_at(uri: str) -> str:
    return write("m.gltf", textured([uri]))


def library_at(uri: str) -> str:
    return write("m.obj", f"mtllib {uri}\n{OBJ}")


def map_at(uri: str) -> str:
    return library_at(write("m.mtl", f"newmtl a\nmap_Kd {uri}\n"))


def links_to(uri: str) -> str:
    return write("a.svg", svg(
        f'<style>@import url("{uri}"); @font-face {{ font-family: a; src: url("{uri}") }}</style>'
        f'<image href="{uri}" width="8" height="8"/><use href="{uri}#a"/>'
        f'<filter id="f"><feImage href="{uri}"/></filter>'
        f'<rect width="8" height="8" filter="url(#f)" fill="url({uri}#a)"/>'
        f'<xi:include href="{uri}" parse="text"><xi:fallback/></xi:include>',
        f'<?xml-stylesheet type="text/css" href="{uri}"?><!DOCTYPE svg SYSTEM "{uri}">'))


def entity_at(uri: str) -> str:
    return write("a.svg", svg("<desc>&a;</desc>",
                              f'<!DOCTYPE svg [<!ENTITY a SYSTEM "{uri}">]>'))


def archive_entity_at(uri: str) -> str:
    with zipfile.ZipFile("m.3mf", "w") as archive:
        archive.writestr("_rels/.rels", '<Relationship Type="/3dmodel" Target="/m.model"/>')
        archive.writestr("m.model", f'<!DOCTYPE model [<!ENTITY a SYSTEM "{uri}">]><model>'
                         f'<resources><texture2d id="1" path="{uri}"/>&a;</resources></model>')
    return "m.3mf"


NAMING = (buffer_at, image_at, library_at, map_at)
LINKING = (links_to, entity_at, archive_entity_at)


class Reach(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(in_new_folder())
        os.mkfifo("pipe")
        os.mkdir("folder")
        os.symlink("pipe", "link")
        os.symlink("/dev/zero", "device")

    def check(self, name: str) -> Outcome:
        """To open the pipe as a file would wait until the time runs out."""
        outcome = run("check", name)
        self.assertIn(outcome.status, (0, 1), outcome.said)
        return outcome

    def test_the_file_itself_must_be_regular(self) -> None:
        for name, target in (("a.glb", "pipe"), ("a.stl", "device"), ("a.svg", "pipe"),
                             ("a.yaml", "device")):
            os.symlink(target, name)
            self.assertEqual(self.check(name).said, f"{name}: is not a regular file\n")

    def test_a_model_says_what_it_will_not_read(self) -> None:
        for make in NAMING:
            for uri, cause in (("link", "is not a regular file"), ("folder", "is a folder"),
                               ("device", "leaves the folder by a symbolic link")):
                with self.subTest(make=make.__name__, uri=uri):
                    self.assertIn(f'"{uri}": {cause}', self.check(make(uri)).said)

    def test_xml_opens_no_pipe(self) -> None:
        for make in LINKING:
            with self.subTest(make=make.__name__):
                self.check(make(f"file://{os.getcwd()}/pipe"))

    def test_nothing_calls_a_server_that_is_named(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as server:
            url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
            for make in NAMING:
                self.assertIn("is on the network", self.check(make(url)).said)
            self.assertEqual(self.check(links_to(url)).status, 0)
            self.check(entity_at(url))
            self.check(archive_entity_at(url))
            self.assertEqual(select.select([server], [], [], 0)[0], [])
            # A call would have been seen.
            with socket.create_connection(server.getsockname()):
                self.assertEqual(select.select([server], [], [], 10)[0], [server])


if __name__ == "__main__":
    unittest.main()
