"""Looks over a video, a camera or a stream with nobody at the keys."""

import time
from collections.abc import Iterator

from vision.capture.source import Source, SourceKind
from vision.core.errors import VisionError
from vision.core.snapshot import WHOLE_PICTURE, Snapshot
from vision.core.status import Condition, Status
from vision.process.supervisor import CameraSupervisor

SNAPSHOTS = 16  # several for each pump and shape of a throw, at about 0.3 s of work each
LONGEST_S = 40.0  # of a long video; people stay in their seats, and decoding the rest only takes time
GRACE_S = 3.0  # a camera that is still waking up may look black or frozen
POLL_S = 0.02


class Inspection:
    """`fps` is known once `snapshots` has run."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.fps = 0.0

    def snapshots(self) -> Iterator[Snapshot]:
        return self._of_file() if self._source.kind is SourceKind.FILE else self._of_camera()

    def _of_file(self) -> Iterator[Snapshot]:
        from vision.capture.feed import upright
        from vision.capture.recording import Recording
        from vision.core.frame import Frame
        from vision.tracking.survey import take_snapshot

        recording = Recording(self._source.path)
        self.fps = recording.fps
        step_s, due_s = min(recording.duration_s, LONGEST_S) / SNAPSHOTS, 0.0
        frames = recording.frames(lambda time_s: time_s >= due_s)
        for number, frame in zip(range(1, SNAPSHOTS + 1), frames, strict=False):
            due_s = number * step_s
            yield take_snapshot(Frame(upright(frame.bgr, self._source.quarter_turns), frame.time_s))

    def _of_camera(self) -> Iterator[Snapshot]:
        supervisor = CameraSupervisor(self._source, ())
        try:
            supervisor.survey(WHOLE_PICTURE)
            for _ in range(SNAPSHOTS):
                last = supervisor.snapshot
                while supervisor.snapshot is None or supervisor.snapshot is last:
                    status = settled_status(supervisor)
                    if status.condition is not Condition.LIVE:
                        raise VisionError(status.message)
                    self.fps = status.fps
                yield supervisor.snapshot
        finally:
            supervisor.close()


def settled_status(supervisor: CameraSupervisor) -> Status:
    """Waits until the picture is live with a known rate, or has been in trouble for a while."""
    fine_s = time.perf_counter()
    while True:
        time.sleep(POLL_S)
        supervisor.poll()
        status = supervisor.status
        if status.condition is Condition.STARTING:
            fine_s = time.perf_counter()
        elif (status.condition is Condition.LIVE and status.fps) or time.perf_counter() - fine_s > GRACE_S:
            return status
