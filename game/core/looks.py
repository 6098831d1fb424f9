"""A look as it is written down. The game only carries it; `ui/looks` turns it into colours, art and sound."""

import re
from typing import Literal

from msgspec import Struct, structs

from game.core.errors import Refusal

BuiltIn = Literal["plain", "fantasy", "superhero", "western", "diceless", "classic"]
Typeface = Literal["poster", "carved", "comic", "saloon", "typewriter", "arcade", "legible"]
Backdrop = Literal["none", "spotlights", "castle", "city", "desert", "map", "arcade", "space"]
Burst = Literal["confetti", "sparks", "stars", "dust", "ink"]
Emblem = Literal[
    "stone", "page", "shears", "sword", "sun", "flame", "bricks", "bolt", "blast", "sights", "star",
    "horseshoe", "heart", "eye", "cog", "shield", "skull", "moon",
]  # fmt: skip
_COLOUR = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")


class Colours(Struct, frozen=True, omit_defaults=True):
    background: str = ""
    panel: str = ""
    raised: str = ""
    text: str = ""
    muted: str = ""
    first: str = ""
    second: str = ""
    accent: str = ""
    good: str = ""
    bad: str = ""
    card: str = ""
    ink: str = ""

    def __post_init__(self) -> None:
        self.given()

    def given(self) -> dict[str, str]:
        """Those that are set, each as #rrggbb."""
        return {name: _spelt_out(name, value) for name, value in structs.asdict(self).items() if value}


class LookSpec(Struct, frozen=True, omit_defaults=True):
    """A built-in look, and whatever is changed in it."""

    like: BuiltIn | None = None  # plain, if none is named
    colours: Colours = Colours()
    font: Typeface | None = None
    backdrop: Backdrop | None = None
    picture: str = ""  # the id of one of the campaign's, which takes the backdrop's place
    emblems: tuple[Emblem, Emblem, Emblem] | None = None
    faces: BuiltIn | None = None
    sounds: BuiltIn | None = None
    burst: Burst | None = None
    corners: Literal["square", "soft", "round"] | None = None
    swapped: bool = False  # Paper's and Scissors' emblems change places, as their attributes have


PLAIN = LookSpec("plain")


def _spelt_out(name: str, colour: str) -> str:
    if not (match := _COLOUR.fullmatch(colour.lower())):
        raise Refusal(f'{name} is not a colour. Give its hex code in quotation marks, as in "#ffb238".')
    digits = match[1]
    return "#" + (digits if len(digits) == 6 else "".join(digit + digit for digit in digits))
