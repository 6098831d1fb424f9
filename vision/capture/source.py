"""Where pictures come from: a camera, a video file or a stream."""

import os
import re
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from vision.capture.files import check_file
from vision.core.errors import VisionError
from vision.core.process_setup import apart

_URL = re.compile(r"[a-z][a-z0-9+]+://", re.IGNORECASE)
_FILE_ENDING = re.compile(r"\.([a-z][a-z0-9]{1,3}|3gp)$", re.IGNORECASE)  # not the ".0" of "USB 2.0"


class SourceKind(Enum):
    CAMERA = auto()
    FILE = auto()
    STREAM = auto()


@dataclass(frozen=True)
class Source:
    name: str = ""  # a camera's number or name, a file or a URL; "" is the first camera found
    quarter_turns: int = 0  # clockwise
    backend: str = ""  # one of `vision.backends.offered()`; "" is the system's usual one
    lead_in_s: float = 0.0  # a file's clock starts this long before its first frame
    loop: bool = False
    speed: float = 1.0  # a file plays up to this many times faster than life

    @property
    def kind(self) -> SourceKind:
        if _URL.match(self.name):
            return SourceKind.FILE if self.name.lower().startswith("file:") else SourceKind.STREAM
        if not self.name or self.name.isdecimal() or self.name.startswith(("/dev/video", "/dev/v4l/")):
            return SourceKind.CAMERA
        in_a_folder = os.sep in self.name and (self.path.is_absolute() or os.path.lexists(self.path.parent))
        is_file = _FILE_ENDING.search(self.name) or in_a_folder or os.path.lexists(self.path)
        return SourceKind.FILE if is_file else SourceKind.CAMERA

    @property
    def path(self) -> Path:
        if self.name.lower().startswith("file://"):
            return Path(url2pathname(urlsplit(self.name).path))
        return Path(self.name).expanduser() if self.name.startswith(("~/", "~\\")) else Path(self.name)

    @property
    def label(self) -> str:
        """Fit to show on a TV or a stream: no folder, password or token."""
        match self.kind:
            case SourceKind.FILE:
                return self.path.name
            case SourceKind.STREAM:
                return re.split(r"[/?#]", self.name.partition("://")[2].rpartition("@")[2])[0]
            case SourceKind.CAMERA:
                return f"Camera {self.name}" if self.name.isdecimal() else self.name or "The camera"

    def check(self) -> None:
        """Raise VisionError if this names nothing usable. A stream or a busy camera may yet come good."""
        if self.kind is SourceKind.STREAM:
            return
        if self.kind is SourceKind.FILE:
            check_file(self.path, "video")
        try:
            apart(_check, self).result()
        except BrokenProcessPool:
            raise VisionError(f"Opening {self.label} crashed OpenCV. Try another camera or file.") from None


def look_for_cameras(backend: str = "") -> Future[list[str]]:
    """A name for `Source` per camera, without blocking the caller."""
    return apart(_camera_names, backend)


def _check(source: Source) -> None:
    from vision.capture.cameras import find_camera
    from vision.capture.recording import Recording

    if source.kind is SourceKind.FILE:
        Recording(source.path)
    else:
        find_camera(source.name, source.backend)


def _camera_names(backend: str) -> list[str]:
    from vision.capture.cameras import list_cameras

    return [camera.name for camera in list_cameras(backend)]
