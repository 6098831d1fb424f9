"""Menus that make and edit the cast: heroes, foes, samples and genres."""

import dataclasses
from functools import partial

from msgspec.structs import replace

from game.core.gestures import Gesture
from game.core.nodes import (
    Action,
    Ask,
    Node,
    Open,
    Run,
    Spot,
    Then,
    asked,
    at,
    button,
    confirming,
    menu,
    numbered,
)
from game.core.words import Words, find
from game.kit import cast
from game.kit.naming import ask_unused
from game.kit.profiles import profile_buttons
from game.rulesets.rps import intents as do
from game.rulesets.rps.grammar import parts, verbs
from game.rulesets.rps.rules import library
from game.rulesets.rps.rules.characters import (
    BUILDS,
    MAX_MOB,
    Character,
    Fate,
    may_penalise,
    may_raise,
    new_foe,
    new_hero,
)
from game.rulesets.rps.rules.conflict import Fighter
from game.rulesets.rps.rules.genres import new_genre
from game.rulesets.rps.rules.scores import Scores, written
from game.rulesets.rps.state import RpsState

_FOE_SIZES = {"Minion": (1, 1, 1), "A hero's equal": (2, 2, 1), "Boss": (3, 3, 3), "Dragon": (10, 10, 10)}
_FATES: dict[str, Fate] = {
    "Recovers": "",
    "Unconscious": "unconscious",
    "Captured": "captured",
    "Dead": "dead",
}


def making_a_hero(state: RpsState) -> Node:
    ask = ask_unused(
        "The hero's name", {*state.characters, *state.fighters}, lambda name: Open(partial(_builds, name))
    )
    return button("New hero", ask)


def making_a_foe(state: RpsState, *, hidden: bool = False) -> Node:
    """A defeated foe's name can be used again."""
    names = {*state.characters, *state.fighters} - {each.name for each in state.beaten}
    ask = ask_unused("The foe's name", names, lambda name: Open(partial(_foe_sizes, name, hidden)))
    return button("New hidden foe" if hidden else "New foe or mob", ask)


def by_name(state: RpsState, scores: Scores) -> str:
    return ", ".join(f"{label} {score}" for label, score in zip(state.genre.attributes, scores, strict=True))


def with_scores(state: RpsState, label: str, action: Action, name: str, scores: Scores) -> Node:
    who = state.characters.get(name)
    about = ["Hidden"] if who and who.hidden else []
    about += ["In a conflict that waits"] if state.waiting_with(name) else []
    about += [] if who and who.veiled and not any(scores) else [by_name(state, scores)]
    return button(label, action, ", ".join(about))


def for_player(name: str, state: RpsState) -> Node:
    if (hero := state.characters.get(name)) is None:
        return _builds(name, state)
    if hero.fate == "dead":
        return menu(name, (), [f"{name} is dead."])
    sheet = [at(Spot.ASIDE, each) for each in profile_buttons(name, hero.profile, private=True)]
    if not (raises := _raises(state, hero)):
        return menu(name, sheet)
    fighting = any(conflict.involves(name) for conflict in state.open_conflicts)
    points = "a point" if hero.advances == 1 else f"{hero.advances} points"
    when = "It counts from your next conflict." if fighting else "It counts at once, and is for good."
    items = (
        button(f"Raise {what}", confirming(f"Raise {what}?", "Raise it", Run(wish, Then.STAY), when))
        for what, wish in raises
    )
    page = menu(name, (*items, *sheet), [f"You have {points} to place. Choose which score rises. {when}"])
    return dataclasses.replace(page, focused=not fighting)


def shortcuts(state: RpsState) -> list[Node]:
    return [making_a_foe(state, hidden=True)]


def _builds(name: str, state: RpsState) -> Node:
    items = (
        button(by_name(state, each), Run(cast.Introduce(new_hero(name, each)), Then.BACK)) for each in BUILDS
    )
    return menu(f"{name}'s five points", numbered(items))


def _foe_sizes(name: str, hidden: bool, state: RpsState) -> Node:
    def made(scores: Scores, members: int = 1) -> cast.Introduce[Character]:
        return cast.Introduce(replace(new_foe(name, scores, members), hidden=hidden), another=True)

    def foe(members: int, words: Words) -> cast.Introduce[Character]:
        scores, typed_members = parts.scores_and_members(words, state.genre)
        return made(scores, typed_members or members)

    def mob(count: str) -> Ask:
        members = Words(count).number("number of members", 1, MAX_MOB)
        return asked(f"Each one's {order}", partial(foe, members), "1/1/1", Then.BACK)

    order = "/".join(state.genre.attributes)
    items = [
        button(label, Run(made(scores), Then.BACK), written(scores)) for label, scores in _FOE_SIZES.items()
    ]
    items.append(button("A mob", Ask("How many?", mob, "5"), "Summed into one opponent"))
    items.append(button("Other scores", asked(order, partial(foe, 1), "1/1/2", Then.BACK)))
    return menu(f"How tough is {name}?", numbered(items))


def samples(state: RpsState) -> Node:
    made = ((state.sample(name), entry.genre) for name, entry in library.samples().items())
    items = (
        button(who.name, Run(cast.Introduce(who, another=True), Then.BACK), f"{genre}, {written(who.scores)}")
        for who, genre in made
        if not find(who.name, state.characters)
    )
    return menu("Ready-made characters", numbered(items))


