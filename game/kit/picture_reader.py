"""The one way from a picture file's bytes to pixels.

A few bytes can make a decoder take gigabytes, hang or crash, and no header tells for sure. So another
process decodes, and is stopped when it takes too much. It is kept for the next picture, and ends when we do.
"""

import atexit
import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TYPE_CHECKING

from game.core.errors import Refusal
from game.kit import picture_decoder
from game.kit.picture_decoder import DAMAGED, MOST_MEMORY_BYTES, TOO_LARGE, UNKNOWN, Size

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PICTURE_BYTES = 50_000_000
_MOST_S = 60
_WATCH_EVERY_S = 0.002
_KEPT_UNDER_BYTES = 60_000_000  # what it still holds would be missing for the next picture
_FAULTS = {
    UNKNOWN: "is not a JPEG, PNG, HEIC, AVIF, WebP, GIF or BMP picture. Save it as one of those.",
    DAMAGED: "is damaged or cut short. Save it again, or choose another.",
    TOO_LARGE: "has too many megapixels to read. Scale it down, or take a screenshot of it.",
}


def read_picture(data: bytes, side_px: int, called: str = "That picture") -> "Image":
    """Upright RGBA with no side longer than `side_px`, and nothing of the file but its pixels."""
    from PIL import Image  # the console starts faster without it

    return Image.frombytes("RGBA", *_ask(data, side_px, called))


def picture_size(data: bytes, called: str = "That picture") -> Size:
    """What the file's header says, which takes no time."""
    return _ask(data, 0, called)[0]


def _ask(data: bytes, side_px: int, called: str) -> tuple[Size, bytes]:
    if len(data) > MAX_PICTURE_BYTES:
        raise Refusal(f"{called} is over {MAX_PICTURE_BYTES // 1_000_000} MB. Choose a smaller one.")
    answer = DECODER.ask(data, side_px)
    if isinstance(answer, str):
        raise Refusal(f"{called} {_FAULTS[answer]}")
    return answer


class _DecoderProcess:
    def __init__(self) -> None:
        self._one_at_a_time = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._pid = 0

    def ask(self, data: bytes, side_px: int) -> tuple[Size, bytes] | str:
        import psutil

        with self._one_at_a_time, ThreadPoolExecutor(1) as thread:
            if not self._process or self._process.poll() is not None:
                self._start()
            watched, deadline_s = psutil.Process(self._pid), time.perf_counter() + _MOST_S
            answer, keep = thread.submit(self._exchange, data, side_px), False
            try:
                while not wait([answer], _WATCH_EVERY_S).done:
                    if watched.memory_info().rss > MOST_MEMORY_BYTES or time.perf_counter() > deadline_s:
                        return TOO_LARGE
                keep = watched.memory_info().rss < _KEPT_UNDER_BYTES
                return answer.result()
            except (psutil.Error, OSError, EOFError, pickle.UnpicklingError):  # it crashed
                return DAMAGED
            finally:
                if not keep:
                    self.stop()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError), process:  # closes the pipes and waits
                pass

    def _start(self) -> None:
        self.stop()
        self._process = subprocess.Popen(
            [sys.executable, "-P", picture_decoder.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._process.stdout
        self._pid = pickle.load(self._process.stdout)

    def _exchange(self, data: bytes, side_px: int) -> tuple[Size, bytes] | str:
        process = self._process
        assert process and process.stdin and process.stdout
        pickle.dump((data, side_px), process.stdin)
        process.stdin.flush()
        answer: tuple[Size, bytes] | str = pickle.load(process.stdout)
        return answer


DECODER = _DecoderProcess()
atexit.register(DECODER.stop)
