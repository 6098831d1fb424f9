"""OBS on a display and in a home folder of its own, driven over its WebSocket."""

import base64
import io
import os
import secrets
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import obsws_python
from numpy.typing import NDArray
from obsws_python.error import OBSSDKRequestError
from PIL import Image

SCREEN_WH = (1280, 720)
PATIENCE_S = 90
Pixels = NDArray[np.int_]
_PURE_BLUE = {"key_color_type": "custom", "key_color": 0xFFFF0000}  # ABGR. OBS's own Blue is another shade
_SETTINGS = """\
[General]
FirstRun=true
[BasicWindow]
PreviewEnabled=false
[OBSWebSocket]
FirstLoad=false
ServerEnabled=true
ServerPort={port}
AuthRequired=true
ServerPassword={password}
"""


@contextmanager
def running(*command: str, **options: Any) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, text=True, **options, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()


@contextmanager
def display() -> Iterator[str]:
    size = "{}x{}x24".format(*SCREEN_WH)
    with running(
        "Xvfb", "-displayfd", "1", "-screen", "0", size, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        assert server.stdout
        yield f":{server.stdout.readline().strip()}"


def eventually(condition: Callable[[], object]) -> bool:
    deadline_s = time.perf_counter() + PATIENCE_S
    while not condition():
        if time.perf_counter() > deadline_s:
            return False
        time.sleep(0.5)
    return True


class Studio:
    def __init__(self, client: Any) -> None:
        self.client = client
        self._scene = client.get_current_program_scene().current_program_scene_name

    @contextmanager
    def source(self, kind: str, **settings: object) -> Iterator[str]:
        name = secrets.token_hex(4)
        self.client.create_input(self._scene, name, kind, settings, True)
        yield name
        self.client.remove_input(name)

    def key(self, source: str, colour: str) -> None:
        """The Chroma Key filter, with nothing changed but the choice of colour."""
        choice = _PURE_BLUE if colour == "blue" else {"key_color_type": colour}
        self.client.create_source_filter(source, "key", "chroma_key_filter_v2", choice)

    def picture(self, source: str) -> Pixels:
        """Height × width × RGBA, after its filters. Empty while the source has nothing to show."""
        try:
            reply = self.client.send(
                "GetSourceScreenshot", {"sourceName": source, "imageFormat": "png"}, True
            )
        except OBSSDKRequestError:
            return np.zeros((0, 0, 4), int)
        data = base64.b64decode(reply["imageData"].partition(",")[2])
        return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA"), int)


@contextmanager
def studio(home: Path) -> Iterator[Studio]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, password = free.getsockname()[1], secrets.token_hex(16)
    profile = home / "obs-studio" / "basic" / "profiles" / "Untitled"
    profile.mkdir(parents=True)
    settings = _SETTINGS.format(port=port, password=password)
    (home / "obs-studio" / "global.ini").write_text(settings, encoding="utf-8")
    # It draws without a graphics card, so it is asked for few frames.
    video = "[Video]\nBaseCX=640\nBaseCY=360\nOutputCX=640\nOutputCY=360\nFPSType=1\nFPSInt=5\n"
    (profile / "basic.ini").write_text(f"[General]\nName=Untitled\n{video}", encoding="utf-8")
    log = home / "obs.log"
    with display() as screen, log.open("w", encoding="utf-8") as output:
        own = {
            "DISPLAY": screen,
            "HOME": str(home),
            "XDG_CONFIG_HOME": str(home),
            "LIBGL_ALWAYS_SOFTWARE": "1",
        }
        # Importing OpenCV points Qt at plugins of its own.
        env = {name: value for name, value in os.environ.items() if not name.startswith("QT_")} | own
        with running("obs", "--multi", env=env, stdout=output, stderr=output):
            if not eventually(lambda: "Switched to scene" in log.read_text(encoding="utf-8") and _open(port)):
                raise SystemExit(f"OBS did not start:\n{log.read_text(encoding='utf-8')}")
            yield Studio(
                obsws_python.ReqClient(host="127.0.0.1", port=port, password=password, timeout=PATIENCE_S)
            )


def _open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
