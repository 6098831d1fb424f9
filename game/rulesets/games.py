"""Every game, by the name that commands and campaign files know it by."""

from functools import cache
from importlib import import_module
from typing import Any

from game.kit.ruleset import Ruleset

GAMES = ("classic", "diceless", "rps")


@cache
def ruleset_of(game: str) -> Ruleset[Any]:
    """A game is loaded when it is first needed, so that Throwdown starts sooner."""
    ruleset: Ruleset[Any] = import_module(f"game.rulesets.{game}.ruleset").RULESET
    return ruleset
