#!/usr/bin/python3
"""Past each limit, `vitrine check` names the place and the cause, in little memory.

With --timed, it must also take under a second. Names pick cases.
"""

import os
import struct
import sys
import zipfile
from collections.abc import Callable
from typing import Any

from rig import (SCREEN, TRIANGLE, UNSIGNED_BYTE, gltf, in_new_folder, png, run, svg, textured,
                 write, zeros)

MIB = 1 << 20
MOST_MIB, MOST_SECONDS = 256, 1.0
# A sanitizer or an emulator takes several times the memory for itself.
MEASURABLE = "-fsanitize" not in os.getenv("CFLAGS", "") and not os.getenv("VITRINE_EMULATED")
PAST = "takes the model past the limit of"

Maker = Callable[[], str]
CASES: list[tuple[Maker, str]] = []


def refused(message: str) -> Callable[[Maker], None]:
    """The first fault holds these words. The function writes the files, and names the first."""
    return lambda make: CASES.append((make, message))


def glb(text: str, data_size: int) -> str:
    text += " " * (-len(text) % 4)
    size = 28 + len(text) + data_size
    return write("m.glb", struct.pack("<4sIII4s", b"glTF", 2, size, len(text), b"JSON"), text,
                 struct.pack("<I4s", data_size, b"BIN"), size=size)


def instanced(accessor: int) -> dict[str, Any]:
    return {"mesh": 0,
            "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": accessor}}}}


@refused("m.gltf: is larger than the limit of 2000 MiB")
def model_file() -> str:
    return write("m.gltf", gltf(), size=2001 * MIB)


@refused("m.stl: is larger than the limit of 2000 MiB")
def imported_file() -> str:
    return write("m.stl", "solid\n", size=2001 * MIB)


@refused("m.gltf: not a glTF file")
def large_file_of_another_kind() -> str:
    return write("m.gltf", size=1999 * MIB)


@refused(f"m.gltf: buffers[1].uri: {PAST} 2000 MiB of files")
def files_together() -> str:
    return write("m.gltf", gltf(
        buffers=[{"uri": write(name, size=1001 * MIB), "byteLength": 36} for name in "ab"],
        bufferViews=[{"buffer": i, "byteLength": 36} for i in (0, 1)],
        accessors=[zeros(3, bufferView=i) for i in (0, 1)],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}}]}]))


