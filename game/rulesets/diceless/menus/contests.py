"""Choosing who acts, fights or shoots, and against what."""

from dataclasses import replace
from functools import partial

from game.core.nodes import Action, Node, Open, Place, Run, Then, button, menu, numbered
from game.core.prose import listed
from game.kit import cast
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import fight
from game.rulesets.diceless.menus import characters, parts, sums
from game.rulesets.diceless.phrases import results as say
from game.rulesets.diceless.rules import action, gear, missiles
from game.rulesets.diceless.rules.action import Cure
from game.rulesets.diceless.rules.catalogue import described
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.views import scene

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
_CURES: dict[Cure, str] = {
    "wound": "Remove a Wound",
    "sickness": "Cure a sickness",
    "aches": "Ease Aches and Pains until dawn",
}


def actors(state: DicelessState) -> Node:
    page = parts.who("Who acts?", state, parts.present(state), lambda name: Open(partial(how_hard, name)))
    return _with_the_party(page, state, how_hard_for_all, "Everyone tries it, on one count")


def _with_the_party(page: Node, state: DicelessState, place: Place, detail: str) -> Node:
    whole = [button("The whole party", Open(place), detail, key="0")] if len(state.party) > 1 else []
    return replace(page, children=(*page.children, *whole))


def how_hard_for_all(state: DicelessState) -> Node:
    def begin(level: int | None, *rivals: str) -> Action:
        wish = do.BeginAction(tuple(map(do.Declared, rivals)), level, hold=True, party=True)
        return parts.starting(state, rivals, Run(wish))

    def opponents(state: DicelessState) -> Node:
        return parts.who(
            "Who resists the party?", state, parts.present(state, but=state.party), partial(begin, None)
        )

    opposed = button("Against someone", Open(opponents), "Their total is the Difficulty", key=".")
    return menu("How hard is it for the party?", (opposed, *parts.difficulties(begin, _SCALE)))


def how_hard(name: str, state: DicelessState, ticking: bool = True) -> Node:
    def begin(level: int | None, *rivals: str) -> Action:
        sides = tuple(do.Declared(each) for each in (name, *rivals))
        run = Run(
            do.BeginAction(sides, level, hold=True), partial(sums.page, name) if ticking else Then.CLOSE
        )
        return parts.starting(state, (name, *rivals), run)

    def opponents(state: DicelessState) -> Node:
        others = parts.present(state, but=[name])
        return parts.who(f"Who resists {name}?", state, others, partial(begin, None))

    opposed = button("Against someone", Open(opponents), "Their total is the Difficulty", key=".")
    return menu(f"How hard is it for {name}?", (opposed, *parts.difficulties(begin, _SCALE)), card=name)


def fighters(state: DicelessState) -> Node:
    def enemies(name: str, state: DicelessState) -> Node:
        def engage(other: str) -> Action:
            wish = do.Melee(((do.Declared(name), do.Declared(other)),), joining=state.fight.on)
            return parts.starting(state, (name, other), Run(wish))

        return parts.who(
            say.FIGHTS_WHOM.of(state.sheets[name]), state, parts.standing(state, but=[name]), engage
        )

    page = parts.who("Who fights?", state, parts.standing(state), lambda name: Open(partial(enemies, name)))
    return page if state.fight.on else _with_the_party(page, state, partial(_brawl, ()), "They pair off")


def _brawl(chosen: tuple[str, ...], state: DicelessState) -> Node:
    others = [each for each in parts.standing(state, but=chosen) if each.npc]
    items = parts.people(state, others, lambda name: Open(partial(_brawl, (*chosen, name))))
    if foes := chosen or tuple(each.name for each in others if not each.hidden):
        start = parts.starting(state, foes, Run(do.Brawl(foes)))
        items.insert(0, button("Start" if chosen else "All of them", start, listed(foes), key="0"))
    return menu("The party fights whom?", items)


def joiners(state: DicelessState) -> Node:
    def sides(name: str, state: DicelessState) -> Node:
        found = [[each for each in side if each != name] for side in state.fight.sides]
        hidden = [name] if state.sheets[name].hidden else []
        items = (
            button(f"With {listed(side)}", cast.springing(hidden, Run(cast.Join(name, side[0]))))
            for side in found
            if side
        )
        return menu(f"Whose side is {name} on?", numbered(items), card=name)

    idle = parts.standing(state, but=(*fight.busy(state), *state.fight.aims))
    return parts.who("Who joins?", state, idle, lambda name: Open(partial(sides, name)))


