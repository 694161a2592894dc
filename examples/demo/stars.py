"""The globe: constellations in gold, inlaid in blue enamel."""

import math

import numpy as np

from atlas import texel_centres
from lathe import Floats, unit
from paint import COBALT, colour, finish, halve, mix, noise, ramp

WIDTH, HEIGHT = 2048, 1024
TEXEL_DEGREES = 180 / HEIGHT
GOLD_LEAF = colour("ffe6a4")

# Each figure is lines through stars: right ascension in hours, declination, and magnitude.
# The places are rough: this is an ornament, not a chart.
FIGURES = {
    "Andromeda": ["0.14 29 2, 0.66 31 3, 1.16 36 2, 2.06 42 2"],
    "Aquila": ["19.09 14 3, 19.85 9 1, 20.19 -1 3, 19.42 3 3, 19.09 14 3", "19.42 3 3, 19.1 -5 3"],
    "Aries": ["1.91 21 3, 2.12 23 2, 2.83 27 4"],
    "Auriga": ["5.28 46 0, 5.99 45 2, 6 37 3, 5.44 29 2, 4.95 33 3, 5.28 46 0"],
    "Bootes": ["14.26 19 0, 14.75 27 2, 15.26 33 3, 15.03 40 3, 14.53 38 3, 14.26 19 0"],
    "Canis Major": ["6.38 -18 2, 6.75 -17 -1, 7.14 -26 2, 6.98 -29 2", "7.14 -26 2, 7.4 -29 2"],
    "Canis Minor": ["7.66 5 0, 7.45 8 3"],
    "Capricornus": ["20.3 -13 4, 20.86 -27 4, 21.44 -22 4, 21.78 -16 3, 20.3 -13 4"],
    "Carina": ["6.4 -53 -1, 8.38 -60 2, 9.28 -59 2, 10.72 -64 3, 9.22 -70 2"],
    "Cassiopeia": ["0.15 59 2, 0.68 57 2, 0.95 61 2, 1.43 60 3, 1.91 64 3"],
    "Centaurus": ["14.66 -61 0, 14.06 -60 1, 13.66 -53 2, 13.93 -47 3, 14.11 -36 2"],
    "Cetus": ["3.04 4 3, 2.32 -3 3, 1.86 -10 4, 1.73 -16 3, 0.73 -18 2, 1.14 -10 3, 1.86 -10 4"],
    "Corvus": ["12.17 -23 3, 12.26 -18 3, 12.5 -17 3, 12.57 -23 3, 12.17 -23 3"],
    "Crux": ["12.44 -63 1, 12.52 -57 2", "12.8 -60 1, 12.25 -59 3"],
    "Cygnus": ["20.69 45 1, 20.37 40 2, 19.51 28 3", "19.75 45 3, 20.37 40 2, 20.77 34 2"],
    "Eridanus": ["5.13 -5 3, 3.97 -14 3, 3.55 -9 4, 3.04 -24 4, 4.3 -34 4, 2.97 -40 3, 1.63 -57 0"],
    "Gemini": ["6.38 23 3, 6.73 25 3, 7.58 32 2, 7.76 28 1, 7.34 22 4, 6.63 16 2"],
    "Grus": ["21.9 -37 3, 22.14 -47 2, 22.71 -47 2, 22.96 -30 1"],
    "Hercules": ["16.5 21 3, 16.69 32 3, 16.71 39 3, 17.25 37 3, 17.25 25 3, 16.69 32 3"],
    "Hydra": ["8.92 6 3, 9.46 -9 2, 10.18 -12 4, 10.83 -16 3, 11.55 -32 4"],
    "Leo": ["9.76 24 3, 10.28 23 3, 10.33 20 2, 10.14 12 1, 11.24 15 3, 11.82 15 2, 11.24 21 3, "
            "10.33 20 2"],
    "Lepus": ["5.22 -16 3, 5.55 -18 3, 5.47 -21 3, 5.09 -22 3"],
    "Lyra": ["18.62 39 0, 18.91 37 4, 18.98 33 3"],
    "Ophiuchus": ["17.58 13 2, 16.96 9 3, 16.24 -4 3, 17.17 -16 2, 17.72 5 3, 17.58 13 2"],
    "Orion": ["5.92 7 0, 5.59 10 3, 5.42 6 2, 5.53 0 2, 5.24 -8 0, 5.8 -10 2, 5.68 -2 2, 5.92 7 0"],
    "Pegasus": ["0.14 29 2, 0.22 15 3, 23.08 15 2, 23.06 28 2, 0.14 29 2",
                "23.08 15 2, 22.17 6 4, 21.74 10 2"],
    "Perseus": ["3.08 54 3, 3.41 50 2, 3.96 40 3, 3.9 32 3", "3.41 50 2, 3.14 41 2"],
    "Sagittarius": ["18.1 -30 3, 18.4 -34 2, 19.04 -30 3, 18.92 -26 2, 18.47 -25 3, 18.1 -30 3"],
    "Scorpius": ["16.09 -20 3, 16.49 -26 1, 16.84 -34 2, 16.91 -42 4, 17.62 -43 2, 17.56 -37 2"],
    "Taurus": ["5.63 21 3, 4.6 17 1, 4.01 12 3", "5.44 29 2, 4.48 19 4, 3.79 24 3"],
    "Ursa Major": ["13.79 49 2, 13.4 55 2, 12.9 56 2, 12.26 57 3, 11.9 54 2, 11.03 56 2, "
                   "11.06 62 2, 12.26 57 3"],
    "Virgo": ["11.84 2 4, 12.69 -1 3, 13.42 -11 1, 13.58 -1 3, 12.93 3 3, 13.04 11 3"],
}


