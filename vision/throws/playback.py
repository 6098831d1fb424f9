"""A recording played through the reader, with its beats known in advance or found by their rhythm."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat

from vision.capture.recording import Recording
from vision.core.calls import Reading
from vision.throws.reader import Reader


class CameraPace:
    """Hands frames over no sooner than a camera would, and drops those that a newer one has replaced."""

    def __init__(self, fps: float) -> None:
        self._frame_s = 1 / fps
        self._started_s: float | None = None

    def elapsed_s(self) -> float:
        if self._started_s is None:
            self._started_s = time.perf_counter()
        return time.perf_counter() - self._started_s

    def wait_for(self, time_s: float) -> bool:
        """False if the frame is already stale."""
        early_s = time_s - self.elapsed_s()
        time.sleep(max(early_s, 0))
        return early_s > -self._frame_s


def read_throws(
    recording: Recording, reader: Reader, beats_s: Sequence[float] | None = None, *, realtime: bool = False
) -> Iterator[Reading]:
    """A reading per beat, in order, each as soon as it is decided. With no beats, one per throw found."""
    pace = CameraPace(recording.fps) if realtime else None
    frames = recording.frames(lambda time_s: (not pace or pace.wait_for(time_s)) and reader.wants(time_s))
    for beat_s in repeat(None) if beats_s is None else beats_s:
        if beat_s is None:
            reader.listen()
        else:
            reader.expect(beat_s)
        reading = next(filter(None, map(reader.see, frames)), None) or reader.finish()
        if reading is None:
            return
        yield replace(reading, decided_s=pace.elapsed_s()) if pace else reading
