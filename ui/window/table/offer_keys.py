"""Which digit each of the table's buttons has."""

from collections.abc import Sequence

from game.core.nodes import Node
from ui.window.shell.keys import OFFER_KEYS, Key


class OfferKeys:
    """A button keeps its digit while others come and go, and has it again when it comes back."""

    def __init__(self) -> None:
        self._had: dict[str, Key] = {}
        self._now: dict[Key, Node] = {}

    def assign(self, offers: Sequence[Node]) -> dict[Key, Node]:
        """In the order of the digits."""
        offers, staying = offers[: len(OFFER_KEYS)], {offer.name for offer in self._now.values()}
        taken: dict[Key, Node] = {}
        for offer in sorted(offers, key=lambda each: each.name not in staying):
            if key := self._had.get(offer.name):
                taken.setdefault(key, offer)
        for place, offer in enumerate(offers):
            if not any(offer is each for each in taken.values()):
                free = (key for key in OFFER_KEYS[place:] + OFFER_KEYS[:place] if key not in taken)
                taken[next(free)] = offer
        self._had |= {offer.name: key for key, offer in taken.items()}
        self._now = {key: taken[key] for key in OFFER_KEYS if key in taken}
        return self._now
