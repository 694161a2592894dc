"""Stand-ins for the files that the manual's C and shell examples name."""

import base64
import json
import shutil
import struct
from pathlib import Path

from pages import SOURCE


def model() -> str:
    """One triangle, under every name that an example looks for."""
    numbers = struct.pack("<13f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 1)
    uri = "data:application/octet-stream;base64," + base64.b64encode(numbers).decode()
    floats = {"bufferView": 0, "componentType": 5126}
    motion = {"samplers": [{"input": 1, "output": 1}],
              "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}
    return json.dumps({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": uri, "byteLength": len(numbers)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(numbers)}],
        "accessors": [{**floats, "type": "VEC3", "count": 3},
                      {**floats, "type": "SCALAR", "count": 2, "byteOffset": 36}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}],
                    "extras": {"targetNames": ["smile"]}}],
        "nodes": [{"name": "Valve", "mesh": 0}],
        "scenes": [{"name": "Night", "nodes": [0]}],
        "animations": [{"name": name, **motion} for name in ("Walk", "Run")],
    })


STL = """solid
facet normal 0 0 1
outer loop
vertex 0 0 0
vertex 1 0 0
vertex 0 1 0
endloop
endfacet
endsolid
"""

SCREEN = """data: { boiler: { file: boiler.json } }
pages: { title: Boiler, widgets: { type: stat, value: "{{ boiler.temp }}" } }
"""


def furnish(path: Path) -> None:
    """Makes a file of the kind that the name says. Other names are left alone."""
    texts = {".glb": model(), ".stl": STL, ".yaml": SCREEN}
    copies = {".jpg": "docs/examples/demo.jpg", ".svg": "docs/widgets/hills.svg"}
    if path.suffix in texts:
        path.write_text(texts[path.suffix], "utf-8")
        path.with_name("boiler.json").write_text('{"temp": 71}', "utf-8")
    elif path.suffix in copies:
        shutil.copyfile(SOURCE / copies[path.suffix], path)