@refused("m.3mf: 3D/m.model: takes the archive past the limit of 2000 MiB")
def archive_unpacked() -> str:
    with zipfile.ZipFile("m.3mf", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("3D/m.model", "<model/>")
        archive.getinfo("3D/m.model").file_size = 2001 * MIB
    return "m.3mf"


@refused("m.gltf:2:15999998: the JSON has more than the limit of 8000000 values")
def json_values() -> str:
    return write("m.gltf", '{"extras":[\n', ("0,", 8_000_000), "0]}")


@refused("m.gltf:2:2048: the JSON nests deeper than the limit of 2048 levels")
def json_nesting() -> str:
    return write("m.gltf", '{"a":[', ("{},", 1_500_000), '0],"b":\n', ("[", 3000), ("]", 3000), "}")


@refused(f"m.gltf: nodes: {PAST} 1000000 nodes")
def nodes() -> str:
    return write("m.gltf", '{"asset":{"version":"2.0"},"nodes":[', ('{"mesh":0},', 10**6), "{}]}")


@refused(f"m.gltf: nodes[1]: {PAST} 1000000 nodes and instances")
def instances() -> str:
    return write("m.gltf", gltf(nodes=[instanced(1)] * 2, accessors=[zeros(3), zeros(999_990)]))


@refused(f"m.gltf: nodes[2]: {PAST} 2000000 primitives")
def primitives() -> str:
    return write("m.gltf", gltf(nodes=[instanced(1)] * 3, accessors=[zeros(3), zeros(330_000)],
                                meshes=[{"primitives": [TRIANGLE] * 3}]))


@refused(f"m.glb: meshes[0].primitives[0]: {PAST} 200000000 vertices")
def vertices() -> str:
    count = 300 * MIB
    return glb(gltf(buffers=[{"byteLength": count}],
                    bufferViews=[{"buffer": 0, "byteLength": count}],
                    accessors=[zeros(3), zeros(count, "SCALAR", UNSIGNED_BYTE, bufferView=0)],
                    meshes=[{"primitives": [{**TRIANGLE, "indices": 1}]}]), count)


@refused(f"m.glb: nodes[100]: {PAST} 1000000000 triangles")
def triangles_shown() -> str:
    size = 360_000_000
    return glb(gltf(buffers=[{"byteLength": size}], bufferViews=[{"buffer": 0, "byteLength": size}],
                    accessors=[zeros(size // 12, bufferView=0)], nodes=[{"mesh": 0}] * 101), size)


@refused(f"attributes.POSITION: {PAST} 257 MiB of unpacked data")
def unpacked_data() -> str:
    return write("m.gltf", gltf(accessors=[zeros(30_000, component=UNSIGNED_BYTE)],
                                meshes=[{"primitives": [TRIANGLE] * 1000}]))


@refused(f"m.gltf: textures[16]: {PAST} 4096 megapixels")
def pixels_of_all_textures() -> str:
    return write("m.gltf", textured([write(f"{i}.png", png(16384, 16384 - i)) for i in range(17)]))


@refused('m.gltf: images[0].uri: "a.png": is larger than the limit of 256 MiB')
def texture_file() -> str:
    return write("m.gltf", textured([write("a.png", png(1, 1), size=257 * MIB)]))


@refused("m.gltf: images[0] (a.png): 32769x1 pixels is past the limit of 32768 a side")
def texture_side() -> str:
    return write("m.gltf", textured([write("a.png", png(32769, 1))]))


@refused("m.gltf: images[0] (a.png): decoding 10000x10000 pixels would pass the limit of 320 MiB")
def texture_decoding() -> str:
    return write("m.gltf", textured([write("a.png", png(10000, 10000, interlaced=True))]))


@refused("a.png: is larger than the limit of 256 MiB")
def image_file() -> str:
    return write("a.png", png(1, 1), size=257 * MIB)


@refused("a.png: 16385x16384 pixels is past the limit")
def image_pixels() -> str:
    return write("a.png", png(16385, 16384))


def modelled(model: str, environment: str = "studio") -> str:
    return write("s.yaml", "pages:\n- widgets:\n",
                 f"  - {{ type: model, file: {model}, environment: {environment} }}\n")


@refused('s.yaml:3:47: a.hdr: header: "-Y 16385 +X 32768" is larger than the limit of 32768x16384')
def panorama_pixels() -> str:
    return modelled(write("m.gltf", gltf()), write("a.hdr", "#?RADIANCE\n\n-Y 16385 +X 32768\n"))


@refused(f"s.yaml:3:26: m.gltf: nodes[1]: {PAST} 1000000 nodes and instances")
def model_in_a_screen() -> str:
    return modelled(write("m.gltf", gltf(nodes=[instanced(1)] * 2,
                                         accessors=[zeros(3), zeros(999_990)])))


def gif(side: int, frames: int) -> str:
    frame = b"," + struct.pack("<4HB", 0, 0, 1, 1, 0) + b"\2\2D\1\0"
    return write("a.gif", struct.pack("<6s2H3B6x", b"GIF89a", side, side, 0x80, 0, 0),
                 (frame, frames), ";")


@refused("a.gif: the animation is past the limit of 100000 frames")
def animation_frames() -> str:
    return gif(1, 100_001)


@refused("a.gif: the animation is past the limit of 100000 frames and 16 gigapixels")
def animation_pixels() -> str:
    return gif(2000, 4002)


@refused("a.svg: cannot draw the SVG: line 2: its entities expand past the limit of 8 MiB")
def svg_entities() -> str:
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    return write("a.svg", svg("<text>&e9;</text>",
                              f'<!DOCTYPE svg [<!ENTITY e0 "{"ha" * 50}">{entities}]>\n'))


@refused("a.svg: cannot draw the SVG: line 1: there are more than the limit of 1000000 elements")
def svg_uses() -> str:
    return write("a.svg", svg('<defs><path id="g0"/>' + "".join(
        f'<g id="g{i + 1}">' + f'<use href="#g{i}"/>' * 10 + "</g>" for i in range(9)) +
        '</defs><use href="#g9"/>'))


@refused("a.svg: cannot draw the SVG: line 1: it nests deeper than the limit of 256 levels")
def svg_nesting() -> str:
    return write("a.svg", svg("<g>" * 256 + "</g>" * 256))


@refused("a.svg: cannot draw the SVG: line 1: there are more than the limit of 1000000 elements")
def svg_elements() -> str:
    return write("a.svg", svg("<g/>" * 1_000_001))


@refused("s.yaml: is larger than the limit of 2 MiB")
def screen_file() -> str:
    return write("s.yaml", SCREEN, size=2 * MIB + 1)


def including(count: int, padding: int) -> str:
    names = [write(f"{i}.yaml", "type: clock\n#", ("-", padding)) for i in range(count)]
    return write("s.yaml", "pages:\n- widgets:\n", *(f"  - !include {name}\n" for name in names))


@refused("s.yaml:202:5: a screen may have at most 200 files")
def screen_files() -> str:
    return including(200, 0)


@refused("s.yaml:12:5: a screen may have at most 200 files, of 16 MiB in all")
def screen_files_together() -> str:
    return including(10, 2_000_000)


@refused("s.yaml:2:199981: there are more than 100000 keys and values")
def screen_values() -> str:
    return write("s.yaml", SCREEN, "x-a: [", ("0,", 1_000_000), "]")


@refused("s.yaml:2:12: there are more than 1000 keys in this map")
def screen_keys() -> str:
    return write("s.yaml", SCREEN, "variables: {", *(f"v{i}: 0," for i in range(1001)), "}")


@refused("s.yaml:2:69: there are more than 64 levels of nesting")
def screen_nesting() -> str:
    return write("s.yaml", SCREEN, "x-a: ", ("[", 1_000_000), ("]", 1_000_000))


@refused(": aliases, pieces and includes expand to more than 100000 keys and values")
def yaml_aliases() -> str:
    return write("s.yaml", SCREEN, "x-0: &a0 ha\n",
                 *(f"x-{i + 1}: &a{i + 1} [{f'*a{i},' * 10}]\n" for i in range(12)),
                 "variables: { a: *a12 }")


@refused("s.yaml:2:6: aliases, pieces and includes expand to more than 100000 keys and values, or "
         "16 MiB")
def yaml_aliases_of_long_text() -> str:
    return write("s.yaml", SCREEN, "x-a: &a ", ("ha", 500_000), "\nvariables: { a: [",
                 ("*a,", 10_000), "] }")


def showing(*texts: str) -> str:
    return write("s.yaml", "pages:\n- widgets:\n",
                 *(f"  - {{ type: text, text: '{{{{ {text} }}}}' }}\n" for text in texts))


@refused("s.yaml:20:25: values with {{ }} come to more than 1 MiB")
def all_expressions() -> str:
    return showing(*["[" + "1," * 30_000 + "1]"] * 20)


@refused("s.yaml:3:26: text with {{ }} may have at most 65536 bytes")
def expression_length() -> str:
    return showing("[" + "1," * 33_000 + "1]")


@refused("s.yaml:3:93: the expression is nested more than 64 deep")
def expression_nesting() -> str:
    return showing("(" * 30_000 + "1" + ")" * 30_000)


@refused("s.yaml:3:431: the expression is more than 200 steps deep")
def expression_operations() -> str:
    return showing("1+" * 30_000 + "1")


def main() -> int:
    timed, failures = "--timed" in sys.argv, 0
    chosen = set(sys.argv[1:]) - {"--timed"}
    for make, message in CASES:
        if chosen and make.__name__ not in chosen:
            continue
        with in_new_folder():
            outcome = run("check", make())
        first = outcome.said.partition("\n")[0]
        ok = (outcome.status == 1 and message in first and
              (outcome.peak_mib <= MOST_MIB or not MEASURABLE) and
              (outcome.cpu_seconds < MOST_SECONDS or not timed))
        print(f"{make.__name__:28}{outcome.cpu_seconds:6.2f} s{outcome.peak_mib:6.0f} MiB",
              "" if ok else f"FAILED, with status {outcome.status}: {first}")
        failures += not ok
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
