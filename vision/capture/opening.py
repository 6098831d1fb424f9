"""Opens OpenCV captures the same way everywhere: upright, and without the decoders' chatter."""

import os
from collections.abc import Sequence

import cv2

# FFmpeg reads its level when the first capture opens. -8 is AV_LOG_QUIET.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
if "OPENCV_LOG_LEVEL" not in os.environ:
    cv2.setLogLevel(0)


def open_with_ffmpeg(address: str, options: Sequence[int] = ()) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, list(options))
    # The default for a phone's rotation flag differs between OpenCV releases.
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture
