#!/usr/bin/python3
"""Below the limits, four times the job may take at most six times the time and the memory."""

import json
import sys
from collections.abc import Callable

from rig import SCREEN, TRIANGLE, gltf, in_new_folder, run, write, zeros

MOST_GROWTH = 6
# Less than this above an empty job is noise.
LEAST_SECONDS, LEAST_MIB = 0.03, 2

Maker = Callable[[int], list[str]]
JOBS: list[tuple[Maker, int]] = []


def up_to(size: int) -> Callable[[Maker], None]:
    """The function writes a job of a given size, and returns the program's arguments."""
    return lambda make: JOBS.append((make, size))


@up_to(100_000)
def chain_of_nodes(n: int) -> list[str]:
    return ["check", write("m.gltf", gltf()[:-1], ', "nodes": [',
                           "".join(f'{{"children":[{i + 1}]}},' for i in range(n)), '{"mesh":0}]}')]


@up_to(80_000)
def primitives(n: int) -> list[str]:
    return ["check", write("m.gltf", gltf(meshes=[{"primitives": [TRIANGLE] * n}]))]


@up_to(8_000_000)
def vertices(n: int) -> list[str]:
    return ["check", write("m.gltf", gltf(
        buffers=[{"uri": write("m.bin", (bytes(12), n)), "byteLength": 12 * n}],
        bufferViews=[{"buffer": 0, "byteLength": 12 * n}], accessors=[zeros(n, bufferView=0)]))]


@up_to(8_000)
def obj_objects(n: int) -> list[str]:
    return ["check", write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n",
                           "".join(f"o part{i}\nf 1 2 3\n" for i in range(n)))]


@up_to(40_000)
def stl_facets_at_one_point(n: int) -> list[str]:
    return ["check", write("m.stl", "solid\n", "".join(
        f"facet\nouter loop\nvertex 0 0 0\nvertex {i} 1 {i % 7}\nvertex {i + 1} 1 {(i + 1) % 7}\n"
        "endloop\nendfacet\n" for i in range(n)), "endsolid\n")]


@up_to(16_000)
def widgets(n: int) -> list[str]:
    return ["check", write("s.yaml", "variables: { a: 1 }\npages:\n- widgets:\n",
                           ("  - { type: text, text: '{{ a }}' }\n", n))]


@up_to(8_000)
def pages_that_name_each_other(n: int) -> list[str]:
    return ["check", write("s.yaml", "pages:\n", "".join(
        f"- {{ name: p{i}, widgets: [{{ type: button, on_tap: {{ page: p{i} }} }}] }}\n"
        for i in range(n)))]


@up_to(32_000)
def misspelt_anchors(n: int) -> list[str]:
    word = "a" * 40
    return ["check", write("s.yaml", SCREEN, "x-a: [", "".join(f"&{word}{i} 0," for i in range(n)),
                           (f"*{word},", n // 320), "]")]


@up_to(8_000)
def names_in_one_expression(n: int) -> list[str]:
    return ["check", write("s.yaml", "pages: [{ widgets: [{ type: text, text: '{{ [",
                           ",".join(f"v{i}" for i in range(n)), "] }}' }] }]")]


def reading(name: str) -> list[str]:
    return ["inspect", write("s.yaml", f"data: {{ a: {{ file: {name} }} }}\n"
                             "pages: [{ widgets: [{ type: stat, value: '{{ a | length }}' }] }]")]


@up_to(80_000)
def json_rows(n: int) -> list[str]:
    row = json.dumps({"name": "Pump 12345", "state": "running", "bar": 2.5, "rpm": 1450})
    return reading(write("a.json", "[", (row + ",", n), row, "]"))


@up_to(80_000)
def csv_rows(n: int) -> list[str]:
    return reading(write("a.csv", "name,state,bar,rpm\n", ("Pump 12345,running,2.5,1450\n", n)))


def measure(make: Maker, size: int) -> tuple[float, float]:
    """Size 0 is the same subcommand with the least that it takes, and no helper program."""
    with in_new_folder():
        outcome = run(*make(size)) if size else run(make(3)[0], write("s.yaml", SCREEN))
    if outcome.status not in (0, 1) or "limit" in outcome.said or "more than" in outcome.said:
        sys.exit(f"{make.__name__}: status {outcome.status}: {outcome.said[:300]}")
    return outcome.cpu_seconds, outcome.peak_mib


def main() -> int:
    failures = 0
    for make, size in JOBS:
        if sys.argv[1:] and make.__name__ not in sys.argv:
            continue
        empty, quarter, whole = (measure(make, n) for n in (0, size // 4, size))
        growth = [(whole[i] - empty[i]) / max(quarter[i] - empty[i], least)
                  for i, least in enumerate((LEAST_SECONDS, LEAST_MIB))]
        print(f"{make.__name__:28}{size:9}{whole[0]:6.2f} s (x{growth[0]:.1f})"
              f"{whole[1]:6.0f} MiB (x{growth[1]:.1f}, from {empty[1]:.0f})",
              "MISSED" * (max(growth) > MOST_GROWTH))
        failures += max(growth) > MOST_GROWTH
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
