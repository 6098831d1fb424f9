"""The controls with which a sum is built. Each sets a value, and none comes or goes as others are used."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.nodes import Node, Run, Then, button, greyed, row
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import luck
from game.rulesets.diceless.contests.bouts import Contender
from game.rulesets.diceless.rules import creation, totals
from game.rulesets.diceless.rules.sheet import Handicap
from game.rulesets.diceless.rules.totals import HANDICAPS, HELPS, HINDERS, IGNORED
from game.rulesets.diceless.state import DicelessState

_KEYWORDS: dict[int, do.Keyword] = {HELPS: "plus", HINDERS: "despite", IGNORED: "without"}


class Tickable(NamedTuple):
    """A Characteristic, a piece of gear or a Handicap, as it counts in one sum."""

    name: str
    size: int
    sign: int
    usual: int  # the sign that a tick gives it
    reversible: bool
    struck: bool


def tickables(state: DicelessState, corner: Contender) -> Iterator[Tickable]:
    """Skills come first, and Handicaps last, since a fight adds to those."""
    sheet, book, sizes = corner.sheet, state.book, corner.reckoning.sizes
    signs = totals.counting(sheet, corner.side, corner.reckoning)
    skills = [name for name in sheet.traits if book.traits[name].skill]
    handicaps = [name for name in HANDICAPS if sizes.get(name)]
    for name in dict.fromkeys((*skills, *sheet.traits, *sheet.gear, *handicaps)):
        if name in sizes and not sheet.veiled:
            flaw = name in HANDICAPS or creation.flaw(sheet.traits, name, book)
            usual = corner.reckoning.signs.get(name, HINDERS if flaw else HELPS)
            reversible = name not in skills and (name not in HANDICAPS or name == Handicap.BRUISED)
            sign = signs.get(name, IGNORED)
            yield Tickable(name, sizes[name], sign, usual, reversible, not sign and name in corner.side.ruled)


def tick(name: str, keyword: do.Keyword, value: object = None, then: Then = Then.STAY) -> Run:
    return Run(do.Tick(name, (do.Clause(keyword, value),)), then)


def checkbox(state: DicelessState, corner: Contender, item: Tickable) -> Node:
    """A skill that is ticked for an action brings the Traits that go with it."""
    skill = item.name in corner.sheet.traits and state.book.traits[item.name].skill
    keyword: do.Keyword = (
        "without" if item.sign else "using" if skill and state.action else _KEYWORDS[item.usual]
    )
    return button(item.name, tick(corner.side.name, keyword, item.name), _worth(state, item), bool(item.sign))


def turning(corner: Contender, item: Tickable, then: Then = Then.STAY) -> Node:
    """Makes it count the other way from usual, or puts that back."""
    turned = item.sign == -item.usual
    run = tick(corner.side.name, _KEYWORDS[item.usual if turned else -item.usual], item.name, then)
    return button("Hinders" if item.usual == HELPS else "Helps", run, ticked=turned)


def players_rows(state: DicelessState, corner: Contender) -> Iterator[Node]:
    fixed = totals.beyond_the_player(corner.side, corner.reckoning)
    for item in tickables(state, corner):
        controls = [checkbox(state, corner, item), *([turning(corner, item)] if item.reversible else [])]
        effect = state.book.traits[item.name].effect if item.name in corner.sheet.traits else ""
        yield row("", (greyed(each, item.name in fixed or not item.size) for each in controls), effect)


def luck_row(state: DicelessState, corner: Contender) -> Node:
    sheet, side = corner.sheet, corner.side
    most = side.luck + sheet.luck - luck.pledged(state, side.name)
    amounts = (
        greyed(button(str(n), tick(side.name, "luck", n), ticked=n == side.luck), not side.paid <= n <= most)
        for n in range(luck.MOST_PER_THROW + 1)
    )
    return row("Luck", amounts, luck_held(state, corner))


def luck_held(state: DicelessState, corner: Contender) -> str:
    if state.adventure or corner.sheet.luck or corner.side.luck:
        return f"Has {corner.sheet.luck}"
    return "None until the adventure starts"


def _worth(state: DicelessState, item: Tickable) -> str:
    if item.struck:
        return "Struck by the GM"
    if not item.size:
        return "Adds nothing"
    verbs = (
        {HELPS: "Helps", HINDERS: "Hinders"} if item.sign else {HELPS: "Would help", HINDERS: "Would hinder"}
    )
    sign = item.sign or item.usual
    return f"{verbs[sign]}: {sign * item.size:+}" if state.numbers else verbs[sign]
