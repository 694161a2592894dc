"""Surfaces of revolution, with exact normals. Every part of the model is one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Corner = tuple[float, float, float]  # radius, height, and how far back it is rounded


def unit(vectors: Floats) -> Floats:
    result: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return result


@dataclass(frozen=True)
class Profile:
    """Rows of (radius, height), running clockwise: outwards on top, down the outside."""

    points: Floats
    headings: Floats

    def distances(self) -> Floats:
        steps = np.linalg.norm(np.diff(self.points, axis=0), axis=1)
        return np.concatenate([[0.0], np.cumsum(steps)])


def outline(corners: Sequence[Corner]) -> Profile:
    """A polyline whose inner corners are rounded with parabolas."""
    at = np.array([corner[:2] for corner in corners], dtype=np.float64)
    sides = unit(np.diff(at, axis=0))
    points, headings = [at[0]], [sides[0]]
    for corner, before, after, (_, _, reach) in zip(at[1:], sides, sides[1:], corners[1:]):
        turn = math.acos(min(float(before @ after), 1.0))
        for t in np.linspace(0, 1, 1 + math.ceil(turn * math.sqrt(reach) * 1.15)):
            point = corner + reach * (after * t**2 - before * (1 - t) ** 2)
            if np.linalg.norm(point - points[-1]) > 0.05:
                points.append(point)
                headings.append(before * (1 - t) + after * t)
    return Profile(np.array([*points, at[-1]]), unit(np.array([*headings, sides[-1]])))


def ball(radius: float, steps: int) -> Profile:
    angle = np.linspace(0, math.pi, steps + 1)
    sine, cosine = np.sin(angle).round(12), np.cos(angle)
    return Profile(radius * np.stack([sine, cosine], 1), np.stack([cosine, -sine], 1))


def flat_ring(inner: float, outer: float, thickness: float, bevel: float) -> Profile:
    """Each half of the profile holds one broad face."""
    top = thickness / 2
    corners = [(inner, top), (outer, top), (outer, -top), (inner, -top)]
    return outline([(inner, 0, 0), *[(r, y, bevel) for r, y in corners], (inner, 0, 0)])


def crowned_ring(inner: float, outer: float, thickness: float, crown: float) -> Profile:
    """A flat ring whose faces bulge, so that reflections sweep across them."""
    top, middle, bevel = thickness / 2, (inner + outer) / 2, 1.0
    face = [(inner, top - crown, bevel), (middle, top, 2.5), (outer, top - crown, bevel)]
    underside = [(r, -y, reach) for r, y, reach in reversed(face)]
    return outline([(inner, 0, 0), *face, *underside, (inner, 0, 0)])


def sloped(profile: Profile, degrees: float) -> Profile:
    """Tips a ring's section about its middle, lowering the outer edge."""
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    rotation = np.array([[cosine, -sine], [sine, cosine]])
    middle = (profile.points.min(axis=0) + profile.points.max(axis=0)) / 2
    return Profile((profile.points - middle) @ rotation + middle, profile.headings @ rotation)


def hoop(inner: float, outer: float, height: float, bevel: float) -> Profile:
    """The same, for a ring whose broad faces look out and in."""
    top, middle = height / 2, (inner + outer) / 2
    corners = [(outer, top), (outer, -top), (inner, -top), (inner, top)]
    return outline([(middle, top, 0), *[(r, y, bevel) for r, y in corners], (middle, top, 0)])


def turned_points(rows: Floats, angles: Floats) -> Floats:
    """Turns rows of (radius, height) about Y; the result is indexed [row, angle, axis]."""
    radius, height = rows[:, :1], rows[:, 1:]
    return np.stack([radius * np.sin(angles), height + 0 * angles, radius * np.cos(angles)], 2)


@dataclass(frozen=True)
class Surface:
    """U runs round the axis, and V along the profile."""

    profile: Profile
    segments: int
    sweep: float = 2 * math.pi

    def length(self) -> float:
        return float(self.profile.distances()[-1])

    def vertex_uvs(self) -> tuple[Floats, Floats]:
        return np.linspace(0, 1, self.segments + 1), self.profile.distances() / self.length()

    def at(self, u: Floats, v: Floats) -> tuple[Floats, Floats]:
        """Positions and normals, indexed [v, u, axis]."""
        knots = self.vertex_uvs()[1]

        def along(rows: Floats) -> Floats:
            return np.stack([np.interp(v, knots, column) for column in rows.T], 1)

        normals = unit(along(self.profile.headings))[:, ::-1] * [-1, 1]
        angles = u * self.sweep
        return turned_points(along(self.profile.points), angles), turned_points(normals, angles)

    def triangles(self) -> NDArray[np.int64]:
        """Leaves out those that have no area, at the axis."""
        width = self.segments + 1
        radii = self.profile.points[:, 0]
        rows = []
        for row in range(len(radii) - 1):
            a = row * width + np.arange(self.segments, dtype=np.int64)
            if radii[row] > 0:
                rows.append(np.stack([a, a + width + 1, a + 1], 1))
            if radii[row + 1] > 0:
                rows.append(np.stack([a, a + width, a + width + 1], 1))
        return np.concatenate(rows)
