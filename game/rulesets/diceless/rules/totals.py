"""Adding up one side of a throw, item by item.

Each sort of throw says what counts unasked, as a Reckoning. The table's ticks then add to that, turn an
item round or strike it out.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from game.core.prose import listed
from game.core.view import Term
from game.rulesets.diceless.rules import gear
from game.rulesets.diceless.rules.catalogue import Catalogue
from game.rulesets.diceless.rules.settings import DicelessSettings
from game.rulesets.diceless.rules.sheet import ENCUMBERED, Handicap, Sheet

HELPS, HINDERS, IGNORED = 1, -1, 0
WILLS = ("Strong Willed", "Weak Willed")  # these bend the penalty, and are never a plain item
POWERS = ("Heal", "Call Lightning")  # ticking one is what sets it to work
HANDICAPS = (*(handicap.value for handicap in Handicap), ENCUMBERED)
MOST_SHIFT = 2
# The items of a sum that are on nobody's sheet.
BASE, SHIFT, DIFFICULTY, GMS_LUCK = UNNAMED = ("Base", "GM's shift", "Difficulty", "GM's Luck")


class Side(Struct, frozen=True, omit_defaults=True):
    """What the table has said about one character in one contest."""

    name: str
    ticks: dict[str, int] = field(default_factory=dict)
    total: int | None = None  # typed, in place of Characteristics and gear
    shift: int = 0
    luck: int = 0
    paid: int = 0  # of that Luck; it is charged once, however many throws it counts in
    brought: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the ticks that came with each skill
    ruled: tuple[str, ...] = ()  # what the GM has struck, or counted against them


class Reckoning(NamedTuple):
    sizes: dict[str, int]  # everything that could count, and by how much
    signs: dict[str, int]  # what counts unasked
    important: bool


def sizes(sheet: Sheet, book: Catalogue) -> dict[str, int]:
    traits = {name: copies for name, copies in sheet.traits.items() if name not in WILLS}
    handicaps = {handicap.value: level for handicap, level in sheet.health.levels.items()}
    if sheet.health.eased:
        handicaps.pop(Handicap.ACHES, None)
    things = {name: max(1, book.item(name).heaviness) for name in sheet.gear if name not in traits}
    return traits | handicaps | {ENCUMBERED: gear.encumbered(sheet, book)} | things


def combat_sizes(sheet: Sheet, book: Catalogue) -> dict[str, int]:
    return sizes(sheet, book) | {ENCUMBERED: max(0, gear.encumbered(sheet, book) - 1)}


def signed(helping: Iterable[str], hindering: Iterable[str]) -> dict[str, int]:
    return dict.fromkeys(helping, HELPS) | dict.fromkeys(hindering, HINDERS)


def base_total(sheet: Sheet, side: Side) -> int | None:
    return sheet.total if side.total is None else side.total


def counting(sheet: Sheet, side: Side, reckoning: Reckoning) -> dict[str, int]:
    """The sign of everything that counts."""
    signs = reckoning.signs
    if base_total(sheet, side) is not None:
        signs = {name: sign for name, sign in signs.items() if name in HANDICAPS and name != ENCUMBERED}
    ticks = side.ticks if side.total is None else side.ticks | dict.fromkeys(POWERS, IGNORED)
    return {name: sign for name, sign in (signs | ticks).items() if sign and reckoning.sizes.get(name)}


def beyond_the_player(side: Side, reckoning: Reckoning) -> set[str]:
    """What only the GM may change: their own rulings, and whatever the rules count against someone."""
    return {*side.ruled, *(name for name, sign in reckoning.signs.items() if sign == HINDERS)}


def terms(sheet: Sheet, side: Side, reckoning: Reckoning, settings: DicelessSettings) -> tuple[Term, ...]:
    if sheet.veiled:
        return ()
    items = [
        Term(name, sign * reckoning.sizes[name]) for name, sign in counting(sheet, side, reckoning).items()
    ]
    items.sort(key=lambda term: term.value < 0)
    penalty = -sum(term.value for term in items if term.value < 0)
    bend = penalty - willed(penalty, sheet.traits, reckoning.important, settings)
    extras = (Term(WILLS[bend < 0], bend), Term(SHIFT, side.shift), Term("Luck", side.luck))
    base = base_total(sheet, side)
    typed = () if base is None else (Term(BASE, base),)
    return (*typed, *items, *(term for term in extras if term.value))


def willed(penalty: int, traits: Mapping[str, int], important: bool, settings: DicelessSettings) -> int:
    """The penalty once Strong Willed or Weak Willed has had its say."""

    def weight(name: str) -> int:
        doubled = traits.get(name, 0) > 1
        if doubled and important and settings.will_stacks:
            return 2
        return int(doubled or (important and name in traits))

    strong, weak = map(weight, WILLS)
    return max(0, penalty - strong + weak) if penalty else 0


def total(items: Iterable[Term]) -> int:
    return sum(term.value for term in items)


def in_words(items: Sequence[Term]) -> str:
    """For a table that sees no numbers."""
    helps, hinders = ([each.label for each in items if sign * each.value > 0] for sign in (HELPS, HINDERS))
    parts = (
        f"helped by {listed(helps)}" if helps else "",
        f"hindered by {listed(hinders)}" if hinders else "",
    )
    return "; ".join(filter(None, parts)) or "nothing counts yet"


def swing(opposed: bool, settings: DicelessSettings) -> int:
    """How far a won or lost throw moves the margin."""
    return 2 if opposed and settings.throw_swing == "both" else 1
