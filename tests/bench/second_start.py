#!/usr/bin/python3
"""The CPU that `vitrine render` takes with an empty cache and with a full one, modules included.

Run it in the build folder. Mesa's own cache of shaders is warm for both. It fails if a large
model's second start is not 5 times as fast, or if the two pictures differ.
"""

import json
import math
import os
import resource
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
from array import array
from pathlib import Path

SIDE = 708  # quads each way, which make a million triangles
TARGET = 5
ROUNDS = 3
SOURCE = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("VITRINE_SHARED") or SOURCE.parent / "shared")


def knobbly_ring() -> tuple["array[float]", "array[int]"]:
    positions, indices = array("f"), array("I")
    for i in range(SIDE * SIDE):
        row, column = divmod(i, SIDE)
        u, v = math.tau * column / SIDE, math.tau * row / SIDE
        radius = 1 + 0.08 * math.sin(19 * u) * math.sin(7 * v)
        reach = 3 + radius * math.cos(v)
        positions.extend((reach * math.cos(u), reach * math.sin(u), radius * math.sin(v)))
        a, b, c, d = (SIDE * ((row + down) % SIDE) + (column + across) % SIDE
                      for down, across in ((0, 0), (0, 1), (1, 1), (1, 0)))
        indices.extend((a, b, c, a, c, d))
    return positions, indices


def write_stl(path: Path, positions: "array[float]", indices: "array[int]") -> None:
    points = positions.tobytes()
    corners = [points[12 * i : 12 * i + 12] for i in indices]
    with path.open("wb") as file:
        file.write(bytes(80) + struct.pack("<I", len(corners) // 3))
        file.writelines(bytes(12) + b"".join(corners[i : i + 3]) + bytes(2)
                        for i in range(0, len(corners), 3))


def write_gltf(path: Path, positions: "array[float]", indices: "array[int]") -> None:
    """Its normals are those of a plain ring."""
    normals = array("f")
    for i in range(SIDE * SIDE):
        v, u = (math.tau * step / SIDE for step in divmod(i, SIDE))
        normals.extend((math.cos(v) * math.cos(u), math.cos(v) * math.sin(u), math.sin(v)))
    data = positions.tobytes() + normals.tobytes() + indices.tobytes()
    path.with_suffix(".bin").write_bytes(data)
    vectors = {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": SIDE * SIDE}
    path.write_text(json.dumps({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}],
        "buffers": [{"uri": path.with_suffix(".bin").name, "byteLength": len(data)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [vectors, {**vectors, "byteOffset": 4 * len(positions)},
                      {"bufferView": 0, "byteOffset": 8 * len(positions), "componentType": 5125,
                       "type": "SCALAR", "count": len(indices)}],
    }))


def render(folder: Path, arguments: list[str | Path]) -> tuple[float, bytes]:
    """Seconds of CPU, and the picture."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([".libs/vitrine", "render", *arguments, "--size", "320x240", "-o",
                    folder / "out.png"], check=True,
                   env={**os.environ, "LD_LIBRARY_PATH": ".libs", "XDG_CACHE_HOME": str(folder),
                        "CACHE_DIRECTORY": str(folder / "cache")})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, (folder / "out.png").read_bytes()


def compare(folder: Path, title: str, arguments: list[str | Path], target: int = 0) -> bool:
    render(folder, arguments)  # for Mesa's cache
    shutil.rmtree(folder / "cache")
    first, picture = render(folder, arguments)
    times, pictures = zip(*(render(folder, arguments) for _ in range(ROUNDS)))
    second = statistics.median(times)
    kept = sum(path.stat().st_size for path in (folder / "cache").rglob("*.*"))
    verdict = ("THE PICTURES DIFFER" if set(pictures) != {picture}
               else "MISSED" if first < target * second else "ok")
    print(f"second start: {title}: {first:.2f} s of CPU, then {second:.2f}, from {kept >> 20} MiB: "
          f"{first / second:.1f} times as fast{f' (target {target})' * bool(target)}: {verdict}",
          flush=True)
    shutil.rmtree(folder / "cache")
    return verdict == "ok"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ring = knobbly_ring()
        write_gltf(folder / "ring.gltf", *ring)
        met = compare(folder, "a million triangles, glTF", [folder / "ring.gltf"], TARGET)
        if Path("modules/vitrine-import").exists():
            write_stl(folder / "ring.stl", *ring)
            met &= compare(folder, "a million triangles, STL", [folder / "ring.stl"], TARGET)
        room = SHARED / "data/fidelity/lightroom_14b.hdr"
        if room.exists():
            met &= compare(folder, "the demo model in an .hdr's light",
                           [SOURCE / "examples/demo.glb", "--environment", room])
        else:
            print(f"second start: light: skipped, as there is no {room}")
    sys.exit(not met)


if __name__ == "__main__":
    main()
