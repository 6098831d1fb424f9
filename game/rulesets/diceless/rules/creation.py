"""What Characteristics cost, and which sets of them the rules allow."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from game.rulesets.diceless.rules.catalogue import Catalogue, Trait
from game.rulesets.diceless.rules.settings import DicelessSettings

FEWEST_AT_CREATION = 6
MOST_AT_CREATION = 12
MOST_OF_A_SORT = 6
MOST_EVER = 24
_TRAIT_PRICE = 5
_ABILITY_PRICE = 3


class Breach(NamedTuple):
    """A rule that stands in the way. The GM may overrule it."""

    rule: str
    text: str
    traits: frozenset[str] = frozenset()  # those that it arises from


def price(trait: Trait, copy: int, settings: DicelessSettings) -> int:
    """Of the first, second or third copy. A refund is negative."""
    if trait.skill:
        return copy * (_ABILITY_PRICE if trait.kind == "ability" else _TRAIT_PRICE)
    if trait.name == "Old" and copy > 1:
        return -_TRAIT_PRICE
    if trait.sign == "detrimental":
        return -_TRAIT_PRICE * (1 if settings.repeat_refund == "flat" else copy)
    return copy * (_TRAIT_PRICE if trait.sign == "beneficial" else settings.mixed_cost)


def cost(traits: Mapping[str, int], book: Catalogue, settings: DicelessSettings) -> int:
    return sum(
        price(book.traits[name], copy, settings)
        for name, copies in traits.items()
        for copy in range(1, copies + 1)
    )


def luck_left(traits: Mapping[str, int], book: Catalogue, settings: DicelessSettings) -> int:
    return settings.creation_luck - cost(traits, book, settings)


def cost_text(trait: Trait, copy: int, settings: DicelessSettings) -> str:
    luck = price(trait, copy, settings)
    return f"{luck} Luck" if luck > 0 else f"refunds {-luck}" if luck else "free"


def described(trait: Trait, copy: int, settings: DicelessSettings) -> str:
    return "; ".join(filter(None, (f"{trait.kind}, {cost_text(trait, copy, settings)}", trait.effect)))


def flaw(traits: Mapping[str, int], name: str, book: Catalogue) -> bool:
    """One of these Traits that nearly always hinders. A second Old makes every copy so."""
    if name not in traits or book.traits[name].skill:
        return False
    return book.traits[name].sign == "detrimental" or (name == "Old" and traits[name] > 1)


def madness(trait: Trait) -> bool:
    return trait.kind == "spiritual" and trait.sign == "detrimental"


def most_copies(settings: DicelessSettings) -> int:
    return 3 if settings.unrealistic else 2


def on_offer(book: Catalogue, settings: DicelessSettings) -> list[Trait]:
    return [trait for trait in book.traits.values() if settings.optional_traits or not trait.optional]


def sheet_breaches(
    traits: Mapping[str, int], book: Catalogue, settings: DicelessSettings
) -> Iterator[Breach]:
    """The rules that hold all through a character's life."""
    for name, copies in traits.items():
        if book.traits[name].optional and not settings.optional_traits:
            text = f"{name} is in the optional group, which the house rule optional_traits has off."
            yield Breach("optional_group_off", text, frozenset([name]))
        if copies > most_copies(settings):
            limit = "three times" if settings.unrealistic else "twice, unless the game is unrealistic"
            yield Breach("too_many_copies", f"{name} can be taken only {limit}.", frozenset([name]))
    for first, second in combinations((book.traits[name] for name in traits), 2):
        if exclusive(first, second, settings):
            pair = frozenset((first.name, second.name))
            yield Breach("exclusive_pair", f"{first.name} and {second.name} exclude each other.", pair)
    if sum(traits.values()) > MOST_EVER:
        yield Breach(
            "lifetime_limit", f"Nobody may have more than {MOST_EVER} Characteristics.", frozenset(traits)
        )


def draft_breaches(
    traits: Mapping[str, int], book: Catalogue, settings: DicelessSettings
) -> Iterator[Breach]:
    """What is wrong with a hero half built, which no further purchase could put right."""
    yield from sheet_breaches(traits, book, settings)
    if sum(traits.values()) > MOST_AT_CREATION:
        yield Breach(
            "too_many", f"A new hero has at most {MOST_AT_CREATION} Characteristics.", frozenset(traits)
        )
    if settings.trait_split == "strict":
        yield from _split(traits, book)


def creation_breaches(
    traits: Mapping[str, int], book: Catalogue, settings: DicelessSettings
) -> Iterator[Breach]:
    yield from draft_breaches(traits, book, settings)
    if (size := sum(traits.values())) < FEWEST_AT_CREATION:
        text = f"A new hero needs at least {FEWEST_AT_CREATION} Characteristics, and this one has {size}."
        yield Breach("too_few", text)
    if (left := luck_left(traits, book, settings)) < 0:
        yield Breach("over_budget", f"That is {-left} over the budget of {settings.creation_luck} Luck.")


def creation_warnings(
    traits: Mapping[str, int], book: Catalogue, settings: DicelessSettings
) -> Iterator[Breach]:
    if settings.trait_split == "warn":
        yield from _split(traits, book)
    yield from odd_pairs(traits, book)


def odd_pairs(traits: Mapping[str, int], book: Catalogue) -> Iterator[Breach]:
    for name in traits:
        for other in book.traits[name].odd_with:
            if other in traits:
                yield Breach(
                    "odd_pair", f"{name} with {other} needs an explanation.", frozenset((name, other))
                )


def exclusive(first: Trait, second: Trait, settings: DicelessSettings) -> bool:
    return any(
        other.name in trait.excludes or (settings.implied_exclusions and other.name in trait.opposites)
        for trait, other in ((first, second), (second, first))
    )


def _split(traits: Mapping[str, int], book: Catalogue) -> Iterator[Breach]:
    for skills, sort in ((True, "Backgrounds and Abilities"), (False, "Traits")):
        names = frozenset(name for name in traits if book.traits[name].skill is skills)
        if sum(traits[name] for name in names) > MOST_OF_A_SORT:
            yield Breach("split_exceeded", f"A new hero should have at most {MOST_OF_A_SORT} {sort}.", names)
