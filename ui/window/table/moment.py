"""Everything that the table screen draws, as one value. The screen is redrawn only when it differs."""

from dataclasses import dataclass

from game.core.nodes import Node, Role
from game.core.view import SIDES, Card, Result, View
from game.core.wording import card_text, result_text
from game.referee.round import RoundView
from ui.host.seating import Seating
from ui.window.drawing.theme import Theme
from vision.core.calls import Picture


@dataclass(frozen=True)
class Moment:
    theme: Theme
    view: View
    round: RoundView
    seating: Seating
    revealing: bool
    seen: frozenset[str]  # whose hand is in their seat
    lock_keys: tuple[tuple[str, ...], ...]  # per side, the labels of its three keys
    evidence: dict[str, Picture]
    mirror: bool
    duel: int  # the one that the correction keys act on
    caption: Node
    notice: Node

    @property
    def idle(self) -> bool:
        return not (self.round.pairings or self.revealing)

    def cards(self, side: int) -> list[Card]:
        return [self.view.characters[name] for name in self.view.sides[side] if name in self.view.characters]

    @property
    def results(self) -> tuple[Result, ...]:
        return self.view.reveal if self.revealing else ()

    def nodes(self) -> list[Node]:
        """What is drawn, less the buttons and the live picture."""
        sides = [
            Node(
                Role.GROUP,
                name,
                children=tuple(Node(Role.CARD, c.name, card_text(c), subject=c) for c in self.cards(n)),
            )
            for n, name in enumerate(SIDES)
        ]
        results = [Node(Role.CARD, each.headline, result_text(each), subject=each) for each in self.results]
        notes = (Node(Role.NOTE, self.view.verdict), self.notice, self.caption)
        return [*sides, *results, *(note for note in notes if note.name)]
