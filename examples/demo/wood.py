"""Walnut, as if the part were turned from a plank."""

import numpy as np

from atlas import texel_centres
from lathe import Floats
from paint import colour, mix, noise, ramp
from parts import Part


def paint_walnut(part: Part, width: int, height: int) -> Floats:
    points = part.at(texel_centres(width), texel_centres(height))[0]
    # The trunk lies along X, below the part and to one side.
    from_pith = np.hypot(points[..., 1] + 70 + 0.12 * points[..., 0], points[..., 2] - 25)
    years = (from_pith + 5 * noise(points / [110, 22, 22], 3)) / 2.4
    late_wood = ramp(0.15, 0.85, years % 1) * ramp(1, 0.85, years % 1)
    figure = ramp(-1, 1, noise(points / [140, 14, 14], 2))
    pores = ramp(0.1, 0.9, noise(points / [12, 0.9, 0.9], 2))
    wood = mix(colour("553826"), colour("82593b"), figure)
    return mix(wood, colour("301b10"), 0.42 * late_wood + 0.3 * pores)
