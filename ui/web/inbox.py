"""What came over HTTP, waiting for the one thread that may use the referee."""

import asyncio
import queue
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from game.core.errors import Refusal
from game.referee.referee import Referee

T = TypeVar("T")
Request = Callable[[Referee], T]

# Past this a request is dropped, so that a button pressed in vain does not act a minute later.
GAME_WAIT_S = 5
_MOST_WAITING = 256
_BUDGET_S = 0.004  # a quarter of a frame at 60 a second; the rest wait for the next frame


class Busy(Refusal):
    """The request did not run, and never will."""


class Inbox:
    def __init__(self) -> None:
        self._waiting: queue.Queue[tuple[Request[Any], Future[Any]]] = queue.Queue(_MOST_WAITING)

    async def ask(self, request: Request[T]) -> T:
        """From a server's thread. Raises the request's own Refusal, or Busy."""
        future: Future[T] = Future()
        try:
            self._waiting.put_nowait((request, future))
        except queue.Full:
            raise Busy("Too many commands are waiting. Send it again in a moment.") from None
        answer = asyncio.wrap_future(future)
        await asyncio.wait([answer], timeout=GAME_WAIT_S)
        if future.cancel():  # fails if the request has begun, and then its answer is on the way
            raise Busy("Throwdown is busy, and did not run that command. Send it again.")
        return await answer

    def carry_out(self, referee: Referee) -> None:
        until_s = time.perf_counter() + _BUDGET_S
        while not self._waiting.empty():
            request, future = self._waiting.get_nowait()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(request(referee))
                except Refusal as refusal:
                    future.set_exception(refusal)
            if time.perf_counter() > until_s:
                return
