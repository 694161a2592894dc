"""Runs the program on files that a test makes, and measures it."""

import json
import os
import struct
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

PROGRAM = os.path.abspath(os.environ["VITRINE_BUILD"]) + "/vitrine"
FLOAT, UNSIGNED_BYTE = 5126, 5121
TRIANGLE = {"attributes": {"POSITION": 0}}
SCREEN = "pages: [{ widgets: [{ type: text, text: x }] }]\n"


class Outcome(NamedTuple):
    status: int
    said: str
    cpu_seconds: float  # with its helper programs'
    peak_mib: float  # of the largest process


def run(*arguments: str) -> Outcome:
    """GNU time measures it, since a child of this script would start with the script's peak."""
    done = subprocess.run(["time", "-q", "-o", "cost", "-f", "%U %S %M", "timeout", "100", PROGRAM,
                           *arguments], capture_output=True, errors="replace", check=False)
    user, system, peak_kib = map(float, Path("cost").read_text("ascii").split())
    return Outcome(done.returncode, done.stderr, user + system, peak_kib / 1024)


@contextmanager
def in_new_folder() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        yield


def write(name: str, *parts: str | bytes | tuple[str | bytes, int], size: int = 0) -> str:
    """A pair is repeated that many times. `size` pads the file with a hole, which takes no disk."""
    with Path(name).open("wb") as file:
        for part in parts:
            piece, count = part if isinstance(part, tuple) else (part, 1)
            data = piece.encode() if isinstance(piece, str) else piece
            for done in range(0, count, 10_000):
                file.write(data * min(count - done, 10_000))
        file.truncate(size or file.tell())
    return name


def zeros(count: int, shape: str = "VEC3", component: int = FLOAT, **more: Any) -> dict[str, Any]:
    return {"count": count, "type": shape, "componentType": component, **more}


def gltf(**members: Any) -> str:
    """One triangle, but for these members."""
    return json.dumps({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "accessors": [zeros(3)],
                       "meshes": [{"primitives": [TRIANGLE]}], **members})


def textured(uris: list[str], **members: Any) -> str:
    places = range(len(uris))
    return gltf(images=[{"uri": uri} for uri in uris], textures=[{"source": i} for i in places],
                materials=[{"occlusionTexture": {"index": i}} for i in places],
                accessors=[zeros(3), zeros(3, "VEC2")],
                meshes=[{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1},
                                         "material": i} for i in places]}], **members)


def png(width: int, height: int, interlaced: bool = False) -> bytes:
    """With the data of one pixel, whatever its header says."""
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, interlaced)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) +
            chunk(b"IDAT" + zlib.compress(bytes(2))) + chunk(b"IEND"))


def svg(body: str, prolog: str = "") -> str:
    return (f'{prolog}<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" '
            f'xmlns:xi="http://www.w3.org/2001/XInclude">{body}</svg>')
