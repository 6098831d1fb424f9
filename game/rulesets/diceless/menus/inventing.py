"""Adding the group's own Characteristics and gear to the catalogue."""

from functools import partial
from typing import Any

from game.core.nodes import Ask, Node, Open, Role, Run, Then, asked, button, menu, numbered
from game.core.words import checked_name
from game.rulesets.diceless.grammar.belongings import properties
from game.rulesets.diceless.intents import Invent
from game.rulesets.diceless.rules.catalogue import TRAIT_KINDS, Gear, Sign, Trait
from game.rulesets.diceless.state import DicelessState

_SKILLS = {"background": "A broad learned field", "ability": "A narrow learned skill"}
_SIGNS: dict[Sign, str] = {
    "beneficial": "nearly always helps",
    "mixed": "depends",
    "detrimental": "nearly always hinders",
}
_GEAR: dict[str, dict[str, Any]] = {
    "Puny weapon": {"kind": "weapon"},
    "Heavy weapon": {"kind": "weapon", "heaviness": 1},
    "Mighty weapon": {"kind": "weapon", "heaviness": 2, "two_handed": True},
    "Wimpy armour": {"kind": "armour", "heaviness": 1},
    "Metal armour": {"kind": "armour", "heaviness": 2},
    "Shield": {"kind": "shield", "heaviness": 1},
    "Heavy thing": {"heaviness": 1},
    "Very heavy thing": {"heaviness": 2},
}


def _invent(label: str, entry: Trait | Gear, detail: str = "", for_heroes: bool = False) -> Node:
    return button(label, Run(Invent(entry, for_heroes), Then.BACK), detail)


def _trait_kinds(name: str, for_heroes: bool, state: DicelessState) -> Node:
    skills = (
        _invent(kind.title(), Trait(name, kind), _SKILLS[kind], for_heroes)
        for kind in TRAIT_KINDS
        if kind in _SKILLS
    )
    traits = (
        _invent(f"{kind.title()} Trait, {sign}", Trait(name, kind, sign), f"Inborn; {detail}", for_heroes)
        for kind in TRAIT_KINDS
        if kind not in _SKILLS
        for sign, detail in _SIGNS.items()
    )
    return menu(f"What is {name}?", numbered((*skills, *traits)))


def _gear_kinds(name: str, state: DicelessState) -> Node:
    missile = asked(
        "Its properties", partial(properties, name, "missile"), "accuracy 0 heaviness 0 normal", Then.BACK
    )
    sorts = (_invent(label, Gear(name, **sort)) for label, sort in _GEAR.items())
    return menu(
        f"What is {name}?", numbered((*sorts, button("Missile weapon", missile, "Normal, fast or slow")))
    )


def trait_button(*, for_heroes: bool) -> Node:
    def named(text: str) -> Open:
        name = Trait(checked_name(text), "ability").name  # a Handicap's name is refused now
        return Open(partial(_trait_kinds, name, for_heroes))

    return Node(Role.BUTTON, "Invent a Characteristic", action=Ask("Its name", named), for_gm=True)


ITEM = button(
    "Invent or change gear", Ask("Its name", lambda text: Open(partial(_gear_kinds, checked_name(text))))
)
