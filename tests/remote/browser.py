"""usage: browser.py VITRINE PROMTOOL SCREENSHOT-FOLDER

Drives the page in headless Chromium, and has promtool judge the metrics.
"""

import base64
import functools
import http.server
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

VITRINE, PROMTOOL, SCREENSHOTS = (Path(argument).resolve() for argument in sys.argv[1:4])
TOKEN = "correct-horse-battery"
RIGHT_ARROW = "\ue014"
SCREEN = """\
theme: dark
data:
  boiler: { file: boiler.json }
  absent: { file: absent.json }
variables: { pump: false }
pages:
  - title: Boiler room
    columns: 2
    widgets:
      - { type: gauge, title: Temperature, value: "{{ boiler.temp }}", min: 0, max: 120 }
      - { type: button, title: Start the pump, on_tap: { run: [touch, pumping], page: Pump } }
  - title: Pump
    widgets: [{ type: text, text: Running }]
  - name: "a \\"quoted\\" \\\\ name"
"""
# Everything here is on loopback, whatever proxy the environment names.
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
T = TypeVar("T")


def until(probe: Callable[[], T | None]) -> T:
    end = time.monotonic() + 60
    while not (result := probe()):
        if time.monotonic() > end:
            raise AssertionError("it did not happen within a minute")
        time.sleep(0.1)
    return result


def start(command: list[str], log: Path, words: str, on_exit: Callable[..., None]) -> int:
    """Runs a server in the log's folder, and returns the port that follows `words` in its log."""
    environment = os.environ | {"VITRINE_TOKEN": TOKEN, "STATE_DIRECTORY": str(log.parent)}
    with log.open("w") as out:
        process = subprocess.Popen(command, cwd=log.parent, env=environment, stdout=out, stderr=out)
    on_exit(process.wait)
    on_exit(process.terminate)
    return int(until(lambda: re.search(words + r"(\d+)\D", log.read_text()))[1])


