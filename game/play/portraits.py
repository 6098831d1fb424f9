"""Who has which picture. The table holds only ids; the campaign keeps each picture once."""

from msgspec.structs import replace

from game.core.view import Card

Portraits = dict[str, dict[str, str]]  # by game, then by character


def with_portrait(portraits: Portraits, game: str, name: str, picture_id: str) -> Portraits:
    """An empty id takes it away."""
    others = {other: each for other, each in portraits.get(game, {}).items() if other != name}
    return portraits | {game: others | {name: picture_id} if picture_id else others}


def renamed(portraits: Portraits, game: str, old: str, new: str) -> Portraits:
    picture_id = portraits.get(game, {}).get(old, "")
    return with_portrait(with_portrait(portraits, game, old, ""), game, new, picture_id)


def framed(cards: dict[str, Card], ids: dict[str, str]) -> dict[str, Card]:
    """Only cards carry ids, so whoever is left out of a view takes their picture with them."""
    return cards | {name: replace(cards[name], portrait=ids[name]) for name in ids if name in cards}