def direction(hours: Floats | float, declination: Floats | float) -> Floats:
    """Right ascension grows to the left, so that the figures look as they do from the ground."""
    azimuth, rise = np.broadcast_arrays(np.radians(360 - 15 * hours), np.radians(declination))
    radius = np.cos(rise)
    return np.stack([radius * np.sin(azimuth), np.sin(rise), radius * np.cos(azimuth)], -1)


def coverage(outside: Floats) -> Floats:
    """From the distance to a shape, in degrees."""
    return ramp(0.75 * TEXEL_DEGREES, -0.75 * TEXEL_DEGREES, outside)


class Inlay:
    """A mask over the sphere, drawn with shapes that keep their form near the poles."""

    def __init__(self) -> None:
        self.hours = 24 * (1 - texel_centres(WIDTH))[None, :]
        self.declination = 90 - 180 * texel_centres(HEIGHT)[:, None]
        self.directions = direction(self.hours, self.declination)
        self.mask = np.zeros((HEIGHT, WIDTH))
        self.depth = np.zeros((HEIGHT, WIDTH))  # how far inside a star, in degrees

    def _around(self, centre: Floats, across: Floats, reach: float) -> tuple[slice, Floats, Floats]:
        """The rows near `centre`, and each texel's place there in degrees."""
        row = math.degrees(math.acos(centre[1])) / TEXEL_DEGREES
        margin = reach / TEXEL_DEGREES + 3
        rows = slice(max(int(row - margin), 0), int(row + margin))
        near = self.directions[rows]
        x = np.where(near @ centre > 0, near @ across, 1)
        return rows, np.degrees(x), np.degrees(near @ np.cross(centre, across))

    def _add(self, rows: slice, amount: Floats) -> None:
        self.mask[rows] = np.maximum(self.mask[rows], amount)

    def dot(self, centre: Floats, radius: float) -> None:
        rows, x, y = self._around(centre, unit(np.cross(centre, [0.0, 1.0, 0.0])), radius)
        self._add(rows, coverage(np.hypot(x, y) - radius))

    def star(self, centre: Floats, radius: float) -> None:
        """Four long points, and four short ones between them."""
        rows, x, y = self._around(centre, unit(np.cross(centre, [0.0, 1.0, 0.0])), radius)
        for a, b, length in ((x, y, radius), ((x + y) / 2**0.5, (x - y) / 2**0.5, 0.62 * radius)):
            along, aside = np.maximum(abs(a), abs(b)), np.minimum(abs(a), abs(b))
            inside = 0.26 * (length - along) - aside
            self._add(rows, coverage(-inside))
            self.depth[rows] = np.maximum(self.depth[rows], inside)

    def line(self, start: Floats, end: Floats, gaps: tuple[float, float], width: float) -> None:
        half = math.degrees(float(np.linalg.norm(end - start)) / 2)
        rows, x, y = self._around(unit(start + end), unit(end - start), half + 1)
        past_ends = np.maximum(gaps[0] - half - x, x - half + gaps[1])
        self._add(rows, coverage(np.maximum(abs(y) - width / 2, past_ends)))

    def graticule(self) -> None:
        to_parallel = abs((self.declination + 15) % 30 - 15)
        to_meridian = abs((self.hours + 1) % 2 - 1) * 15 * np.cos(np.radians(self.declination))
        to_meridian = np.where(abs(self.declination) < 78, to_meridian, 1)
        self._add(slice(None), 0.6 * coverage(np.minimum(to_parallel, to_meridian) - 0.07))
        self._add(slice(None), coverage(abs(abs(self.declination) - 78) - 0.15))