def genres(state: RpsState) -> Node:
    items = (
        button(name, Run(do.ChooseGenre(name), Then.STAY), genre.cycle, name == state.genre_name)
        for name, genre in state.genres.items()
    )
    return menu("Genre", numbered((*items, button("Invent a genre", Ask("The genre's name", _inventing)))))


def _inventing(*answers: str) -> Action:
    """One question at a time: the name, three attributes, then three verbs."""
    name, labels, verbs, more = answers[0], answers[1:4], answers[4:], partial(_inventing, *answers)
    if len(labels) < len(Gesture):
        return Ask(f"What is {list(Gesture)[len(labels)]} called?", more)
    if len(verbs) < len(Gesture):
        return Ask(f"What does {labels[len(verbs)]} do to {labels[len(verbs) - 1]}?", more, "beats")
    genre = new_genre(name, (labels[0], labels[1], labels[2]), (verbs[0], verbs[1], verbs[2]))
    return Run(do.ChooseGenre(genre), Then.STAY)


def characters(state: RpsState) -> Node:
    fighters = state.running.fighters if state.running else {}
    scores = {name: each.full for name, each in state.characters.items()}
    scores |= {name: each.left for name, each in fighters.items()}
    items = (
        with_scores(state, name, Open(partial(character, name)), name, each) for name, each in scores.items()
    )
    return menu("Characters", numbered((*items, making_a_hero(state), making_a_foe(state))))


def character(name: str, state: RpsState) -> Node:
    items = []
    if state.running and name in state.running.fighters:
        items += _fighter_items(state, state.running.fighters[name])
    if name in state.characters:
        items += _sheet_items(state, state.characters[name])
    return menu(name, items, card=name)


def editing(state: RpsState, name: str, field: str, now: Scores | int, question: str = "") -> Ask:
    initial = now if isinstance(now, int) else written(now)
    if field in ("full", "members", "penalty") and state.characters[name].veiled:
        initial = ""
    return asked(
        question or "/".join(state.genre.attributes), partial(verbs.edit, name, field, state), initial
    )


def _fighter_items(state: RpsState, fighter: Fighter) -> list[Node]:
    edit = partial(editing, state, fighter.name)
    items = [button("Edit the scores left", edit("left", fighter.left), written(fighter.left))]
    if fighter.members > 1:
        items.append(
            button("Edit how many are left", edit("members_left", fighter.members_left, "How many?"))
        )
    return items


def _sheet_items(state: RpsState, who: Character) -> list[Node]:
    edit, full = partial(editing, state, who.name), "" if who.veiled else written(who.scores)
    items = [
        button("Edit full scores", edit("full", who.scores), f"{full} each" if who.members > 1 else full)
    ]
    if who.is_hero:
        items += advance_items(state, who, Then.STAY)
        items.append(button("Edit points to place", edit("advances", who.advances, "Points")))
        items.append(_switch("Away", who.name, "away", who.away, "In no conflict, and earns no point"))
    else:
        if not (state.running and who.name in state.running.fighters):
            items.append(button("Edit how many there are", edit("members", who.members, "How many?")))
        items.append(_switch("The name is plural", who.name, "plural", who.plural, "As in: Goblins lose"))
    items.append(button("Edit tonight's penalty", edit("penalty", who.penalty)))
    items += profile_buttons(who.name, who.profile, private=False) if who.is_hero else ()
    if not any(conflict.still_in(who.name) for conflict in state.open_conflicts):
        items.append(button("Fate", Open(partial(fates, who.name)), who.fate))
    if not any(conflict.involves(who.name) for conflict in state.open_conflicts):
        items += [
            *([] if who.is_hero else cast.hiding_buttons(who.name, who.hidden)),
            button("Rename", cast.ask_name(who.name, {*state.characters, *state.fighters})),
            button("Remove", Run(cast.Remove(who.name), Then.BACK)),
        ]
    return items


def _switch(label: str, name: str, field: str, on: bool, detail: str) -> Node:
    return button(label, Run(cast.Edit(name, field, not on), Then.STAY), detail, on)


def fates(name: str, state: RpsState) -> Node:
    who = state.characters.get(name)
    items = [button(label, Run(do.SetFate(name, fate))) for label, fate in _FATES.items()]
    items += [
        button(f"1 less {state.genre.label(gesture)} tonight", Run(do.SetFate(name, penalty=gesture)))
        for gesture in (may_penalise(who) if who else ())
    ]
    return menu(f"What becomes of {name}?", numbered(items), card=name)


def _raises(state: RpsState, hero: Character) -> list[tuple[str, do.Advance]]:
    """Where a point can go, as in "Aim to 3". The lowest score comes first."""
    allowed = may_raise(hero.scores, state.rules.advance_cap) if hero.advances and hero.fate != "dead" else []
    return [
        (f"{state.genre.label(each)} to {hero.scores[each.position] + 1}", do.Advance(hero.name, each))
        for each in sorted(allowed, key=lambda each: hero.scores[each.position])
    ]


def advance_items(state: RpsState, hero: Character, then: Then = Then.CLOSE) -> list[Node]:
    return [button(f"Raise {hero.name}'s {what}", Run(wish, then)) for what, wish in _raises(state, hero)]
