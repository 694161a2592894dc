#!/usr/bin/python3
"""The manual's curl and Mosquitto commands do what it says, to a screen and a broker of our own."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
import urllib.request
from collections.abc import Callable
from pathlib import Path

from pages import BUILD, blocks

PAGES = """  id: lobby
pages:
  - { name: welcome, widgets: { type: button, text: Go, on_tap: tapped } }
  - { name: offers }
  - { name: tapped }
"""
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def until(holds: Callable[[], object]) -> None:
    end = time.monotonic() + 60
    while not holds():
        if time.monotonic() > end:
            raise AssertionError("it did not happen within a minute")
        time.sleep(0.05)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


class Clients(unittest.TestCase):
    def start(self, name: str, *command: str) -> "subprocess.Popen[bytes]":
        with (self.folder / name).open("w") as log:
            process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log,
                                       env={**os.environ, "STATE_DIRECTORY": str(self.folder)})
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def logged(self, name: str, pattern: str) -> str:
        log = self.folder / name
        until(lambda: re.search(pattern, log.read_text()))
        return str(re.findall(pattern, log.read_text())[0])

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.untried = [line for block in blocks() if block.language == "sh"
                        for line in block.text.splitlines() if re.match("curl |mosquitto_", line)]
        port = free_port()
        self.broker = ["-h", "127.0.0.1", "-p", str(port)]
        (self.folder / "broker.conf").write_text(
            f"user root\nlistener {port} 127.0.0.1\nallow_anonymous true\n")
        self.start("broker.log", shutil.which("mosquitto") or "/usr/sbin/mosquitto",
                   "-c", "broker.conf")
        self.logged("broker.log", "running")

        fleet = next(block.text for block in blocks() if block.text.startswith("fleet:\n"))
        (self.folder / "secrets.yaml").write_text("broker: 4711\n")
        (self.folder / "screen.yaml").write_text(
            re.sub(r"mqtts?://\S+", f"mqtt://127.0.0.1:{port}", fleet) + PAGES)
        self.screen = self.start("screen.log", str(BUILD / "vitrine"), "show", "screen.yaml",
                                 "--listen", "0", "--mode", "320x180",
                                 "--device", "/dev/dri/by-path/none")
        self.address = self.logged("screen.log", r"listening on http://(127\.0\.0\.1:\d+)\D")

    def status(self, key: str) -> object:
        with direct.open(f"http://{self.address}/status") as answer:
            return json.load(answer)[key]

    def example(self, mark: str) -> list[str]:
        """The line that holds `mark`, sent to our own servers."""
        (line,) = (line for line in self.untried if mark in line)
        self.untried.remove(line)
        program, *words = shlex.split(line, comments=True)
        if program != "curl":
            return [program, *self.broker, *words]
        self.assertRegex(words[0], "^localhost:8080/")
        words[0] = words[0].replace("localhost:8080", self.address)
        return [program, "--silent", "--fail", "--noproxy", "*", *words]

    def retained(self) -> list[str]:
        listing = ["mosquitto_sub", *self.broker, "-W", "1", "-F", "%t", "-t", "#"]
        return subprocess.run(listing, capture_output=True, text=True, check=False).stdout.split()

    def test_each_command_has_its_effect(self) -> None:
        watcher = self.start("watcher.log", *self.example("/+/LWT"))
        self.logged("watcher.log", "shop/lobby/LWT online")
        self.logged("watcher.log", 'shop/lobby/state/status .*"welcome"')
        watcher.terminate()

        subprocess.run(self.example("/input"), check=True)
        until(lambda: self.status("page") == "tapped")
        subprocess.run(self.example("command/page"), check=True)
        until(lambda: self.status("page") == "offers")
        subprocess.run(self.example("command/message"), check=True)
        until(lambda: self.status("message") == "We close at six")

        self.screen.terminate()
        self.assertEqual(self.screen.wait(), 0)
        (digest,) = re.findall(r"vitrine_(\w+)_lobby", " ".join(self.retained()))
        removal = [word.replace("HASH", digest) for word in self.example("--remove-retained")]
        subprocess.run(removal, capture_output=True, check=False)  # it ends by timing out
        self.assertEqual(self.retained(), [])
        self.assertEqual(self.untried, [])


if __name__ == "__main__":
    unittest.main()