def star_radius(magnitude: float) -> float:
    return 3.5 - 0.58 * magnitude


def draw_figures(inlay: Inlay) -> None:
    for line in (line for lines in FIGURES.values() for line in lines):
        numbers = [[float(word) for word in star.split()] for star in line.split(",")]
        stars = [(direction(hours, rise), star_radius(size)) for hours, rise, size in numbers]
        for centre, radius in stars:
            inlay.star(centre, radius)
        for (start, before), (end, after) in zip(stars, stars[1:]):
            inlay.line(start, end, (0.85 * before, 0.85 * after), 0.27)


def draw_faint_stars(inlay: Inlay) -> None:
    random = np.random.RandomState(3)
    for _ in range(520):
        inlay.dot(unit(random.normal(size=3)), 0.14 + 0.3 * random.uniform() ** 3)


def paint_enamel(directions: Floats) -> Floats:
    """Cobalt, clouded along the Milky Way."""
    clouds = noise(directions * 4, 4)
    from_galaxy = directions @ direction(12.86, 27.1) + 0.07 * clouds
    glow = np.exp(-((from_galaxy / 0.2) ** 2)) * (0.6 + 0.3 * clouds)
    deep = mix(0.68 * COBALT, COBALT, ramp(-1.2, 1.2, noise(directions * 1.7, 2)))
    return mix(deep, colour("2f7cc0"), glow)


def normal_map(height: Floats, declination: Floats) -> Floats:
    """`height` is in texels. In glTF, green points to the top of the picture."""
    east = (np.roll(height, -1, 1) - np.roll(height, 1, 1)) / 2
    east /= np.maximum(np.cos(np.radians(declination)), 0.2)
    south = np.gradient(height, axis=0)
    # Coarse slopes keep the PNG small.
    slopes = np.round(np.stack([-east, south, np.ones_like(height)], -1) * 10)
    return unit(slopes) / 2 + 0.5


def paint_sky() -> tuple[Floats, Floats, Floats]:
    """Base colour, then metallic-roughness and normals at half its size."""
    inlay = Inlay()
    inlay.graticule()
    draw_figures(inlay)
    draw_faint_stars(inlay)
    gold = np.round(halve(inlay.mask) * 7) / 7
    return (mix(paint_enamel(inlay.directions), GOLD_LEAF, inlay.mask),
            mix(finish(0.1, 0), finish(0.4, 0.35), gold),
            normal_map(0.25 * halve(inlay.depth) / TEXEL_DEGREES, inlay.declination[::2]))
