"""Events that are not typed yet."""

from collections.abc import Mapping

from game.core.events import Audience, Entry, Kind
from game.core.phrasing import _Phrasing


class Phrasebook:
    def __init__(self, phrases: Mapping[Kind, Mapping[str, str]]) -> None:
        self.phrases = {what: (kind, text) for kind, group in phrases.items() for what, text in group.items()}

    def __call__(self, what: str, /, **facts: object) -> Entry:
        kind, phrase = self.phrases[what]
        return Entry(kind, _Phrasing().format(phrase, **facts), what, facts, audience=Audience.TABLE)
