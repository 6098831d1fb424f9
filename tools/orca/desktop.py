"""A private desktop with Orca on it. Its Speech Dispatcher plays to nowhere, and logs all that it is sent."""

import html
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

_PATIENCE_S = 60.0
_QUIET_S = 0.8  # with nothing new for so long, all has been said
_SPEECH_DISPATCHER = """\
LogLevel 5
AudioOutputMethod "libao"
AddModule "espeak-ng" "sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"
DefaultModule espeak-ng
"""
_LOGGED = re.compile(r" (?P<client>\d+):DATA:|Queueing message \|(?P<text>.*?)\| with priority", re.DOTALL)


class Said(NamedTuple):
    by_orca: bool  # otherwise it is one of Throwdown's own announcements
    text: str


class Desktop(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._logged = 0  # bytes of the log that have been read
        self._client = self._orca = ""
        self._env = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "THROWDOWN_HOME": str(folder / "throwdown"),
            "SPEECHD_ADDRESS": f"unix_socket:{folder / 'speech'}",
            "GSETTINGS_BACKEND": "memory",
            "SDL_AUDIODRIVER": "dummy",
        }

    def open(self) -> None:
        folder = self.folder
        (folder / ".libao").write_text("default_driver=null\n", encoding="utf-8")
        (folder / "speechd.conf").write_text(_SPEECH_DISPATCHER, encoding="utf-8")
        self._env["DISPLAY"] = ":" + self._first_line(
            "Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"
        )
        bus = self._first_line(
            "dbus-daemon", "--session", "--print-address", f"--address=unix:path={folder}/bus"
        )
        self._env["DBUS_SESSION_BUS_ADDRESS"] = bus
        self.start("/usr/libexec/at-spi-bus-launcher", "--launch-immediately")
        self.start("openbox")
        self.start(
            "speech-dispatcher",
            "-s",
            "-t0",
            f"-C{folder}",
            f"-L{folder}",
            f"-S{folder}/speech",
            f"-P{folder}/pid",
        )
        _until((folder / "speech").exists, "Speech Dispatcher did not start")

    def start_orca(self) -> None:
        """With its own defaults. Nothing tells the desktop that a screen reader is on."""
        self.start("/usr/bin/orca")
        self.listen("Screen reader on")

    def start_throwdown(self) -> None:
        self.start(
            sys.executable, "-m", "ui", "play", "--keyboard", "--phones-host=127.0.0.1", "--phones-port=0"
        )

    def start(self, *command: str, stdout: int | None = None) -> "subprocess.Popen[bytes]":
        log = self.enter_context((self.folder / f"{Path(command[0]).name}.out").open("ab"))
        process = subprocess.Popen(command, env=self._env, stdout=stdout or log, stderr=log)
        self.callback(_stop, process)
        return process

    def run(self, *command: str) -> str:
        return subprocess.run(
            command, env=self._env, check=True, stdout=subprocess.PIPE, encoding="utf-8"
        ).stdout

    def listen(self, *expected: str) -> list[Said]:
        """All that is said from the last call until each of these patterns has come and it is quiet."""
        said: list[Said] = []
        changed_s = time.perf_counter()

        def done() -> bool:
            nonlocal changed_s
            for each in self._newly_said():
                print(f"    {'Orca' if each.by_orca else 'game'}: {each.text}", flush=True)
                said.append(each)
                changed_s = time.perf_counter()
            words = " ".join(each.text for each in said)
            return time.perf_counter() - changed_s > _QUIET_S and all(re.search(e, words) for e in expected)

        _until(done, f"Not all of {expected} was said")
        return said

    def _newly_said(self) -> Iterator[Said]:
        """Orca is the first client to speak."""
        with (self.folder / "speech-dispatcher.log").open("rb") as log:
            log.seek(self._logged)
            entries = log.read().rpartition(b"\n[")[0]  # the last may be half written
        self._logged += len(entries)
        for found in _LOGGED.finditer(entries.decode(errors="replace")):
            self._client = found["client"] or self._client
            if found["text"]:
                self._orca = self._orca or self._client
                words = html.unescape(re.sub("<.*?>", "", found["text"])).split()
                yield Said(self._client == self._orca, " ".join(words))

    def _first_line(self, *command: str) -> str:
        output = self.start(*command, stdout=subprocess.PIPE).stdout
        return output.readline().decode().strip() if output else ""


def _until(done: Callable[[], bool], failure: str) -> None:
    limit_s = time.perf_counter() + _PATIENCE_S
    while not done():
        if time.perf_counter() > limit_s:
            raise SystemExit(failure)
        time.sleep(0.15)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
