#!/usr/bin/python3
"""Makes examples/demo.glb, a celestial globe on a stand. Needs NumPy and Pillow."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from atlas import atlas_v, bake_occlusion, point_cloud
from dials import paint_dials
from glb import Glb, Json
from lathe import Floats
from paint import BRASS, COBALT, colour
from parts import Part, all_parts, move, turn
from stars import paint_sky
from wood import paint_walnut

METRES_A_MM = 0.001

# The width of each material's occlusion, and the height of each part's strip in it.
OCCLUSION_SIZES = {
    "Night sky": (256, 128), "Dials": (256, 64), "Brass": (64, 64), "Walnut": (64, 64),
    "Blue glaze": (32, 32),
}


def linear(srgb: Floats) -> list[float]:
    values = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return [round(float(value), 4) for value in values]


def plain(srgb: Floats, roughness: float, metallic: float) -> Json:
    return {"pbrMetallicRoughness": {
        "baseColorFactor": [*linear(srgb), 1], "roughnessFactor": roughness,
        "metallicFactor": metallic,
    }}


def night_sky(glb: Glb) -> Json:
    base, finish, normals = paint_sky()
    return {
        "pbrMetallicRoughness": {
            "baseColorTexture": glb.texture("Sky colour", base, jpeg_quality=72),
            "metallicRoughnessTexture": glb.texture("Sky finish", finish),
        },
        "normalTexture": glb.texture("Sky relief", normals),
    }


def dials(glb: Glb, parts: Sequence[Part]) -> Json:
    base, finish = paint_dials(parts)
    return {"pbrMetallicRoughness": {
        "baseColorTexture": glb.texture("Dial colour", base),
        # It is the same all the way round.
        "metallicRoughnessTexture": glb.texture("Dial finish", finish[:, :4]),
    }}


def walnut(glb: Glb, part: Part) -> Json:
    return {"pbrMetallicRoughness": {
        "baseColorTexture": glb.texture("Walnut", paint_walnut(part, 1024, 256), jpeg_quality=80),
        "roughnessFactor": 0.3, "metallicFactor": 0,
    }}


def make_materials(glb: Glb, users: dict[str, list[Part]]) -> dict[str, Json]:
    materials = {
        "Night sky": night_sky(glb),
        "Dials": dials(glb, users["Dials"]),
        "Walnut": walnut(glb, users["Walnut"][0]),
        "Brass": plain(BRASS, 0.22, 1),
        "Silver": plain(colour("f4f4f2"), 0.12, 1),
        "Blue glaze": plain(COBALT, 0.1, 0),
        "Lamp": {**plain(BRASS, 0.3, 1), "emissiveFactor": linear(colour("ffc23c"))},
    }
    cloud = point_cloud([part for parts in users.values() for part in parts])
    for name, size in OCCLUSION_SIZES.items():
        occlusion = bake_occlusion(users[name], cloud, *size)
        # Brass passes on much of the light that it blocks.
        materials[name]["occlusionTexture"] = {
            **glb.texture(f"{name} occlusion", occlusion, jpeg_quality=90), "strength": 0.75}
    return materials


def primitive(glb: Glb, part: Part, strip: int, strips: int, tangents: bool) -> Json:
    u, v = part.surface.vertex_uvs()
    positions, normals = part.surface.at(u, v)
    attributes = {
        "POSITION": glb.positions(positions * METRES_A_MM),
        "NORMAL": glb.vectors(normals),
        "TEXCOORD_0": glb.uvs(np.stack(np.meshgrid(u, atlas_v(v, strip, strips)), 2)),
    }
    if tangents:
        angles = np.tile(u * part.surface.sweep, (len(v), 1))
        along_u = [np.cos(angles), np.zeros_like(angles), -np.sin(angles), np.ones_like(angles)]
        attributes["TANGENT"] = glb.vectors(np.stack(along_u, 2))
    return {"attributes": attributes, "indices": glb.indices(part.surface.triangles())}


def add_node(glb: Glb, name: str, place: Floats, content: Json) -> int:
    node = {"name": name, **content}
    if not np.array_equal(place, np.identity(4)):
        matrix = place.copy()
        matrix[:3, 3] *= METRES_A_MM
        node["matrix"] = matrix.T.round(8).ravel().tolist()
    return glb.add("nodes", node)


def add_parts(glb: Glb, parts: Sequence[Part]) -> list[int]:
    users = {part.material: [p for p in parts if p.material == part.material] for part in parts}
    nodes = []
    for name, material in make_materials(glb, users).items():
        index = glb.add("materials", {"name": name, **material})
        for strip, part in enumerate(users[name]):
            shape = primitive(glb, part, strip, len(users[name]), "normalTexture" in material)
            shape["material"] = index
            mesh = glb.add("meshes", {"name": part.name, "primitives": [shape]})
            nodes.append(add_node(glb, part.name, part.place, {"mesh": mesh}))
    return nodes


def add_camera(glb: Glb) -> int:
    lens = {"yfov": round(math.radians(24), 6), "znear": 0.05, "zfar": 10}
    camera = glb.add("cameras", {"name": "Portrait", "type": "perspective", "perspective": lens})
    place = move(0, 178, 0) @ turn("y", 18) @ turn("x", -18) @ move(0, 0, 1040)
    return add_node(glb, "Portrait", place, {"camera": camera})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the .glb file to write")
    output = parser.parse_args().output

    glb = Glb()
    glb.document["asset"]["generator"] = "Vitrine, examples/demo/make_demo.py"
    root = glb.add("nodes", {"name": "Celestial globe", "children": add_parts(glb, all_parts())})
    glb.document["scene"] = glb.add("scenes", {"nodes": [root, add_camera(glb)]})
    output.write_bytes(glb.to_bytes())


if __name__ == "__main__":
    main()
