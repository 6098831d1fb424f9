"""How one page wants to be styled: each source in OBS has a look, theme and key colour of its own."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from msgspec import convert

from game.core.looks import BuiltIn, LookSpec
from game.core.view import View
from ui.looks.keying import KEYS
from ui.looks.look import look_for
from ui.looks.pages import PageLook, for_page
from ui.looks.palette import THEMES


class Styling(NamedTuple):
    spec: LookSpec | None  # None follows the game
    theme: str
    key: str

    @classmethod
    def asked(cls, query: Mapping[str, str]) -> "Styling":
        """Whatever is unknown is the default. The page names a streamer's mistakes."""
        look, theme, key = (query.get(option, "") for option in ("look", "theme", "chroma"))
        spec = convert({"like": look}, LookSpec) if look in get_args(BuiltIn) else None
        return cls(spec, theme if theme in THEMES else "night", key if key in KEYS else "")

    def on(self, view: View) -> PageLook:
        return for_page(look_for(self.spec or view.look, self.theme, key=self.key), view.characters)
