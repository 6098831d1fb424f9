"""A character's portrait: their own picture, or a face put together from a look's parts by their name."""

import tomllib
import zlib
from functools import cache
from typing import Any

from game.core.view import Card
from ui.looks.look import ASSETS, Look

_VARIETIES = 100_000


def portrait(card: Card, look: Look) -> str:
    """A name for `files.read`. Thug 1 and Thug 2 look alike, as they should."""
    if card.portrait:
        return f"pictures/{card.portrait}.webp"
    kind = "hero" if card.hero else "foe"
    number = zlib.crc32(card.name.rstrip("0123456789 ").encode()) % _VARIETIES
    return look.safe_drawing(f"faces/{look.faces}-{kind}-{number}.svg")


def drawn(wardrobe: str, kind: str, number: int) -> str | None:
    """An SVG. The number's digits, in a mixed base, choose one part for each layer."""
    book = _book()
    if wardrobe not in book["wardrobes"]:
        return None
    layers = []
    for choices in book["wardrobes"][wardrobe][kind]:
        number, index = divmod(number, len(choices))
        layers += [book["parts"][part] for part in choices[index].split()]
    return str(book["frame"]).format("".join(layers))


@cache
def _book() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "faces.toml").read_text(encoding="utf-8"))
