"""A furnished flat with its roof off. Each room's floor and lamp is a part."""

from solids import Solid, assemble, box, drum, paint, turned

MATERIALS = {
    "Wall": paint("f4f2ee", 0.9), "Slab": paint("c3c9d2", 0.9), "Floor": paint("ffffff", 0.7),
    "Oak": paint("b98a5a"), "Linen": paint("fbfaf7", 0.9), "Teal": paint("2b7f86", 0.9),
    "Rust": paint("d2694a", 0.9), "Slate": paint("323b49", 0.45), "Leaf": paint("4b9460", 0.7),
    "Water": paint("9fd4ea", 0.1), "Lamp": paint("ffffff", 0.5),
}
# Left, back, right and front.
ROOMS = {"Living room": (-250, -20, 60, 190), "Kitchen": (-250, -190, -70, -20),
         "Bathroom": (-70, -190, 60, -20), "Bedroom": (60, -190, 250, 30),
         "Study": (60, 30, 250, 190)}


def wall(left: float, back: float, right: float, front: float, height: float) -> Solid:
    foot = ((left + right) / 2, 0.0, (back + front) / 2)
    return box("Wall", (right - left + 8, height, front - back + 8), foot, 1)


def shell() -> list[Solid]:
    return [
        box("Slab", (532, 14, 412), (0, -14, 0), 6),
        wall(-250, -190, 250, -190, 96), wall(-250, -190, -250, 190, 96),
        wall(-250, 190, 250, 190, 12), wall(250, -190, 250, 190, 12),
        wall(-70, -190, -70, -20, 58), wall(-70, -20, 0, -20, 58), wall(60, -190, 60, -16, 58),
        wall(60, 110, 60, 190, 40), wall(115, 30, 250, 30, 40),
        *[box("Water", (width, 44, 10), (x, 42, -190), 1) for x, width in ((-150, 80), (0, 44))],
        box("Water", (10, 56, 70), (-250, 28, -70), 1),
    ]


def table(width: float, depth: float, height: float, x: float, z: float) -> list[Solid]:
    legs = [box("Slate", (3, height, 3), (x + i * (width / 2 - 5), 0, z + j * (depth / 2 - 5)), 0.5)
            for i in (-1, 1) for j in (-1, 1)]
    return [box("Oak", (width, 4, depth), (x, height, z)), *legs]


def plant(x: float, z: float) -> list[Solid]:
    crown = turned("Leaf", [(0, 64, 0), (13, 60, 9), (20, 28, 10), (0, 17, 0)], 14)
    return [drum("Rust", 10, 20, 1.5).at(x, 0, z), crown.at(x, 0, z)]


def furniture() -> list[Solid]:
    return [
        box("Linen", (130, 4, 124), (-135, 0, 95), 2),
        box("Teal", (48, 20, 130), (-62, 3, 95), 5), box("Teal", (14, 38, 130), (-40, 3, 95), 6),
        *[box("Teal", (52, 28, 13), (-60, 3, z), 5) for z in (32, 158)],
        box("Rust", (9, 20, 24), (-53, 22, 58), 4), *table(40, 66, 16, -135, 95),
        box("Oak", (24, 20, 130), (-232, 2, 95)), box("Slate", (4, 50, 92), (-240, 32, 95)),
        *plant(28, 162),
        box("Slate", (130, 32, 36), (-180, 2, -167)), box("Linen", (132, 4, 38), (-180, 34, -167)),
        box("Slab", (36, 76, 36), (-94, 2, -167), 3), *table(84, 44, 28, -165, -72),
        *[drum("Rust", 9, 20, 2).at(x, 0, z) for x in (-187, -143) for z in (-106, -38)],
        box("Linen", (104, 24, 48), (-5, 2, -158), 10), box("Water", (86, 2, 32), (-5, 25, -158), 1),
        box("Oak", (26, 28, 44), (-51, 2, -78)), drum("Linen", 10, 7, 2).at(-51, 30, -78),
        box("Oak", (104, 12, 128), (160, 2, -118)), box("Oak", (104, 48, 6), (160, 2, -182)),
        box("Linen", (98, 12, 122), (160, 13, -118), 5), box("Rust", (102, 14, 78), (160, 14, -93), 5),
        *[box("Linen", (38, 9, 22), (x, 24, -163), 4) for x in (137, 183)],
        box("Oak", (26, 22, 26), (86, 2, -170)),
        *table(96, 38, 28, 180, 58), box("Slate", (42, 24, 2), (184, 36, 50), 1),
        drum("Teal", 15, 20, 4).at(180, 0, 102), box("Teal", (28, 24, 6), (180, 18, 116), 3),
        *plant(222, 162),
    ]


def model() -> bytes:
    parts = {"Walls": shell(), "Furniture": furniture()}
    for name, (left, back, right, front) in ROOMS.items():
        foot = ((left + right) / 2, 0.0, (back + front) / 2)
        parts[name] = [box("Floor", (right - left, 2, front - back), foot, 0.5)]
    shade = turned("Lamp", [(0, 22, 0), (10, 22, 0.5), (16, 0, 0.5), (0, 0, 0)], 20)
    lamps = {"Living room": (-222, 58, 8), "Kitchen": (-228, 46, -165), "Bedroom": (86, 34, -170),
             "Study": (143, 44, 52)}
    for name, (x, y, z) in lamps.items():
        parts[f"{name} lamp"] = [shade.at(x, y, z)]
        parts["Furniture"].append(drum("Slate", 1.5, y, segments=6).at(x, 0, z))
    return assemble(MATERIALS, parts)
