"""The ways that this system can talk to a camera."""

import sys

# By the name of OpenCV's CAP_ constant, the usual one first.
_BY_PLATFORM = {"win32": ("msmf", "dshow"), "darwin": ("avfoundation",)}
TITLES = {"msmf": "Media Foundation", "dshow": "DirectShow", "avfoundation": "AVFoundation", "v4l2": "V4L2"}


def offered() -> tuple[str, ...]:
    return _BY_PLATFORM.get(sys.platform, ("v4l2",))


def usable(backend: str) -> str:
    """A profile may come from another system, whose back end this one lacks."""
    return backend if backend in offered() else offered()[0]
