"""Reads the throws that browsers film. A take is one throw at one browser's camera.

Each has a reader to itself, which gets every frame in order at its capture time. So the call depends on the
frames alone, however late or bunched they arrive. No frame outlives its take.
"""

import io
from contextlib import AbstractContextManager

import numpy as np
from PIL import Image

from game.core.observations import Reason
from vision.core.calls import Call
from vision.core.frame import Frame, Pixels
from vision.process.messages import Footage, FootageRead
from vision.throws.reader import Reader
from vision.tracking.survey import take_snapshot

BEAT_S = 10.0  # on a take's own clock, which has no negative times
LONGEST_SIDE_PX = 640  # twice what a page sends


class TakeReader:
    def __init__(self, models: AbstractContextManager[object]) -> None:
        """`models` is held while they are at work."""
        self._models = models
        self._readers: dict[int, Reader | None] = {}  # None once it is called

    def see(self, footage: Footage) -> FootageRead | None:
        """A take is answered once, by its `last` footage at the latest. That also forgets it."""
        if footage.take not in self._readers:
            self._readers[footage.take] = fresh = Reader([footage.seat])
            fresh.expect(BEAT_S)
        reader, read = self._readers[footage.take], None
        if reader and (read := self._read(reader, footage)):
            self._readers[footage.take] = None
        if footage.last:
            del self._readers[footage.take]
        return read

    def _read(self, reader: Reader, footage: Footage) -> FootageRead | None:
        reading = frame = None
        for from_beat_s, jpeg in footage.jpegs:
            if reader.wants(BEAT_S + from_beat_s) and (bgr := _decoded(jpeg)) is not None:
                with self._models:
                    reading = reader.see(frame := Frame(bgr, BEAT_S + from_beat_s))
                if reading:
                    break
        if not (reading or footage.last):
            return None
        with self._models:
            reading = reading or reader.finish()
            snapshot = take_snapshot(frame) if frame and footage.judge_light else None
        call = reading.calls[0] if reading else Call(None, 0.0, Reason.NO_PICTURE)
        return FootageRead(footage.take, call, snapshot)


def _decoded(jpeg: bytes) -> Pixels | None:
    """A frame that is broken or too large is a gap in the picture."""
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            if max(image.size) > LONGEST_SIDE_PX:
                return None
            return np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1])
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
