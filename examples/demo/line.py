"""A bottling line: four stations on a conveyor, each with a lamp."""

from solids import Solid, assemble, box, drum, paint, tube, turned

MATERIALS = {
    "Floor": paint("273142", 0.8), "Steel": paint("c9d0d9", 0.32, 1), "Shell": paint("e9edf2", 0.45),
    "Dark": paint("171c25", 0.5), "Trim": paint("2f7de1", 0.4), "Bottle": paint("e58a1f", 0.15),
    "Card": paint("c79a62", 0.85), "Safety": paint("f5bd2a", 0.5), "Lamp": paint("ffffff", 0.3),
}
BELT = 62.0


def conveyor() -> list[Solid]:
    bottle = turned("Bottle", [(0, 36, 0), (3, 36, 0.3), (3, 27, 1), (8, 21, 2), (8, 0, 0)], 10)
    return [
        box("Floor", (900, 14, 330), (0, -14, -15), 7),
        box("Safety", (840, 1, 5), (0, 0, 118), 0.4),
        box("Dark", (720, 8, 46), (-55, BELT - 8, 30), 4),
        *[box("Steel", (726, 15, 4), (-55, BELT - 12, z)) for z in (4, 56)],
        *[box("Steel", (7, BELT - 10, 7), (x, 0, z))
          for x in range(-400, 300, 138) for z in (10, 50)],
        *[bottle.at(x, BELT, 30) for x in range(-395, 240, 33)],
    ]


def cabinet(x: float, width: float, height: float) -> list[Solid]:
    return [
        box("Dark", (width - 10, 8, 74), (x, 0, -50)),
        box("Shell", (width, height, 86), (x, 8, -50), 7),
    ]


def filler(x: float) -> list[Solid]:
    tank = turned("Steel", [(0, 226, 0), (30, 224, 14), (50, 204, 10), (50, 112, 6), (28, 92, 0)], 32)
    pipe = tube("Steel", [(0, 220, 0), (0, 246, 12), (82, 246, 16), (82, 140, 0)], (5, 5), 10)
    return [
        *cabinet(x, 130, 86), tank.at(x, 0, -52), pipe.turned("y", -90).at(x, 0, -52),
        drum("Trim", 51, 14, segments=32).at(x, 170, -52),
        box("Trim", (110, 22, 30), (x, 122, 30), 5),
        *[drum("Steel", 2.5, 18, segments=8).at(x + dx, 105, 30) for dx in (-33, 0, 33)],
    ]


def capper(x: float) -> list[Solid]:
    hopper = turned("Steel", [(0, 200, 0), (34, 222, 1), (38, 222, 1), (12, 186, 2), (12, 170, 0)])
    return [
        *cabinet(x, 104, 130), hopper.at(x, 0, -44),
        box("Trim", (108, 38, 158), (x, 136, -16), 9),
        box("Dark", (60, 18, 3), (x, 146, 63)),
        drum("Steel", 13, 32).at(x, 106, 30),
    ]


def labeller(x: float) -> list[Solid]:
    return [
        *cabinet(x, 136, 96),
        box("Shell", (112, 20, 86), (x, 110, 30), 6),
        *[box("Shell", (112, 112, 7), (x, 6, z), 3) for z in (-8, 68)],
        box("Dark", (84, 40, 3), (x, 66, 72)), box("Trim", (84, 6, 3), (x, 50, 72)),
        *[part.at(x + dx, 104, -56) for dx in (-31, 31)
          for part in (drum("Trim", 27, 38, 2, 24), drum("Steel", 7, 48))],
    ]


def packer(x: float) -> list[Solid]:
    joint = drum("Dark", 15, 40, 2).at(0, -20, 0).turned("x", 90)
    arm = [
        drum("Dark", 36, 14, 2, 24), drum("Safety", 27, 50, 6, 24).at(0, 14, 0),
        tube("Safety", [(0, 66, 0), (-22, 178, 0)], (17, 13)),
        tube("Safety", [(-22, 178, 0), (92, 160, 0)], (13, 9)),
        *[joint.at(px, py, 0) for px, py in ((0, 68), (-22, 178), (92, 160))],
        drum("Steel", 5, 34).at(92, 122, 0), box("Dark", (38, 7, 30), (92, 118, 0)),
    ]
    return [part.turned("y", -105).at(x, 0, -62) for part in arm]


def pallet(x: float) -> list[Solid]:
    cases = [(dx, y, z) for dx in (-23, 23) for y in (10, 47) for z in (-2, 46)] + [(23, 84, -2)]
    return [box("Dark", (104, 10, 108), (x, 0, 22)),
            *[box("Card", (44, 36, 46), (x + dx, y, z), 1) for dx, y, z in cases]]


def model() -> bytes:
    parts = {"Conveyor": conveyor(), "Pallet": pallet(375)}
    stations = (("Filler", filler, -305), ("Capper", capper, -120), ("Labeller", labeller, 65),
                ("Packer", packer, 255))
    for name, make, x in stations:
        parts[name] = [*make(x), drum("Steel", 2.5, 196, segments=8).at(x + 62, 0, -112)]
        parts[f"{name} lamp"] = [drum("Lamp", 13, 40, 5).at(x + 62, 194, -112)]
        parts[f"{name} mat"] = [box("Lamp", (132, 2, 14), (x, 0, 96), 1)]
    return assemble(MATERIALS, parts)
