"""Gives the referee its time, and runs what must be done on the referee's thread."""

import time
from collections.abc import Callable

from game.referee.referee import Referee


class Host:
    def __init__(self, referee: Referee, clock: Callable[[], float] = time.perf_counter) -> None:
        self.referee, self.clock = referee, clock
        self.chores: list[Callable[[], None]] = []  # such as carrying out what came over HTTP
        self._looked_s = clock()

    def step(self, passed_s: float | None = None) -> None:
        """Call it often. `passed_s` stands in for the clock while a count follows a recording."""
        before_s, self._looked_s = self._looked_s, self.clock()
        self.referee.tick(self.referee.now_s + (self._looked_s - before_s if passed_s is None else passed_s))
        for chore in self.chores:
            chore()