def fallen(state: DicelessState) -> Node:
    down = (each for each in state.sheets.values() if each.defeated)
    return parts.who("Who comes back?", state, down, lambda name: Run(cast.Revive(name)))


def shooters(state: DicelessState) -> Node:
    def choose(name: str) -> Action:
        if state.sheets[name].veiled:
            return Open(partial(_targets, name, None))
        weapons = gear.missile_weapons(state.sheets[name], state.book)
        return Open(
            partial(_targets, name, weapons[0].name) if len(weapons) == 1 else partial(_weapons, name)
        )

    items = parts.people(state, parts.standing(state), choose)
    ready = (sums.ready(state),) if state.fight.aims else ()
    return menu("Who else shoots?" if ready else "Who shoots?", (*ready, *items), tuple(scene.order(state)))


def _weapons(name: str, state: DicelessState) -> Node:
    held = (
        button(weapon.name.capitalize(), Open(partial(_targets, name, weapon.name)), described(weapon))
        for weapon in gear.missile_weapons(state.sheets[name], state.book)
    )
    more = button("Hand over a weapon", Open(partial(characters.giving, name)))
    return menu(say.SHOOTS_WITH.of(state.sheets[name]), numbered((*held, more)), card=name)


def _targets(name: str, weapon: str | None, state: DicelessState) -> Node:
    def ranges(target: str, state: DicelessState) -> Node:
        items = (button(each.title(), Open(partial(hardness, target, each))) for each in missiles.RANGES)
        return menu("At what range?", numbered(items))

    def hardness(target: str, distance: missiles.Range, state: DicelessState) -> Node:
        shoot = partial(do.Shoot, do.Declared(name), target, range=distance, weapon=weapon)
        items = parts.difficulties(
            lambda level: parts.starting(state, (name, target), Run(shoot(level), shooters)), _SHOTS
        )
        return menu(
            "How hard is the shot?", items, ["Range matters most, then light, movement, size and cover."]
        )

    others = parts.standing(state, but=[name])
    return parts.who(
        say.SHOOTS_WHOM.of(state.sheets[name]),
        state,
        others,
        lambda other: Open(partial(ranges, other)),
    )


def leavers(state: DicelessState) -> Node:
    sheets = (state.sheets[name] for side in state.fight.sides for name in side)
    return parts.who("Who leaves the fight?", state, sheets, lambda name: Run(cast.Leave(name)))


def patients(healer: str, state: DicelessState) -> Node:
    def cures(patient: str, state: DicelessState) -> Node:
        heal = partial(do.UsePower, action.HEAL, do.Declared(healer), patient, hold=True)
        items = (
            button(
                label,
                parts.starting(state, (healer, patient), Run(heal(of=cure), partial(sums.page, healer))),
            )
            for cure, label in _CURES.items()
        )
        return menu(f"Heal {patient} how?", numbered(items), card=patient)

    return parts.who(
        f"{healer} heals whom?", state, parts.living(state), lambda name: Open(partial(cures, name))
    )


def struck(caster: str, chosen: tuple[str, ...], state: DicelessState) -> Node:
    """The first chosen is the target, and the rest stand beside them."""
    others = parts.present(state, but=(caster, *chosen))
    items = parts.people(state, others, lambda name: Open(partial(struck, caster, (*chosen, name))))
    if not chosen:
        return menu(f"{caster} calls lightning on whom?", items)
    wish = do.UsePower(action.LIGHTNING, do.Declared(caster), chosen[0], hold=True, beside=chosen[1:])
    run = Run(wish, Then.CLOSE if state.fight.on else partial(sums.page, caster))
    call = parts.starting(state, (caster, *chosen), run)
    title = f"Who stands beside {chosen[0]}?"
    return menu(title, (button("Nobody else", call, key="0"), *items), chosen[1:])


def powers(state: DicelessState) -> list[Node]:
    return [
        button(f"{sheet.name}: {power}", Open(page), "Hidden" if sheet.hidden else "")
        for sheet in parts.present(state)
        for power, page in (
            (action.HEAL, partial(patients, sheet.name)),
            (action.LIGHTNING, partial(struck, sheet.name, ())),
        )
        if sheet.copies(power)
    ]
