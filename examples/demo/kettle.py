"""A pour-over kettle on its base."""

from solids import assemble, box, drum, glow, paint, tube, turned

MATERIALS = {
    "Enamel": paint("ffffff", 0.3), "Steel": paint("d9dce0", 0.18, 1),
    "Walnut": paint("7b4a2b", 0.45), "Base": paint("1c1f24", 0.45), "Light": glow("ffb45c"),
}


def model() -> bytes:
    body = turned("Enamel", [(40, 132, 0), (47, 132, 2.5), (76, 27, 7), (66, 25, 0)], 72)
    spout = tube("Enamel", [(-62, 42, 0), (-104, 42, 22), (-98, 132, 24), (-134, 134, 8),
                            (-146, 124, 0)], (8, 4), 20)
    lid = turned("Enamel", [(0, 139, 0), (40, 137.5, 2), (42, 133.5, 0)], 56)
    knob = turned("Walnut", [(0, 160, 0), (15, 160, 3), (9, 138, 0)], 32)
    grip = drum("Walnut", 12.5, 96, 5, 32).at(0, -96, 0).turned("z", 20).at(92, 136, 0)
    return assemble(MATERIALS, {
        "Body": [body, spout, lid],
        "Handle": [knob, grip],
        "Trim": [tube("Steel", [(44, 120, 0), (98, 122, 0)], (5, 5), 16),
                 drum("Steel", 44, 3, 0.8, 56).at(0, 131, 0),
                 drum("Steel", 72, 4, 1, 72).at(0, 22, 0),
                 drum("Steel", 15, 11, 1.5, 32).at(72, 18, 72)],
        "Base": [box("Base", (196, 18, 196), (0, 0, 0), 8)],
        "Ring": [drum("Light", 69, 4, 0.5, 56).at(0, 18, 0)],
    })
