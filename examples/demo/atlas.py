"""UV space, and the occlusion that is baked into it. A material's parts lie in equal strips."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lathe import Floats, unit
from parts import Part

MARGIN = 1 / 16  # of a strip, above and below, so that filters do not mix two parts
SHADOW_MAP_SIDE = 320
SHADOW_TEXEL_MM = 1.5


def atlas_v(v: Floats, strip: int, strips: int) -> Floats:
    return v if strips == 1 else (strip + MARGIN + v * (1 - 2 * MARGIN)) / strips


def texel_centres(count: int) -> Floats:
    return (np.arange(count, dtype=np.float64) + 0.5) / count


def strip_rows(height: int, strips: int) -> Floats:
    """The V of each row of a strip: the inverse of atlas_v()."""
    v = texel_centres(height)
    return v if strips == 1 else np.clip((v - MARGIN) / (1 - 2 * MARGIN), 0, 1)


def even_directions(count: int) -> Floats:
    """A Fibonacci spiral."""
    y = 1 - 2 * texel_centres(count)
    angle = np.arange(count) * math.pi * (3 - math.sqrt(5))
    return np.stack([np.sqrt(1 - y * y) * np.cos(angle), y, np.sqrt(1 - y * y) * np.sin(angle)], 1)


def point_cloud(parts: Sequence[Part]) -> Floats:
    """Dense enough to leave no hole in a shadow map."""
    clouds = []
    for part in parts:
        girth = part.surface.sweep * part.surface.profile.points[:, 0].max()
        u, v = (texel_centres(math.ceil(1.6 * mm / SHADOW_TEXEL_MM))
                for mm in (girth, part.surface.length()))
        clouds.append(part.at(u, v)[0].reshape(-1, 3))
    return np.concatenate(clouds)


def lit_from(direction: Floats, cloud: Floats, points: Floats) -> Floats:
    """1 for each point that the cloud does not shade, else 0."""
    across = unit(np.cross(direction, [0.0, 1.0, 0.0]))
    axes = np.stack([across, np.cross(direction, across)], 1) / SHADOW_TEXEL_MM
    middle = (cloud.min(axis=0) + cloud.max(axis=0)) / 2

    def cells(positions: Floats) -> NDArray[np.int64]:
        place = ((positions - middle) @ axes + SHADOW_MAP_SIDE / 2).astype(np.int64)
        index: NDArray[np.int64] = place[:, 0] * SHADOW_MAP_SIDE + place[:, 1]
        return index

    nearest = np.full(SHADOW_MAP_SIDE**2, -np.inf)
    np.maximum.at(nearest, cells(cloud), cloud @ direction)
    lit: Floats = (points @ direction + SHADOW_TEXEL_MM >= nearest[cells(points)]) * 1.0
    return lit


def bake_occlusion(parts: Sequence[Part], cloud: Floats, width: int, strip_height: int) -> Floats:
    u, v = texel_centres(width), strip_rows(strip_height, len(parts))
    positions, normals = (np.concatenate(both) for both in zip(*(p.at(u, v) for p in parts)))
    points = (positions + normals * SHADOW_TEXEL_MM).reshape(-1, 3)
    seen, total = np.zeros(len(points)), np.zeros(len(points))
    for direction in even_directions(160):
        weight = np.maximum(normals.reshape(-1, 3) @ direction, 0)
        seen += weight * lit_from(direction, cloud, points)
        total += weight
    return soften((seen / total).reshape(-1, width))


def soften(image: Floats) -> Floats:
    """Hides the steps between one direction's shadow and the next."""
    for _ in range(2):
        image = (np.roll(image, 1, 1) + 2 * image + np.roll(image, -1, 1)) / 4
    padded = np.pad(image, ((1, 1), (0, 0)), mode="edge")
    result: Floats = (padded[:-2] + 2 * image + padded[2:]) / 4
    return result
