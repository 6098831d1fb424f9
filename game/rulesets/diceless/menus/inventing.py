"""Adding the group's own Characteristics and gear to the catalogue."""

from functools import partial

from game.core.words import quote
from game.kit.menus import Ask, Item, Menu, Open, Run, Then, numbered
from game.rulesets.diceless.catalogue import TRAIT_KINDS
from game.rulesets.diceless.menus import parts
from game.rulesets.diceless.state import State

_SKILLS = {"background": "A broad learned field", "ability": "A narrow learned skill"}
_SIGNS = {"beneficial": "nearly always helps", "mixed": "depends", "detrimental": "nearly always hinders"}
_GEAR = {
    "Puny weapon": "weapon",
    "Heavy weapon": "weapon heaviness 1",
    "Mighty weapon": "weapon heaviness 2 two_handed",
    "Wimpy armour": "armour heaviness 1",
    "Metal armour": "armour heaviness 2",
    "Shield": "shield heaviness 1",
    "Heavy thing": "item heaviness 1",
    "Very heavy thing": "item heaviness 2",
}


def _trait_kinds(name: str, state: State) -> Menu:
    line = f"trait {quote(name)}"
    skills = (
        Item(kind.title(), Run(f"{line} {kind}", Then.BACK), detail) for kind, detail in _SKILLS.items()
    )
    traits = (
        Item(f"{kind.title()} Trait, {sign}", Run(f"{line} {kind} {sign}", Then.BACK), f"Inborn; {detail}")
        for kind in TRAIT_KINDS
        if kind not in _SKILLS
        for sign, detail in _SIGNS.items()
    )
    return Menu(f"What is {name}?", numbered((*skills, *traits)))


def _gear_kinds(name: str, state: State) -> Menu:
    line = f"item {quote(name)}"
    missile = parts.asked("Its properties", f"{line} missile", "accuracy 0 heaviness 0 normal", Then.BACK)
    items = (Item(label, Run(f"{line} {sort}", Then.BACK)) for label, sort in _GEAR.items())
    return Menu(
        f"What is {name}?", numbered((*items, Item("Missile weapon", missile, "Normal, fast or slow")))
    )


TRAIT = Item("Invent a Characteristic", Ask("Its name", lambda name: Open(partial(_trait_kinds, name))))
ITEM = Item("Invent or change gear", Ask("Its name", lambda name: Open(partial(_gear_kinds, name))))
