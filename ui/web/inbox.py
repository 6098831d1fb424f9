"""What came over HTTP, waiting for the one thread that may use the referee."""

import queue
import time
from collections.abc import Callable
from concurrent.futures import Future

from game.core.errors import Refusal
from game.referee.ledger import Reply
from game.referee.referee import Referee

Request = Callable[[Referee], Reply]

_MOST_WAITING = 256
_BUDGET_S = 0.004  # a quarter of a frame at 60 a second; the rest wait for the next frame


class Inbox:
    def __init__(self) -> None:
        self._waiting: queue.Queue[tuple[Request, Future[Reply]]] = queue.Queue(_MOST_WAITING)

    def post(self, request: Request) -> Future[Reply]:
        """Raises queue.Full. A request whose future is cancelled in time never runs."""
        future: Future[Reply] = Future()
        self._waiting.put_nowait((request, future))
        return future

    def carry_out(self, referee: Referee) -> None:
        until_s = time.perf_counter() + _BUDGET_S
        while not self._waiting.empty() and time.perf_counter() <= until_s:
            request, future = self._waiting.get_nowait()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(request(referee))
                except Refusal as refusal:
                    future.set_exception(refusal)
