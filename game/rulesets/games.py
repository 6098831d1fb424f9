"""Every game, by the name that commands and campaign files know it by."""

from typing import Any

from game.kit.ruleset import Ruleset
from game.rulesets.classic import ruleset as classic
from game.rulesets.diceless import ruleset as diceless
from game.rulesets.rps import ruleset as rps

RULESETS: dict[str, Ruleset[Any]] = {
    "classic": classic.RULESET,
    "diceless": diceless.RULESET,
    "rps": rps.RULESET,
}
