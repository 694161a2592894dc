"""The engraved scales on the three rings."""

from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image, ImageDraw

from atlas import strip_rows
from lathe import Floats
from paint import BRASS, COBALT, colour, finish, mix
from parts import Part

WIDTH, STRIP_HEIGHT = 2048, 128
PIXELS_A_MM = 10
IVORY = colour("f1e9d6")

# Width, then strokes as (x at the top, x at the bottom, weight), in heights of the letter.
LETTERS = {
    "I": (0.36, [(0.18, 0.18, 0.15)]),
    "V": (0.80, [(0.14, 0.40, 0.15), (0.68, 0.42, 0.08)]),
    "X": (0.80, [(0.16, 0.64, 0.15), (0.64, 0.16, 0.08)]),
}


def roman(number: int) -> str:
    units = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
    return "X" * (number // 10) + units[number % 10]


class Face:
    """One broad face of a ring, unrolled. X is in turns; Y is in mm from the face's middle."""

    def __init__(self, part: Part) -> None:
        self.girth = part.surface.sweep * float(part.surface.profile.points[:, 0].mean())
        self.breadth = part.surface.length() / 2
        size = round(self.girth * PIXELS_A_MM), round(self.breadth * PIXELS_A_MM)
        self.image = Image.new("L", size)

    def stroke(self, top: tuple[float, float], bottom: tuple[float, float], mm: float) -> None:
        half = mm / 2 / self.girth
        corners = [(top[0] - half, top[1]), (top[0] + half, top[1]),
                   (bottom[0] + half, bottom[1]), (bottom[0] - half, bottom[1])]
        for lap in (-1, 0, 1):
            ImageDraw.Draw(self.image).polygon(
                [((x + lap) * self.image.width, (y + self.breadth / 2) * PIXELS_A_MM)
                 for x, y in corners], fill=255)

    def band(self, y: float, mm: float) -> None:
        self.stroke((0.5, y - mm / 2), (0.5, y + mm / 2), self.girth)

    def ticks(self, count: int, top: float, bottom: float, mm: float) -> None:
        for i in range(count):
            self.stroke((i / count, top), (i / count, bottom), mm)

    def numerals(self, count: int, offset: float, top: float, height: float) -> None:
        em = height / self.girth
        for i in range(count):
            letters = [LETTERS[letter] for letter in roman(i + 1)]
            width = sum(advance for advance, _ in letters)
            middle = (i + offset) / count
            for y in (top, top + 0.94 * height):
                self.stroke((middle, y), (middle, y + 0.06 * height), (width + 0.1) * height)
            x = middle - width * em / 2
            for advance, strokes in letters:
                for upper, lower, weight in strokes:
                    self.stroke((x + upper * em, top), (x + lower * em, top + height),
                                weight * height)
                x += advance * em

    def on_both_faces(self, strips: int) -> Floats:
        rows = STRIP_HEIGHT // 2
        face = np.asarray(self.image.resize((WIDTH, rows), Image.Resampling.BOX)) / 255
        places = strip_rows(STRIP_HEIGHT, strips) * 2 % 1 * rows - 0.5
        return np.stack([np.interp(places, np.arange(rows), column) for column in face.T], 1)


def draw_horizon(ink: Face, enamel: Face) -> None:
    enamel.band(0, 21)
    for y in (-8.6, 4.2, 8.6):
        ink.band(y, 0.45)
    ink.ticks(288, 6.2, 8.6, 0.5)
    ink.ticks(48, 4.2, 8.6, 0.9)
    ink.numerals(24, 0, -6.2, 8)


def draw_meridian(ink: Face, _enamel: Face) -> None:
    for y in (-4.6, 4.6):
        ink.band(y, 0.4)
    ink.ticks(180, 1.6, 4.6, 0.45)
    ink.ticks(36, -4.6, 4.6, 0.6)


def draw_ecliptic(ink: Face, _enamel: Face) -> None:
    for y in (-4.6, 4.6):
        ink.band(y, 0.4)
    ink.ticks(12, -4.6, 4.6, 0.7)
    ink.ticks(120, 3.2, 4.6, 0.4)
    ink.numerals(12, 0.5, -3.2, 5.2)


DRAWINGS: dict[str, Callable[[Face, Face], None]] = {
    "Horizon": draw_horizon, "Meridian": draw_meridian, "Ecliptic": draw_ecliptic,
}


def paint_dials(parts: Sequence[Part]) -> tuple[Floats, Floats]:
    """Base colour and metallic-roughness."""
    inks, enamels = [], []
    for part in parts:
        ink_face, enamel_face = Face(part), Face(part)
        DRAWINGS[part.name](ink_face, enamel_face)
        inks.append(ink_face.on_both_faces(len(parts)))
        enamels.append(enamel_face.on_both_faces(len(parts)))
    # Sixteen shades are enough for an edge, and keep the PNG small.
    ink, enamel = (np.round(np.concatenate(masks) * 15) / 15 for masks in (inks, enamels))
    return (mix(mix(BRASS, IVORY, enamel), 0.45 * COBALT, ink),
            mix(finish(0.24, 1), finish(0.16, 0), enamel))
