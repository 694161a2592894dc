"""The programs that draw the reference dashboard, and one run of one under the shared `measure`."""

import functools
import json
import math
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SHARED = Path(os.environ.get("VITRINE_SHARED") or HERE.parents[3] / "shared").resolve() / "bench"
BUILT = Path("tests/bench").resolve()
STEPS = 600  # ten seconds of busy


class Failure(Exception):
    """A measurement could not be made."""


@dataclass(frozen=True)
class Contestant:
    name: str
    command: list[str]  # with {mode} and {scratch} to fill in
    variables: Mapping[str, str] = field(default_factory=dict)
    on_x: bool = False
    frame_end: str | None = None  # the GL call that ends a frame, if draws are to be counted


# Not libtool's wrappers, whose shell would be counted.
OURS = {"LD_LIBRARY_PATH": str(Path(".libs").resolve())}
QT = ["/usr/lib/qt6/bin/qml", str(SHARED / "peers/dashboard.qml"), "--", "{mode}"]
CHROMIUM = [
    "chromium", "--kiosk", "--window-size=1281,721", "--window-position=0,0", "--test-type",
    "--disable-lcd-text", "--enable-logging=stderr", "--password-store=basic", "--no-first-run",
    "--disable-quic", "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
    "--user-data-dir={scratch}/profile", *(["--no-sandbox"] if os.geteuid() == 0 else []),
    (SHARED / "peers/dashboard.html").as_uri() + "#{mode}",
]
CONTESTANTS = {each.name: each for each in [
    Contestant("c", [str(BUILT / "peers/.libs/dashboard"), "{mode}"], OURS, frame_end="finish"),
    Contestant("file", [str(BUILT / "peers/.libs/screen"), "dashboard.yaml", "{mode}",
                        "{mode}.jsonl"], OURS, frame_end="finish"),
    Contestant("floor", ["./floor", "{mode}"]),
    Contestant("qt-gl", QT, {"QSG_DISTANCEFIELD_ANTIALIASING": "gray"}, on_x=True,
               frame_end="swap"),
    Contestant("qt-software", QT, {"QT_QUICK_BACKEND": "software"}, on_x=True),
    Contestant("chromium", CHROMIUM, on_x=True),
]}


@functools.cache
def value(i: int, n: int) -> float:
    return round(50 + 28 * math.sin(0.021 * n + 0.9 * i) + 12 * math.sin(0.11 * n + 2.1 * i)
                 + 4 * math.sin(0.53 * n + i), 2)


def step_as_json(n: int, everything: bool) -> str:
    step: dict[str, object] = {"clock": f"12:{n // 60 % 60:02}:{n % 60:02}",
                               "values": [value(i, n) for i in range(16 if everything else 1)]}
    if everything:
        step["series"] = [[value(16 + k, n + j) for j in range(600)] for k in range(2)]
    return json.dumps(step, separators=(",", ":")) + "\n"


@contextmanager
def started(command: list[str], **settings: Any) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **settings) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_server(folder: str) -> Iterator[str]:
    """Yields the display's name. Its picture is the file Xvfb_screen0."""
    with started(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir", folder,
                  "-nolisten", "tcp", "-nocursor", "-noreset"],
                 stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        number = server.stdout.readline().strip()
        if not number:
            raise Failure("Xvfb did not start")
        yield f":{number}"


@dataclass
class Run:
    title: str
    process: "subprocess.Popen[str]"

    def result(self) -> dict[str, Any]:
        report, complaint = self.process.communicate()
        if self.process.returncode != 0:
            raise Failure(f"{self.title}: {complaint.strip()}")
        return dict(json.loads(report))


@dataclass
class Arena:
    """A scratch folder that is everyone's home, so that all have warm caches of their own."""

    folder: Path

    def __post_init__(self) -> None:
        shutil.copy(HERE.parent / "dashboard.yaml", self.folder)
        (self.folder / "first.json").write_text(step_as_json(0, True))
        for mode in "quiet", "busy":
            (self.folder / f"{mode}.jsonl").write_text(
                "".join(step_as_json(n + 1, mode == "busy") for n in range(STEPS)))
        self.compile("floor.c", "-o", "floor", "-lEGL", "-lGLESv2")
        self.compile("glcount.c", "-o", "glcount.so", "-shared", "-fPIC")

    def compile(self, source: str, *flags: str) -> None:
        compiler = shlex.split(os.environ.get("CC", "cc"))
        if subprocess.call([*compiler, "-O2", SHARED / source, *flags], cwd=self.folder):
            raise Failure(f"{SHARED / source} did not compile")

    @contextmanager
    def start(self, who: Contestant, mode: str, settle_s: float, window_s: float,
              variables: Mapping[str, str] | None = None) -> Iterator[Run]:
        """Even those that do not draw on X have its server beside them, since it shares Mesa's
        pages, and so lowers their PSS."""
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch, x_server(scratch) as display:
            environment = {
                "PATH": os.environ["PATH"], "LANG": "C.UTF-8", "LIBGL_ALWAYS_SOFTWARE": "1",
                **dict.fromkeys(["HOME", "TMPDIR", "XDG_RUNTIME_DIR"], str(self.folder)),
                **dict.fromkeys(["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"],
                                "disabled:"),
                **({"DISPLAY": display} if who.on_x else {}), **who.variables, **(variables or {}),
            }
            command = [
                sys.executable, str(SHARED / "measure"), f"--settle={settle_s}",
                f"--window={window_s}", *([f"--screen={scratch}/Xvfb_screen0"] if who.on_x else []),
                "--", *(word.replace("{mode}", mode).replace("{scratch}", scratch)
                        for word in who.command),
            ]
            with started(command, env=environment, cwd=self.folder,
                         stderr=subprocess.PIPE) as process:
                yield Run(f"{who.name}, {mode}", process)

    def measure(self, who: Contestant, mode: str, settle_s: float, window_s: float,
                variables: Mapping[str, str] | None = None) -> dict[str, Any]:
        with self.start(who, mode, settle_s, window_s, variables) as run:
            return run.result()
