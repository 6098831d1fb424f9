"""Every game. Its folder gives the name that commands and campaign files know it by."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from game import rulesets
from game.kit.ruleset import Ruleset

GAMES = sorted(each.name for each in iter_modules(rulesets.__path__) if each.ispkg)


@cache
def ruleset_of(game: str) -> Ruleset[Any]:
    """A game is loaded when it is first needed, so that Throwdown starts sooner."""
    ruleset: Ruleset[Any] = import_module(f"game.rulesets.{game}.ruleset").RULESET
    return ruleset
