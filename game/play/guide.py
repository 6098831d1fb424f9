"""Each game's rules in our own words, from its data/rules.toml."""

from functools import cache
from importlib import resources

from msgspec import Struct, toml


class Topic(Struct, frozen=True):
    title: str
    text: tuple[str, ...]  # the first paragraph stands alone, as a tip


def data(game: str, name: str) -> str:
    return (resources.files(f"game.rulesets.{game}") / "data" / name).read_text(encoding="utf-8")


@cache
def topics(game: str) -> dict[str, Topic]:
    return toml.decode(data(game, "rules.toml"), type=dict[str, Topic])
