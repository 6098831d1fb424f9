"""Which of a campaign's pictures a browser may fetch.

A page's image sends no key. Its address cannot be guessed, and works only once a view or a page has named it.
"""

from collections.abc import Iterable

from game.referee.ledger import Ledger


class Gallery:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._named: set[str] = set()

    def hang(self, picture_ids: Iterable[str]) -> None:
        self._named.update(picture_ids)

    def __contains__(self, picture_id: str) -> bool:
        """Any thread may ask."""
        shown = (each.id for each in self._ledger.table.lore.shown)
        return picture_id in self._named or picture_id in (*self._ledger.view.pictures, *shown)