class Browser:
    """A session of the W3C WebDriver protocol."""

    def __init__(self, folder: Path, on_exit: Callable[..., None]) -> None:
        port = start(["chromedriver", "--port=0"], folder / "log", "successfully on port ", on_exit)
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--no-proxy-server", "--force-dark-mode", f"--user-data-dir={folder}/profile"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        wanted = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}}
        self.url = f"http://127.0.0.1:{port}/session"
        self.url += "/" + self.call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        on_exit(self.call, "", None, "DELETE")

    def call(self, path: str, body: object = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        with direct.open(urllib.request.Request(self.url + path, data, method=method)) as answer:
            return json.load(answer)["value"]

    def go(self, url: str) -> None:
        self.call("/url", {"url": url})

    def value(self, expression: str) -> Any:
        return self.call("/execute/sync", {"script": f"return {expression}", "args": []})

    def text(self, element: str) -> str:
        """What can be seen of it."""
        found = self.call("/element", {"using": "css selector", "value": element})
        return str(self.call(f"/element/{next(iter(found.values()))}/text"))

    def picture(self) -> str:
        """Empty until one has been drawn."""
        return str(self.value("picture.getContext('2d').getImageData(0, 0, 1, 1).data[3]"
                              " ? picture.toDataURL() : ''"))

    def resize(self, width: int, height: int, phone: bool) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1 + phone, "mobile": phone}
        self.call("/goog/cdp/execute", {"cmd": "Emulation.setDeviceMetricsOverride", "params": size})

    def stroke(self, pointer: str, *places: tuple[float, float]) -> None:
        """Presses at the first place on the picture, and lifts at the last."""
        box = self.value("picture.getBoundingClientRect().toJSON()")
        moves = [{"type": "pointerMove", "x": int(box["x"] + x * box["width"]),
                  "y": int(box["y"] + y * box["height"])} for x, y in places]
        steps = [moves[0], {"type": "pointerDown", "button": 0}, *moves[1:],
                 {"type": "pointerUp", "button": 0}]
        self.call("/actions", {"actions": [{"type": "pointer", "id": pointer, "actions": steps,
                                            "parameters": {"pointerType": pointer}}]})

    def type(self, keys: str) -> None:
        steps = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.call("/actions", {"actions": [{"type": "key", "id": "keys", "actions": steps}]})

    def save(self, name: str) -> None:
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        (SCREENSHOTS / name).write_bytes(base64.b64decode(self.call("/screenshot")))


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class Page(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        cls.browser = Browser(folder, cls.addClassCleanup)

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("screen.yaml", SCREEN)
        self.write("boiler.json", '{"temp": 40}')
        port = start([str(VITRINE), "show", "screen.yaml", "--listen", "0", "--mode", "960x540",
                      "--device", "/dev/dri/by-path/none"],
                     self.folder / "log", r"listening on http://127\.0\.0\.1:", self.addCleanup)
        self.url = f"http://127.0.0.1:{port}/"
        self.addCleanup(self.browser.go, "about:blank")
        self.browser.resize(1100, 760, phone=False)

    def write(self, name: str, text: str) -> None:
        (self.folder / "new").write_text(text)
        (self.folder / "new").rename(self.folder / name)

    def get(self, path: str) -> bytes:
        request = urllib.request.Request(self.url + path, None, {"Authorization": f"Bearer {TOKEN}"})
        with direct.open(request) as answer:
            return bytes(answer.read())

    def open_page(self) -> str:
        self.browser.go(f"{self.url}#token={TOKEN}")
        until(lambda: "Boiler room" in self.browser.text("#facts"))
        return self.settled_picture()

    def settled_picture(self) -> str:
        def probe() -> str:
            before = self.browser.picture()
            time.sleep(0.5)
            return before if before == self.browser.picture() else ""
        return until(probe)

    def test_the_picture_follows_data_and_a_click_presses_a_button(self) -> None:
        cold = self.open_page()
        self.assertNotIn(TOKEN, self.browser.value("location.href"))
        self.write("boiler.json", '{"temp": 95}')
        until(lambda: self.browser.picture() != cold)
        hot = self.settled_picture()
        self.browser.save("desktop.png")
        self.assertFalse((self.folder / "pumping").exists())
        self.browser.stroke("mouse", (0.75, 0.6))
        until((self.folder / "pumping").exists)
        until(lambda: self.browser.picture() != hot and "Pump" in self.browser.text("#facts"))
        self.browser.type(RIGHT_ARROW)
        until(lambda: "quoted" in self.browser.text("#facts"))

    def test_on_a_phone_it_asks_for_the_token_and_takes_a_swipe(self) -> None:
        self.browser.resize(390, 700, phone=True)
        self.browser.go(self.url)
        until(lambda: "needs its token" in self.browser.text("body"))
        self.browser.type("wrong\n")
        until(lambda: "not its token" in self.browser.text("body"))
        self.assertEqual(self.browser.picture(), "")
        self.browser.save("token.png")
        self.browser.type(TOKEN + "\n")
        until(lambda: "Boiler room" in self.browser.text("#facts") and self.browser.picture())
        self.assertEqual(self.browser.value("document.documentElement.scrollWidth"), 390)
        self.browser.save("phone.png")
        self.browser.stroke("touch", (0.9, 0.1), (0.7, 0.1), (0.4, 0.1), (0.1, 0.1))
        until(lambda: "Pump" in self.browser.text("#facts"))

    def test_a_broken_edit_is_shown_as_text_until_it_is_mended(self) -> None:
        first = self.open_page()
        self.write("screen.yaml", SCREEN.replace("gauge", "gage") + "<b>x</b>: 1\n")
        until(lambda: "screen.yaml:10:17" in self.browser.text("#faults"))
        self.assertIn("<b>x</b>", self.browser.text("#faults"))
        self.browser.save("faults.png")
        self.write("screen.yaml", SCREEN.replace("Temperature", "Flow"))
        until(lambda: "screen.yaml" not in self.browser.text("#faults"))
        self.assertNotEqual(self.settled_picture(), first)

    def test_another_site_cannot_frame_it_or_load_from_it(self) -> None:
        site = self.folder / "site"
        site.mkdir()
        (site / "index.html").write_text(f'<iframe src="{self.url}#token={TOKEN}"></iframe>')
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0),
                                                 functools.partial(QuietFiles, directory=str(site)))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.browser.go(f"http://127.0.0.1:{server.server_port}/")
        fetch = "fetch('%s', {mode: 'no-cors'}).then(() => 'loaded', () => 'refused')"
        self.assertEqual(self.browser.value(fetch % "/"), "loaded")
        self.assertEqual(self.browser.value(fetch % f"{self.url}page.js"), "refused")
        self.browser.call("/frame", {"id": 0})
        self.assertFalse(self.browser.value("!!document.getElementById('picture')"))

    def test_promtool_accepts_the_metrics(self) -> None:
        self.open_page()
        self.browser.type(2 * RIGHT_ARROW)
        until(lambda: "quoted" in self.browser.text("#facts"))
        metrics = self.get("metrics")
        for name in (b"vitrine_frames_total 0", b"vitrine_frames_missed_total 0",
                     b"process_resident_memory_bytes", b'vitrine_source_age_seconds{source="boiler"}',
                     b'vitrine_source_age_seconds{source="absent"} NaN'):
            self.assertIn(b"\n" + name, metrics)
        verdict = subprocess.run([PROMTOOL, "check", "metrics"], input=metrics, capture_output=True)
        self.assertEqual((verdict.returncode, verdict.stdout + verdict.stderr), (0, b""))


class Manual(unittest.TestCase):
    def test_promtool_accepts_its_example(self) -> None:
        page = (Path(__file__).resolve().parents[2] / "docs/browser.md").read_text("utf-8")
        (example,) = re.findall(r"```yaml\n(scrape_configs:[^`]*)```", page)
        subprocess.run([PROMTOOL, "check", "config", "--syntax-only", "/dev/stdin"],
                       input=example.encode(), stdout=subprocess.DEVNULL, check=True)


unittest.main(argv=sys.argv[:1] + sys.argv[4:])
