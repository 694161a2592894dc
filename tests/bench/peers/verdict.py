"""The table of figures, and the targets that they are held to."""

from collections.abc import Iterator
from dataclasses import dataclass

Figures = dict[str, dict[str, float]]  # by contestant, then by measure

TITLES = {"c": "Vitrine, C", "file": "Vitrine, screen file", "floor": "Floor",
          "qt-gl": "Qt Quick, GL", "qt-software": "Qt Quick, software", "chromium": "Chromium",
          "lvgl": "LVGL (recorded)"}
MEASURES = {
    "busy": "Busy: CPU ms a frame",
    "quiet": "Quiet: CPU ms a second",
    "idle": "Idle: wake-ups",
    "pss": "Memory (PSS), MiB",
    "anonymous": "Of that, anonymous",
    "start": "CPU ms to the first frame",
    "busy draws": "Busy: draws a frame",
    "quiet draws": "Quiet: draws a frame",
    "busy upload": "Busy: kB uploaded a frame",
    "quiet upload": "Quiet: kB uploaded a frame",
}

# LVGL 9.5.0's software renderer, which Debian does not package: stock widgets, FreeType, 32-bit
# colour, drawing into memory. Measured by the same method on two cores of an AMD EPYC.
RECORDED: Figures = {"lvgl": {"busy": 1.6, "quiet": 0.33, "pss": 6.2, "anonymous": 4.3,
                              "start": 15}}


@dataclass
class Target:
    who: str
    measure: str
    wording: str
    peer: str | None = None  # the limit is its figure times `times`, plus `plus`
    times: float = 1
    plus: float = 0


def targets() -> Iterator[Target]:
    for who, more_mib, start_times in ("c", 10, 1.5), ("file", 14, 2):
        yield Target(who, "busy", "a quarter of Qt GL's", "qt-gl", times=1 / 4)
        yield Target(who, "busy", "Qt's software renderer's", "qt-software")
        yield Target(who, "quiet", "a twentieth of Qt GL's", "qt-gl", times=1 / 20)
        yield Target(who, "idle", "none")
        yield Target(who, "pss", f"the floor + {more_mib}", "floor", plus=more_mib)
        yield Target(who, "start", f"{start_times} times the floor", "floor", times=start_times)
        for measure, most in (("busy draws", 4), ("quiet draws", 4), ("busy upload", 75),
                              ("quiet upload", 4)):
            yield Target(who, measure, str(most), plus=most)


def written(number: float | None) -> str:
    if number is None:
        return ""
    return f"{number:.0f}" if number >= 100 else f"{number:.3g}"


def print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows[0], ["-" * width for width in widths], *rows[1:]:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths)), "|")
    print()


def judge(figures: Figures) -> bool:
    """Prints both tables. A target whose figures were not asked for is neither met nor missed."""
    shown = {**figures, **RECORDED}
    print_table([["The reference dashboard", *(TITLES[who] for who in shown)]] + [
        [title, *(written(own.get(measure)) for own in shown.values())]
        for measure, title in MEASURES.items() if any(measure in own for own in figures.values())
    ])
    rows = [["Target", "For", "At most", "Limit", "Measured", "Verdict"]]
    for target in targets():
        ours = figures.get(target.who, {}).get(target.measure)
        base = figures.get(target.peer, {}).get(target.measure) if target.peer else 0
        limit = None if base is None else base * target.times + target.plus
        verdict = ("not measured" if ours is None or limit is None
                   else "met" if ours <= limit else "MISSED")
        rows.append([MEASURES[target.measure], TITLES[target.who], target.wording, written(limit),
                     written(ours), verdict])
    print_table(rows)
    return all(row[-1] != "MISSED" for row in rows)
