"""Commands that came over HTTP, waiting for the one thread that may use the referee."""

import queue
import time
from collections.abc import Callable
from concurrent.futures import Future

from game.core.errors import Refusal
from game.referee.referee import Referee, Reply
from ui.overlay.audience import Show

# A button names a side and not a player, so its command is worded only when its turn comes.
Wording = Callable[[Show], str]

_MOST_WAITING = 256
_BUDGET_S = 0.004  # a quarter of a frame at 60 a second; the rest wait for the next frame


class Inbox:
    def __init__(self) -> None:
        self._waiting: queue.Queue[tuple[Wording, Future[Reply]]] = queue.Queue(_MOST_WAITING)

    def post(self, wording: Wording) -> Future[Reply]:
        """Raises queue.Full. A command whose future is cancelled in time never runs."""
        future: Future[Reply] = Future()
        self._waiting.put_nowait((wording, future))
        return future

    def carry_out(self, referee: Referee, show: Callable[[], Show]) -> None:
        until_s = time.perf_counter() + _BUDGET_S
        while not self._waiting.empty():
            wording, future = self._waiting.get_nowait()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(referee.run(wording(show()), remote=True))
                except Refusal as refusal:
                    future.set_exception(refusal)
            if time.perf_counter() > until_s:
                return
