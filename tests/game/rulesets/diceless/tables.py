"""A Diceless table, and sheets put on it without the builder's limits."""

from game.core.words import quote
from tests.game.playing import playing

THROWS = {
    "win": "throw rock scissors",
    "tie": "throw rock rock",
    "loss": "throw rock paper",
    "skipped": "skip",
}
PARTY = ("hero Garth premade fighter", "hero Wisp premade burglar", "adventure start")


def table(*lines, **options):
    return playing("game diceless", *lines, **options)


def made(name, traits=None, gear=(), handicaps=None, luck=0):
    """The commands for a hero with exactly these."""
    return [
        f"hero {name}",
        *(f"impose {name} {quote(trait)}" for trait, copies in (traits or {}).items() for _ in range(copies)),
        *(f"give {name} {thing}" for thing in gear if thing),
        *(f"set {name} {handicap} {level}" for handicap, level in (handicaps or {}).items()),
        f"set {name} luck {luck}",
    ]


def run(referee, *lines):
    return [referee.run(line) for line in lines][-1]


def card(referee, name):
    return referee.view.characters[name]


def totals(referee):
    return tuple(thrower.total for thrower in referee.view.pairings[0])
