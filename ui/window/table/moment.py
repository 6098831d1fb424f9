"""Everything that the table screen draws, as one value. The screen is redrawn only when it differs."""

from dataclasses import dataclass

from game.core.view import View
from game.referee.round import Phase
from ui.window.table.seating import Seating
from ui.window.theme import Theme
from vision.core.calls import Picture


@dataclass(frozen=True)
class Moment:
    theme: Theme
    view: View
    seating: Seating
    phase: Phase | None
    revealing: bool
    count_words: tuple[str, ...]
    beats: int
    seen: frozenset[str]  # whose hand is in their seat
    choosing: frozenset[str]
    lock_keys: tuple[tuple[str, ...], ...]  # per side, the labels of its three keys
    evidence: dict[str, Picture]
    mirror: bool
    duel: int  # the one that the correction keys act on
    caption: str
    notice: str
    problem: bool
    readiness: float

    @property
    def idle(self) -> bool:
        return not (self.seating.pairings or self.revealing)
