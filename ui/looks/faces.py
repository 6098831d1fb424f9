"""A character's portrait: their own picture, or a face put together from a look's parts by their name."""

import re
import tomllib
import zlib
from functools import cache
from typing import Any

from game.core.view import Card
from ui.looks.look import ASSETS, Look

_VARIETIES = 100_000
_FACES_OFFERED, _STRIDE = 12, 7919  # a prime, so that every layer differs from one face to the next
_ENDINGS = ("$", "s$", "es$")  # a word as it is, or as a plural


def portrait(card: Card, look: Look) -> str:
    """A name for `files.read`. Thug 1 and Thug 2 look alike, as they should."""
    if is_drawn(card.portrait):
        return look.safe_drawing(f"{card.portrait}.svg")
    if card.portrait and "/" not in card.portrait:
        return f"pictures/{card.portrait}.webp"
    if not card.hero and (creature := _creature(card.name)):
        return look.safe_drawing(f"creatures/{creature}.svg")
    kind = "hero" if card.hero else "foe"
    number = zlib.crc32(card.name.rstrip("0123456789 ").encode()) % _VARIETIES
    return look.safe_drawing(f"faces/{look.faces}-{kind}-{number}.svg")


def choices(look: Look) -> list[str]:
    """Drawn faces for an author to choose among, each fit to be a card's `portrait`."""
    faces = (f"faces/{look.faces}-foe-{number * _STRIDE % _VARIETIES}" for number in range(_FACES_OFFERED))
    return [*faces, *(f"creatures/{kind}" for kind in _book()["creatures"])]


def is_drawn(portrait: str) -> bool:
    match = re.fullmatch(r"creatures/([a-z]+)|faces/([a-z]+)-(?:hero|foe)-[0-9]{1,6}", portrait)
    return bool(match and (match[1] in _book()["creatures"] or match[2] in _book()["wardrobes"]))


def _creature(name: str) -> str:
    """What a foe's name says it is. The last such word counts, and the owner of a thing is not the thing."""
    subject = re.sub(r"\w+['’]s\b| of .*", "", name.casefold())
    forms = (re.sub(ending, "", word) for word in re.findall("[a-z]+", subject)[::-1] for ending in _ENDINGS)
    return next(filter(None, map(_creatures().get, forms)), "")


def drawn(wardrobe: str, kind: str, number: int) -> str | None:
    """An SVG. The number's digits, in a mixed base, choose one part for each layer."""
    if wardrobe not in _book()["wardrobes"]:
        return None
    layers = []
    for choices in _book()["wardrobes"][wardrobe][kind]:
        number, index = divmod(number, len(choices))
        layers.append(choices[index])
    return _assembled(" ".join(layers))


def drawn_creature(creature: str) -> str | None:
    found = _book()["creatures"].get(creature)
    return _assembled(found["parts"]) if found else None


def _assembled(parts: str) -> str:
    return str(_book()["frame"]).format("".join(_book()["parts"][part] for part in parts.split()))


@cache
def _creatures() -> dict[str, str]:
    return {word: kind for kind, each in _book()["creatures"].items() for word in each["names"].split()}


@cache
def _book() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "faces.toml").read_text(encoding="utf-8"))
