"""What the painters of textures share. Colours are sRGB, from 0 to 1."""

import itertools

import numpy as np

from lathe import Floats


def colour(code: str) -> Floats:
    return np.array(list(bytes.fromhex(code))) / 255


BRASS = colour("f8d68f")
COBALT = colour("143a86")


def mix(under: Floats, over: Floats, amount: Floats) -> Floats:
    return under + (over - under) * amount[..., None]


def ramp(start: float, end: float, value: Floats) -> Floats:
    t = np.clip((value - start) / (end - start), 0, 1)
    result: Floats = t * t * (3 - 2 * t)
    return result


def finish(roughness: float, metallic: float) -> Floats:
    """A texel of glTF's metallic-roughness texture."""
    return np.array([0, roughness, metallic], dtype=np.float64)


def noise(points: Floats, octaves: int) -> Floats:
    """Value noise in space, from about -1 to 1, whose coarsest features are one unit across."""
    side = 32
    lattice = np.random.RandomState(1).uniform(-1, 1, (side, side, side))
    total = np.zeros(points.shape[:-1])
    for octave in range(octaves):
        scaled = points * 2.03**octave + 7.3 * octave
        cell = np.floor(scaled).astype(np.int64)
        blend = ramp(0, 1, scaled - cell)
        for corner in itertools.product((0, 1), repeat=3):
            x, y, z = np.moveaxis((cell + corner) % side, -1, 0)
            total += lattice[x, y, z] * np.where(corner, blend, 1 - blend).prod(-1) * 0.55**octave
    return total


def halve(image: Floats) -> Floats:
    result: Floats = image.reshape(len(image) // 2, 2, -1, 2).mean(axis=(1, 3))
    return result
