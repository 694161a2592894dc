"""Rounded boxes, turned shapes and tubes, gathered into the named parts of a small model."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from glb import Glb, Json
from lathe import Corner, Floats, Surface, outline, unit
from make_demo import linear, plain
from paint import colour
from parts import move, turn

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Solid:
    """In millimetres of the model, which need not be life size."""

    material: str
    positions: Floats
    normals: Floats
    triangles: NDArray[np.int64]

    def placed(self, matrix: Floats) -> "Solid":
        rotation = matrix[:3, :3].T
        return replace(self, positions=self.positions @ rotation + matrix[:3, 3],
                       normals=self.normals @ rotation)

    def at(self, x: float, y: float, z: float) -> "Solid":
        return self.placed(move(x, y, z))

    def turned(self, axis: str, degrees: float) -> "Solid":
        return self.placed(turn(axis, degrees))


def quads(grid: NDArray[np.int64]) -> NDArray[np.int64]:
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    corners: NDArray[np.int64] = np.stack([a, b, c, a, c, d], 2)
    return corners.reshape(-1, 3)


def box(material: str, size: Point, foot: Point, radius: float = 1.5) -> Solid:
    """`foot` is the middle of its underside. It is a ball, pulled apart into its eight corners."""
    half = np.array(size) / 2
    radius = min(radius, float(half.min()))
    steps = np.linspace(0, math.pi / 2, 2 if radius < 3 else 4)
    around = [(quarter, step + quarter * math.pi / 2) for quarter in range(4) for step in steps]
    down = [(side, step + side * math.pi / 2) for side in range(2) for step in steps]
    normals, signs = [], []
    for (side, fall), (quarter, angle) in itertools.product(down, around):
        normals.append([math.sin(fall) * math.sin(angle), math.cos(fall),
                        math.sin(fall) * math.cos(angle)])
        signs.append([1 if quarter < 2 else -1, 1 - 2 * side, 1 if quarter in (0, 3) else -1])
    grid = np.arange(len(normals), dtype=np.int64).reshape(len(down), len(around))
    top, bottom = grid[0, ::len(steps)], grid[-1, ::len(steps)][::-1]
    lids = [face[[0, 1, 2, 0, 2, 3]].reshape(2, 3) for face in (top, bottom)]
    positions = np.array(signs) * (half - radius) + np.array(normals) * radius
    triangles = np.concatenate([quads(np.hstack([grid, grid[:, :1]])), *lids])
    solid = Solid(material, positions, np.array(normals), triangles)
    return solid.at(foot[0], foot[1] + half[1], foot[2])


def turned(material: str, corners: Sequence[Corner], segments: int = 24) -> Solid:
    surface = Surface(outline(corners), segments)
    positions, normals = surface.at(*surface.vertex_uvs())
    return Solid(material, positions.reshape(-1, 3), normals.reshape(-1, 3), surface.triangles())


def drum(material: str, radius: float, height: float, edge: float = 0.4,
         segments: int = 16) -> Solid:
    corners = [(0, height, 0), (radius, height, edge), (radius, 0, edge), (0, 0, 0)]
    return turned(material, corners, segments)


def tube(material: str, corners: Sequence[Corner], radii: tuple[float, float],
         segments: int = 12) -> Solid:
    """Follows a rounded line in the XY plane, tapering from the first radius to the second."""
    path = outline(corners)
    radius = np.interp(path.distances(), [0, path.distances()[-1]], radii)[:, None, None]
    angles = np.linspace(0, 2 * math.pi, segments + 1)
    across = path.headings[:, None, ::-1] * [-1, 1] * np.cos(angles)[:, None]
    normals = unit(np.dstack([across, np.tile(-np.sin(angles), (len(across), 1))]))
    positions = np.pad(path.points, ((0, 0), (0, 1)))[:, None] + normals * radius
    grid = np.arange(normals.size // 3, dtype=np.int64).reshape(len(normals), -1)
    return Solid(material, positions.reshape(-1, 3), normals.reshape(-1, 3), quads(grid))


def paint(rgb: str, roughness: float = 0.6, metallic: float = 0) -> Json:
    return plain(colour(rgb), roughness, metallic)


def glow(rgb: str) -> Json:
    return {**paint(rgb, 0.4), "emissiveFactor": linear(colour(rgb))}


def primitive(glb: Glb, solids: Sequence[Solid]) -> Json:
    starts = np.cumsum([0] + [len(solid.positions) for solid in solids])
    return {
        "attributes": {
            "POSITION": glb.positions(np.concatenate([s.positions for s in solids]) / 1000),
            "NORMAL": glb.vectors(np.concatenate([s.normals for s in solids])),
        },
        "indices": glb.indices(np.concatenate([s.triangles + i for s, i in zip(solids, starts)])),
    }


def assemble(materials: dict[str, Json], parts: dict[str, list[Solid]]) -> bytes:
    """Each part is a node whose origin is the middle of its underside."""
    glb = Glb()
    del glb.document["samplers"]
    glb.document["asset"]["generator"] = "Vitrine, examples/demo/make_models.py"
    index = {name: glb.add("materials", {"name": name, **m}) for name, m in materials.items()}
    nodes = []
    for name, solids in parts.items():
        points = np.concatenate([solid.positions for solid in solids])
        origin = ((points.min(0) + points.max(0)) / 2).round(3)
        origin[1] = points[:, 1].min().round(3)
        groups = {m: [s.at(*-origin) for s in solids if s.material == m] for m in materials}
        shapes = [{**primitive(glb, g), "material": index[m]} for m, g in groups.items() if g]
        mesh = glb.add("meshes", {"name": name, "primitives": shapes})
        node = {"name": name, "mesh": mesh, "translation": (origin / 1000).tolist()}
        nodes.append(glb.add("nodes", node))
    glb.document["scene"] = glb.add("scenes", {"nodes": nodes})
    return glb.to_bytes()
