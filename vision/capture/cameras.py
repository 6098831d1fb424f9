"""Lists, finds and opens the cameras plugged into this machine, and opens streams."""

import os
import sys
from collections import Counter
from dataclasses import dataclass, replace

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from vision.capture import backends, macos
from vision.capture.opening import open_with_ffmpeg
from vision.core.errors import VisionError
from vision.core.status import Condition

# Six seats of about 430 × 360 px. Nearly every webcam offers it at 30 frames a second.
WANTED_WH = (1280, 720)
WANTED_FPS = 30
STREAM_OPEN_MS = 8000  # FFmpeg may study a stream for 5 s before it gives a frame
STREAM_READ_MS = 3000  # rides out a Wi-Fi hiccup; after longer, a new connection is the quicker cure
_MAC_REFUSALS = {
    macos.Permission.UNANSWERED: "macOS is asking whether the camera may be used. Choose Allow.",
    macos.Permission.RESTRICTED: "This Mac's administrator forbids the camera. Ask them to allow it.",
    macos.Permission.DENIED: (
        "macOS does not allow the camera. Switch on your terminal under System Settings, Privacy & Security, "
        "Camera, and start Throwdown again."
    ),
}


@dataclass(frozen=True)
class CameraDevice:
    number: int  # as the user gives it
    name: str  # unique: the second of two alike ends in "(2)"
    device: str
    api: int
    index: int  # as that API counts


def list_cameras(backend: str = "") -> list[CameraDevice]:
    """The likeliest first. Those that only another back end has come last, as OBS's does on Windows."""
    chosen = backends.usable(backend)
    cameras = _cameras_of(chosen)
    for other in backends.offered():
        if other != chosen:
            names = {camera.name for camera in cameras}
            more = [camera for camera in _cameras_of(other) if camera.name not in names]
            cameras += [replace(camera, number=number) for number, camera in enumerate(more, len(cameras))]
    if chosen == "avfoundation":  # which numbers them by their random-looking ids
        cameras.sort(key=lambda camera: macos.unlikeliness(camera.device))
    return cameras


def _cameras_of(backend: str) -> list[CameraDevice]:
    api = getattr(cv2, f"CAP_{backend.upper()}")
    seen: Counter[str] = Counter()
    cameras = []
    for found in sorted(enumerate_cameras(api), key=lambda found: found.index):
        name = found.name or f"Camera {found.index}"
        seen[name] += 1
        name += f" ({seen[name]})" if seen[name] > 1 else ""
        cameras.append(CameraDevice(found.index, name, found.path or "", api, found.index))
    return cameras


def find_camera(name: str, backend: str = "") -> CameraDevice:
    """By number, device, name or part of a name. "" is the first."""
    cameras = list_cameras(backend)
    if name.isdecimal():
        matches = [camera for camera in cameras if camera.number == int(name)]
        missing = f"There is no camera {name}."
    else:
        typed = name.strip().casefold()
        matches = [c for c in cameras if typed == c.name.casefold() or os.path.realpath(name) == c.device]
        matches += [camera for camera in cameras if typed in camera.name.casefold()]
        missing = f"There is no camera or file called “{name}”."
    if matches:
        return matches[0]
    if not cameras:
        cure = "Plug one in, or play with the keyboard."
        raise VisionError(f"{missing} No camera is connected. {cure}" if name else f"No camera found. {cure}")
    choices = ", ".join(f"{camera.number} ({camera.name})" for camera in cameras)
    raise VisionError(f"{missing} Plug it in, or choose from: {choices}.")


def open_camera(camera: CameraDevice) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(camera.index, camera.api)
    # Uncompressed 720p fills USB 2 at about 10 frames a second. V4L2 fits the size and rate to the
    # format it has, so ask first; DirectShow forgets the format on a new rate, so ask again last.
    compressed = cv2.VideoWriter.fourcc(*"MJPG")
    capture.set(cv2.CAP_PROP_FOURCC, compressed)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_WH[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_WH[1])
    capture.set(cv2.CAP_PROP_FPS, WANTED_FPS)
    capture.set(cv2.CAP_PROP_FOURCC, compressed)
    return capture


def open_stream(url: str) -> cv2.VideoCapture:
    options = {
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: STREAM_OPEN_MS,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC: STREAM_READ_MS,
        cv2.CAP_PROP_N_THREADS: 1,  # each further decoding thread holds a frame back
    }
    return open_with_ffmpeg(url, [number for option in options.items() for number in option])


def why_silent(stream_label: str) -> str:
    return f"No video comes from {stream_label}. Start it, or check the address."


def why_refused(camera: CameraDevice) -> tuple[Condition, str]:
    """OpenCV does not say why a listed camera gives no picture, so ask the system, or name what is likely."""
    if camera.api == cv2.CAP_AVFOUNDATION and (refusal := _MAC_REFUSALS.get(macos.permission())):
        return Condition.NOT_ALLOWED, refusal
    if camera.device.startswith("/dev/") and not os.access(camera.device, os.R_OK | os.W_OK):
        cure = "Add your user to the “video” group and log in again."
        return Condition.NOT_ALLOWED, f"You may not use {camera.name}. {cure}"
    busy = (
        f"{camera.name} is busy. Close the program that holds it. "
        "If that is OBS, start its virtual camera and choose that here."
    )
    if sys.platform == "win32":
        busy += " Or allow desktop apps under Settings, Privacy & security, Camera."
    return Condition.BUSY, busy
