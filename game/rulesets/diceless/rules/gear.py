"""What a character carries: its load, and which of it they fight with."""

from game.rulesets.diceless.rules.catalogue import Catalogue, Gear, GearKind
from game.rulesets.diceless.rules.sheet import Sheet

# An NPC that is only a total is armed with whatever the story gave it, unless it is said to be unarmed.
BARE_HANDS = "punch"
_UNNAMED_WEAPON = Gear("weapon", "weapon")


def carried(sheet: Sheet, book: Catalogue, *kinds: GearKind) -> list[Gear]:
    """The heaviest comes first."""
    gear = (book.item(name) for name in sheet.gear)
    return sorted((each for each in gear if each.kind in kinds), key=lambda each: -each.heaviness)


def load(sheet: Sheet, book: Catalogue) -> int:
    items = ((book.item(name), count) for name, count in sheet.gear.items())
    weight = sum(item.heaviness * count for item, count in items if item.kind != "unarmed")
    return weight - sheet.copies("Strong Upper Body") + sheet.copies("Weak Upper Body")


def encumbered(sheet: Sheet, book: Catalogue) -> int:
    return max(0, load(sheet, book) // 2 - sheet.copies("Carry Loads"))


def melee_weapons(sheet: Sheet, book: Catalogue) -> list[Gear]:
    """The first is used unless another is chosen."""
    assumed = [] if sheet.total is None else [_UNNAMED_WEAPON]
    unarmed = [each for each in book.gear.values() if each.kind == "unarmed"]
    return [*(carried(sheet, book, "weapon") or assumed), *unarmed] or [Gear("fists", "unarmed")]


def weapon(sheet: Sheet, book: Catalogue) -> Gear:
    choices = melee_weapons(sheet, book)
    return next((each for each in choices if each.name == sheet.wields), choices[0])


def shield(sheet: Sheet, book: Catalogue) -> Gear | None:
    """One that is in use, which takes a free hand."""
    return None if weapon(sheet, book).two_handed else next(iter(carried(sheet, book, "shield")), None)


def armour(sheet: Sheet, book: Catalogue) -> int:
    return max((each.heaviness for each in carried(sheet, book, "armour")), default=0)


def missile_weapons(sheet: Sheet, book: Catalogue) -> list[Gear]:
    """The first is used unless another is chosen."""
    own = [
        *carried(sheet, book, "missile"),
        *(each for each in carried(sheet, book, "weapon") if each.throwable),
    ]
    return own or ([] if sheet.total is None or sheet.wields == BARE_HANDS else [Gear("weapon", "missile")])
