#!/usr/bin/python3
"""Makes the models of the example screens. Needs NumPy and Pillow."""

import argparse
from pathlib import Path

import flat
import kettle
import line

MODELS = {"factory/line.glb": line.model, "home/flat.glb": flat.model,
          "showroom/kettle.glb": kettle.model}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the examples are")
    folder = parser.parse_args().folder
    for name, model in MODELS.items():
        (folder / name).write_bytes(model())


if __name__ == "__main__":
    main()
