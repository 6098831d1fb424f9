"""What comes back from the referee: to the asker, and to every listener."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.core.events import Entry, Event, Kind
from game.core.view import View


@dataclass(frozen=True)
class Reply:
    text: str
    view: View  # the public one
    events: Sequence[Entry] = ()  # none for an answer, which only the asker gets
    changed: bool = False  # the table is at another step
    notice: str = ""  # what befell the campaign's file meanwhile, which listeners hear by itself
    link: str = ""  # an invitation. It holds a key, so it is kept out of the text, and only the asker gets it

    def has(self, kind: Kind) -> bool:
        return any(event.kind is kind for event in self.events)

    def told(self, kind: type[Event]) -> bool:
        return any(each.what == kind.what() for each in self.events)
