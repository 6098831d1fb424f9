"""Choosing who acts, fights or shoots, and against what."""

from functools import partial
from typing import get_args

from game.core.words import quote
from game.kit.menus import Action, Item, Menu, Open, Run, Then, numbered
from game.rulesets.diceless import action, gear, missiles, scene
from game.rulesets.diceless.action import Cure
from game.rulesets.diceless.catalogue import described
from game.rulesets.diceless.menus import characters, parts, sums
from game.rulesets.diceless.state import State

_SCALE = {
    0: "A short jog",
    1: "Getting up a tree",
    2: "Lighting a campfire",
    4: "Outfighting a thug",
    7: "Living through the plague",
    10: "Killing a dragon",
}
_SHOTS = {
    0: "Large, still and well lit",
    3: "An ambling animal at dusk",
    7: "Small, running, far and screened",
}
_CURES = {
    "wound": "Remove a Wound",
    "sickness": "Cure a sickness",
    "aches": "Ease Aches and Pains until dawn",
}


def actors(state: State) -> Menu:
    return parts.who("Who acts?", state, parts.living(state), lambda name: Open(partial(_how_hard, name)))


def _how_hard(name: str, state: State) -> Menu:
    def begin(against: str) -> Run:
        return Run(f"act {quote(name)} hold {against}", partial(sums.page, name))

    def opponents(state: State) -> Menu:
        others = parts.living(state, but=[name])
        return parts.who(f"Who resists {name}?", state, others, lambda other: begin(f"vs {quote(other)}"))

    opposed = Item("Against someone", Open(opponents), "Their total is the Difficulty", key=".")
    return Menu(
        f"How hard is it for {name}?",
        (opposed, *parts.difficulties(lambda level: begin(f"difficulty {level}"), _SCALE)),
        card=name,
    )


def fighters(state: State) -> Menu:
    def enemies(name: str, state: State) -> Menu:
        line = f"melee {'also ' * state.fight.on}{quote(name)} vs"
        others = parts.standing(state, but=[name])
        return parts.who(f"{name} fights whom?", state, others, lambda other: Run(f"{line} {quote(other)}"))

    return parts.who("Who fights?", state, parts.standing(state), lambda name: Open(partial(enemies, name)))


def shooters(state: State) -> Menu:
    def choose(name: str) -> Action:
        weapons = gear.missile_weapons(state.sheets[name], state.book)
        return Open(
            partial(_targets, name, weapons[0].name) if len(weapons) == 1 else partial(_weapons, name)
        )

    items = parts.people(state, parts.standing(state), choose)
    ready = (sums.ready(state),) if state.fight.aims else ()
    return Menu("Who else shoots?" if ready else "Who shoots?", (*ready, *items), tuple(scene.order(state)))


def _weapons(name: str, state: State) -> Menu:
    held = (
        Item(weapon.name.capitalize(), Open(partial(_targets, name, weapon.name)), described(weapon))
        for weapon in gear.missile_weapons(state.sheets[name], state.book)
    )
    more = Item("Hand over a weapon", Open(partial(characters.giving, name)))
    return Menu(f"{name} shoots with what?", numbered((*held, more)), card=name)


def _targets(name: str, weapon: str, state: State) -> Menu:
    def ranges(target: str, state: State) -> Menu:
        line = f"shoot {quote(name)} at {quote(target)} weapon {quote(weapon)} range"
        items = (Item(each.title(), Open(partial(hardness, f"{line} {each}"))) for each in missiles.RANGES)
        return Menu("At what range?", numbered(items))

    def hardness(line: str, state: State) -> Menu:
        items = parts.difficulties(lambda level: Run(f"{line} difficulty {level}", shooters), _SHOTS)
        return Menu(
            "How hard is the shot?", items, ("Range matters most, then light, movement, size and cover.",)
        )

    others = parts.standing(state, but=[name])
    return parts.who(f"{name} shoots at whom?", state, others, lambda other: Open(partial(ranges, other)))


def leavers(state: State) -> Menu:
    sheets = (state.sheets[name] for side in state.fight.sides for name in side)
    return parts.who("Who leaves the fight?", state, sheets, lambda name: Run(f"leave {quote(name)}"))


def patients(healer: str, state: State) -> Menu:
    def cures(patient: str, state: State) -> Menu:
        line = f"heal {quote(healer)} on {quote(patient)} hold of"
        items = (
            Item(_CURES[cure], Run(f"{line} {cure}", partial(sums.page, healer))) for cure in get_args(Cure)
        )
        return Menu(f"Heal {patient} how?", numbered(items), card=patient)

    return parts.who(
        f"{healer} heals whom?", state, parts.living(state), lambda name: Open(partial(cures, name))
    )


def struck(caster: str, chosen: tuple[str, ...], state: State) -> Menu:
    """The first chosen is the target, and the rest stand beside them."""
    others = parts.living(state, but=(caster, *chosen))
    items = parts.people(state, others, lambda name: Open(partial(struck, caster, (*chosen, name))))
    if not chosen:
        return Menu(f"{caster} calls lightning on whom?", items)
    target, *beside = map(quote, chosen)
    line = f"lightning {quote(caster)} on {target} hold" + f" beside {', '.join(beside)}" * bool(beside)
    call = Run(line, Then.CLOSE if state.fight.on else partial(sums.page, caster))
    title = f"Who stands beside {chosen[0]}?"
    return Menu(title, (Item("Nobody else", call, key="0"), *items), chosen[1:])


def powers(state: State) -> list[Item]:
    return [
        Item(f"{sheet.name}: {power}", Open(page))
        for sheet in parts.living(state)
        for power, page in (
            (action.HEAL, partial(patients, sheet.name)),
            (action.LIGHTNING, partial(struck, sheet.name, ())),
        )
        if sheet.copies(power)
    ]
