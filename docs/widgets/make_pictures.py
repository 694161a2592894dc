#!/usr/bin/python3
"""make_pictures.py VITRINE FOLDER: draws each example in the manual that a picture follows.

It fails if one gives a fault or a warning.
"""

import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

HERE = Path(__file__).resolve().parent
NOW = 1748869940  # 2025-06-02 13:12:20 UTC
WIDTH, HEIGHT = 720, 160
HEIGHTS = {"doubt": 230, "stat": 190, "gauge": 240, "chart": 280, "bars": 240, "table": 270,
           "ticker": 76, "icon": 180, "qr": 230, "image": 220, "slideshow": 220, "button": 110,
           "group": 260, "model": 340, "theme": 240, "departures": 220, "menu": 210,
           "forecast": 240, "rooms": 190}


def wave(middle: float, swing: float, phase: float) -> list[float]:
    return [round(middle + swing * (math.sin(i / 9 + phase) + math.sin(i / 3.1) / 3), 1)
            for i in range(90)]


def timed(values: list[float], outage: range = range(0)) -> list[list[float]]:
    return [[NOW - 60 * (len(values) - i), v] for i, v in enumerate(values) if i not in outage]


SOURCES = {
    "boiler": {"temp": 71.4, "bar": 2.04, "level": 64, "back": timed(wave(42, 6, -0.8)),
               "flow": timed(wave(64, 9, 0), outage=range(36, 44))},
    "cellar": {"temp": 58.2, "crates": 447, "time": NOW - 86400},
    "house": {"grid": -2.3, "door": "on", "fan": "off"},
    "line": {"state": "running", "rate": 1284, "change": 36, "order": "A-102",
             "rates": wave(1200, 80, 3.5)[::2],
             "week": {"Mon": 412, "Tue": 468, "Wed": 391, "Thu": 502, "Fri": 447, "Sat": 210}},
    "orders": [{"Product": product, "Due": f"2025-06-02T{due}", "State": state, "Made": made,
                "Wanted": 1200}
               for product, due, state, made in [("Still water", "11:00", "Done", 1200),
                                                 ("Lemonade", "14:30", "Running", 860),
                                                 ("Tonic", "17:15", "Queued", 0)]],
    "buses": [{"route": route, "to": to, "leaves": f"2025-06-02T13:{minute}"}
              for route, to, minute in [("7", "Airport", 31), ("40", "University", 10),
                                        ("12", "Harbour", 16), ("40", "University", 22),
                                        ("12", "Harbour", 46)]],
    "menu": [{"Section": section, "Dish": dish, "Price": price}
             for section, dishes in [("Drinks", {"Espresso": 2.5, "Flat white": 3.8, "Tea": 3}),
                                     ("Food", {"Croissant": 3.2, "Soup": 6.5, "Toastie": 7})]
             for dish, price in dishes.items()],
    "weather": {"hourly": {"time": [f"2025-06-02T{hour}:00" for hour in range(14, 24)],
                           "rain": [0.1, 0.4, 1.2, 2.6, 3.4, 2.1, 0.9, 0.3, 0.2, 0.1]}},
    "rooms": {"cellar": {"temperature": 12.4, "humidity": 71},
              "kitchen": {"temperature": 21.8, "humidity": 48},
              "office": {"temperature": 20.6, "humidity": 43}},
}


def screen_of(example: str, height: int) -> str:
    """An example is a whole screen, or one row of widgets to be drawn at full size."""
    if "pages:" in example:
        return example
    zoom = (1280 * 720 / (WIDTH * height)) ** 0.2
    data = {name: {"file": f"{name}.json"} for name in SOURCES if name in example}
    if "cellar" in data:
        data["cellar"]["timestamp"] = "time"
    columns = len(re.findall("^- ", example, re.M))
    if "repeat:" in example:
        columns = 6  # a short row is shared among its widgets
    return (f"theme: {{ zoom: {zoom}, margin: 12 }}\ntime_zone: UTC\ndata: {json.dumps(data)}\n"
            "variables: { lamp: true, heating: 21 }\n"
            f"pages:\n  columns: {columns}\n  widgets:\n{textwrap.indent(example, '    ')}")


def furnish(folder: Path) -> None:
    for name, value in SOURCES.items():
        (folder / f"{name}.json").write_text(json.dumps(value))
    (folder / "photos").mkdir()
    shutil.copy(HERE / "hills.svg", folder / "photos")
    shutil.copy(HERE / "../../examples/factory/line.glb", folder)


def main(vitrine: str, output: str) -> None:
    manual = "".join(page.read_text("utf-8") for page in sorted(HERE.parent.glob("*.md")))
    examples = re.findall(r"```yaml\n([^`]*)```\n!\[.*\]\(widgets/(\w+)\.webp\)", manual)
    with tempfile.TemporaryDirectory() as scratch:
        furnish(Path(scratch))
        screen, picture = Path(scratch, "screen.yaml"), Path(scratch, "picture.png")
        for example, name in examples:
            height = HEIGHTS.get(name, HEIGHT)
            screen.write_text(screen_of(example, height), "utf-8")
            result = subprocess.run([vitrine, "render", screen, "-o", picture, "--size",
                                     f"{WIDTH}x{height}", "--now", "2025-06-02T13:12:20Z"],
                                    capture_output=True, encoding="utf-8", check=False)
            if result.returncode or screen.name in result.stderr:
                sys.exit(f"{name}: {result.stderr}")
            subprocess.run(["cwebp", "-quiet", "-q", "88", "-sharp_yuv", picture, "-o",
                            Path(output, f"{name}.webp")], check=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
