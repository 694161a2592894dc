"""The shape of the celestial globe, in millimetres."""

import math
from dataclasses import dataclass, field

import numpy as np

from lathe import Floats, Surface, ball, crowned_ring, flat_ring, hoop, outline, sloped

CENTRE_HEIGHT = 232.0


def turn(axis: str, degrees: float) -> Floats:
    i, j = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    matrix = np.identity(4)
    matrix[[i, i, j, j], [i, j, i, j]] = cosine, -sine, sine, cosine
    return matrix


def move(x: float, y: float, z: float) -> Floats:
    matrix = np.identity(4)
    matrix[:3, 3] = x, y, z
    return matrix


@dataclass(frozen=True)
class Part:
    name: str
    material: str
    surface: Surface
    place: Floats = field(default_factory=lambda: np.identity(4))

    def at(self, u: Floats, v: Floats) -> tuple[Floats, Floats]:
        """Positions and normals in the model's space."""
        positions, normals = self.surface.at(u, v)
        return positions @ self.place[:3, :3].T + self.place[:3, 3], normals @ self.place[:3, :3].T


def stand() -> list[Part]:
    base = outline([(0, 31, 0), (50, 31, 6), (66, 24, 8), (86, 24, 9), (86, 9, 0.5), (84, 7, 0)])
    foot = outline([(83, 9, 0), (91, 9, 3), (91, 0, 1.2), (0, 0, 0)])
    stem = outline([
        (0, 97, 0), (17, 97, 2), (17, 92, 2), (7, 88, 6), (7, 77, 3), (13, 75, 1.5),
        (13, 72, 1), (9, 71, 1), (9, 52, 1), (14, 50, 1.5), (14, 47, 1.4), (10, 46, 1.6),
        (13, 38, 6), (38, 35.5, 2), (38, 30, 0),
    ])
    knop = outline([(8, 73, 0), (20, 70, 9), (20, 52, 9), (8, 49, 0)])
    rest = outline([(0, 112, 0), (5.5, 112, 1), (5.5, 105, 2), (11, 103, 1.5), (11, 96, 0)])
    return [
        Part("Base", "Walnut", Surface(base, 72)),
        Part("Foot", "Brass", Surface(foot, 72)),
        Part("Stem", "Brass", Surface(stem, 32)),
        Part("Knop", "Blue glaze", Surface(knop, 32)),
        Part("Meridian rest", "Brass", Surface(rest, 20)),
    ]


def cradle(centre: Floats) -> list[Part]:
    arm = Surface(flat_ring(128, 136, 6, 1.6), 40, math.pi)
    horizon = Surface(sloped(flat_ring(123.5, 151.5, 6, 1.5), 24), 96)
    hanging = turn("x", 90) @ turn("y", -90)
    return [
        Part("Horizon", "Dials", horizon, centre @ move(0, -2.6, 0)),
        *[Part(f"Arm {i + 1}", "Brass", arm, centre @ turn("y", 45 + 90 * i) @ hanging)
          for i in range(2)],
    ]


def heavens(centre: Floats) -> list[Part]:
    axis = centre @ turn("z", -28)
    sky = axis @ turn("y", 100)
    ecliptic = sky @ turn("z", -23.4)
    pivot = Surface(outline([
        (0, 143, 0), (1.6, 137, 1), (5.5, 135, 3), (5.5, 129, 3), (2.2, 127.5, 1), (2.6, 125, 1),
        (6, 124, 1), (6, 108, 1), (2.4, 106, 1.5), (2.4, 95, 2), (10, 91.6, 1), (10, 89, 0),
    ]), 18)
    bead = Surface(ball(7, 10), 20)
    return [
        Part("Globe", "Night sky", Surface(ball(91, 36), 72), sky),
        Part("Meridian", "Dials", Surface(crowned_ring(109, 123, 7, 1.5), 96),
             axis @ turn("x", 90)),
        Part("Ecliptic", "Dials", Surface(hoop(106, 109.4, 13, 0.9), 96), ecliptic),
        Part("North pivot", "Brass", pivot, axis),
        Part("South pivot", "Brass", pivot, axis @ turn("z", 180)),
        Part("Sun", "Lamp", bead, ecliptic @ turn("y", -88) @ move(0, 0, 114)),
        Part("Moon", "Silver", bead, ecliptic @ turn("y", 70) @ move(0, 0, 114)),
    ]


def all_parts() -> list[Part]:
    centre = move(0, CENTRE_HEIGHT, 0)
    return stand() + cradle(centre) + heavens(centre)
