"""Single frames of the sample videos."""

from functools import cache
from pathlib import Path

from vision.capture.recording import Recording

FOLDER = Path(__file__).parents[2] / "sample_videos"


@cache
def still(name, at_s):
    return next(Recording(FOLDER / f"{name}.mp4").frames(lambda time_s: time_s >= at_s)).bgr
