#!/usr/bin/python3
"""Measures the reference dashboard in Vitrine and its peers, and fails if a target is missed.

Run it in the build folder, where it writes peers.json and peers.svg. The peers, the floor and the
measuring tools come from bench/ in $VITRINE_SHARED.
"""

import argparse
import json
import shutil
import signal
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import plot
from contestants import CONTESTANTS, SHARED, Arena, Contestant, Failure
from verdict import Figures, judge

Readings = Iterator[tuple[str, float]]
Part = Callable[[Arena, Contestant], Readings]

# Every digit has been drawn after ten seconds. The half puts the window's ends between frames.
QUIET_SETTLE_S, QUIET_WINDOW_S = 10.5, 6
# Chromium is busy with itself for two minutes after it starts.
CHROMIUM_SETTLE_S, CHROMIUM_WINDOW_S = 135.5, 15


def start(arena: Arena, who: Contestant) -> Readings:
    """Ours count a moment more, so that work put off until after the first frame gains nothing."""
    report = arena.measure(who, "idle", 0, 0 if who.on_x else 0.3)
    yield "start", report["first_frame_cpu_ms"] + (0 if who.on_x else 1000 * report["tree"]["cpu_s"])


def busy(arena: Arena, who: Contestant) -> Readings:
    report = arena.measure(who, "busy", 2 if who.on_x else 1, 2)
    if not report["frames"]:
        raise Failure(f"{who.name}, busy: it drew no frame")
    yield "busy", report["tree"]["cpu_ms_per_frame"]


def idle(arena: Arena, who: Contestant) -> Readings:
    if who.name in ("c", "file"):
        report = arena.measure(who, "idle", 1, 3)
        yield "idle", round(report["tree"]["wakeups_per_s"] * report["window_s"])


def counts(arena: Arena, who: Contestant) -> Readings:
    """The median frame after the first, as seen between the program and the driver."""
    log = arena.folder / "counts.jsonl"
    variables = {"LD_PRELOAD": str(arena.folder / "glcount.so"), "GLCOUNT_OUT": str(log),
                 **({"GLCOUNT_FINISH": "1"} if who.frame_end == "finish" else {})}
    for mode, seconds in (("busy", 1), ("quiet", 3.5)) if who.frame_end else ():
        log.write_text("")
        arena.measure(who, mode, 0, seconds, variables)
        frames = [json.loads(line) for line in log.read_text().splitlines()[1:]]
        if not frames:
            raise Failure(f"{who.name}, {mode}: no frame was counted")
        yield f"{mode} draws", statistics.median_high(each["draws"] for each in frames)
        yield f"{mode} upload", statistics.median_high(
            each["buffer_bytes"] + each["texture_bytes"] for each in frames) / 1000


def quiet_readings(who: Contestant, report: dict[str, Any]) -> Readings:
    if not who.on_x and report["frames"] < QUIET_WINDOW_S - 1:
        raise Failure(f"{who.name}, quiet: it drew only {report['frames']} frames")
    yield "quiet", report["tree"]["cpu_ms_per_s"]
    yield "pss", report["tree"]["pss_kib"] / 1024
    yield "anonymous", report["tree"]["pss_anon_kib"] / 1024


def quiet(arena: Arena, who: Contestant) -> Readings:
    settle_s = 2.5 if who.name == "floor" else QUIET_SETTLE_S  # it has no digits
    return quiet_readings(who, arena.measure(who, "quiet", settle_s, QUIET_WINDOW_S))


ROUNDS: dict[Part, int] = {start: 5, busy: 3, idle: 1, counts: 1, quiet: 1}


class Contest:
    def __init__(self, arena: Arena, field: list[Contestant], times: int) -> None:
        self.arena, self.field, self.times = arena, field, times
        self.readings: dict[str, dict[str, list[float]]] = {
            who.name: defaultdict(list) for who in field}

    def note(self, who: Contestant, readings: Readings) -> None:
        for name, amount in readings:
            self.readings[who.name][name].append(amount)

    def take_turns(self, part: Part, field: Iterable[Contestant]) -> None:
        """So that a machine whose speed drifts treats all alike."""
        print(f"bench-peers: {part.__name__}", file=sys.stderr)
        for who in list(field) * ROUNDS[part] * self.times:
            self.note(who, part(self.arena, who))

    def hold(self, parts: list[Part]) -> Figures:
        """Chromium's long, quiet run goes on beside the parts that do not measure memory."""
        for who in self.field:
            self.arena.measure(who, "busy", 0, 0.2)  # fills the caches of the disk, Mesa and fonts
        slow = [who for who in self.field if who.name == "chromium" and quiet in parts]
        with ExitStack() as stack:
            runs = [stack.enter_context(
                self.arena.start(who, "quiet", CHROMIUM_SETTLE_S, CHROMIUM_WINDOW_S))
                for who in slow]
            for part in parts:
                if part is not quiet:
                    self.take_turns(part, self.field)
            for who, run in zip(slow, runs):
                self.note(who, quiet_readings(who, run.result()))
        if quiet in parts:
            self.take_turns(quiet, (who for who in self.field if who not in slow))
        return {who: {name: statistics.median(amounts) for name, amounts in own.items()}
                for who, own in self.readings.items()}


def parse_options() -> argparse.Namespace:
    parts = [part.__name__ for part in ROUNDS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CONTESTANTS, default=list(CONTESTANTS))
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts,
                        help="memory is measured in quiet")
    parser.add_argument("--times", type=int, default=1, help="multiplies the number of runs")
    parser.add_argument("--again", action="store_true", help="only report peers.json again")
    options = parser.parse_args()
    if options.times < 1:
        parser.error("--times must be at least 1")
    return options


def run(options: argparse.Namespace) -> Figures:
    field = [who for who in CONTESTANTS.values() if who.name in options.only]
    for program in "Xvfb", *(who.command[0] for who in field if who.on_x):
        if not shutil.which(program):
            raise Failure(f'{program} is missing: install the "peers" of board/packages.txt')
    with tempfile.TemporaryDirectory() as folder:
        return Contest(Arena(Path(folder)), field, options.times).hold(
            [part for part in ROUNDS if part.__name__ in options.parts])


def main() -> None:
    options = parse_options()
    if not options.again and not (SHARED / "measure").exists():
        print(f"bench-peers: skipped, as there is no {SHARED / 'measure'}")
        return
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    saved = Path("peers.json")
    try:
        figures = json.loads(saved.read_text()) if options.again else run(options)
    except (Failure, OSError) as failure:
        sys.exit(f"bench-peers: {failure}")
    saved.write_text(json.dumps(figures, indent=1) + "\n")
    Path("peers.svg").write_text(plot.draw(figures))
    sys.exit(not judge(figures))


if __name__ == "__main__":
    main()
