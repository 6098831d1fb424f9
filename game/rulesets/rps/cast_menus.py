"""Menus that make and edit the cast: heroes, foes, samples and genres."""

from collections.abc import Callable
from functools import partial

from game.core.gestures import Gesture
from game.core.words import find, quote
from game.kit.menus import Action, Ask, Item, Menu, Open, Run, Then, numbered
from game.rulesets.rps import library
from game.rulesets.rps.characters import BUILDS, Character, may_penalise, may_raise
from game.rulesets.rps.conflict import Fighter
from game.rulesets.rps.scores import Scores, written
from game.rulesets.rps.state import State

_FOE_SIZES = {"Minion": "1/1/1", "A hero's equal": "2/2/1", "Boss": "3/3/3", "Dragon": "10/10/10"}
_FATES = {"Recovers": "none", "Unconscious": "unconscious", "Captured": "captured", "Dead": "dead"}

NEW_HERO = Item("New hero", Ask("The hero's name", lambda name: Open(partial(_builds, name))))
NEW_FOE = Item("New foe or mob", Ask("The foe's name", lambda name: Open(partial(_foe_sizes, name))))


def by_name(state: State, scores: Scores) -> str:
    return ", ".join(f"{label} {score}" for label, score in zip(state.genre.attributes, scores, strict=True))


def _ask(question: str, start: str, initial: object, then: Then = Then.STAY) -> Ask:
    return Ask(question, lambda text: Run(f"{start} {text}", then), str(initial))


def _builds(name: str, state: State) -> Menu:
    items = (
        Item(by_name(state, each), Run(f"hero {quote(name)} {written(each)}", Then.BACK)) for each in BUILDS
    )
    return Menu(f"{name}'s five points", numbered(items))


def _foe_sizes(name: str, state: State) -> Menu:
    start, order = f"foe {quote(name)}", "/".join(state.genre.attributes)
    mob = Ask(
        "How many?",
        lambda count: Ask(
            f"Each one's {order}", lambda scores: Run(f"{start} {scores} x{count}", Then.BACK), "1/1/1"
        ),
        "5",
    )
    items = (
        *(Item(label, Run(f"{start} {scores}", Then.BACK), scores) for label, scores in _FOE_SIZES.items()),
        Item("A mob", mob, "Summed into one opponent"),
        Item("Other scores", _ask(order, start, "1/1/2", Then.BACK)),
    )
    return Menu(f"How tough is {name}?", numbered(items))


def samples(state: State) -> Menu:
    items = (
        Item(
            name,
            Run(f"sample {quote(name)}", Then.BACK),
            f"{entry.genre}, {written(state.sample(name).scores)}",
        )
        for name, entry in library.samples().items()
        if not find(name, state.characters)
    )
    return Menu("Ready-made characters", numbered(items))


def genres(state: State) -> Menu:
    items = (
        Item(name, Run(f"genre {quote(name)}", Then.STAY), genre.cycle, name == state.genre_name)
        for name, genre in state.genres.items()
    )
    return Menu("Genre", numbered((*items, Item("Invent a genre", Ask("The genre's name", _inventing)))))


def _inventing(*answers: str) -> Action:
    """One question at a time: the name, three attributes, then three verbs."""
    name, labels, verbs = answers[0], answers[1:4], answers[4:]
    more: Callable[[str], Action] = partial(_inventing, *answers)
    if len(labels) < len(Gesture):
        return Ask(f"What is {list(Gesture)[len(labels)]} called?", more)
    if len(verbs) < len(Gesture):
        return Ask(f"What does {labels[len(verbs)]} do to {labels[len(verbs) - 1]}?", more, "beats")
    return Run(f"genre new {quote(name)} {quote('/'.join(labels))} {quote('/'.join(verbs))}", Then.STAY)


def characters(state: State) -> Menu:
    fighters = state.running.fighters if state.running else {}
    scores = {name: each.full for name, each in state.characters.items()}
    scores |= {name: each.left for name, each in fighters.items()}
    items = (
        Item(name, Open(partial(_character, name)), by_name(state, each)) for name, each in scores.items()
    )
    return Menu("Characters", numbered((*items, NEW_HERO, NEW_FOE)))


def _character(name: str, state: State) -> Menu:
    items = []
    if state.running and name in state.running.fighters:
        items += _fighter_items(state, state.running.fighters[name])
    if name in state.characters:
        items += _sheet_items(state, state.characters[name])
    return Menu(name, tuple(items), card=name if items else "")


def _fighter_items(state: State, fighter: Fighter) -> list[Item]:
    start, left = f"set {quote(fighter.name)}", written(fighter.left)
    items = [Item("Edit the scores left", _ask("/".join(state.genre.attributes), start, left), left)]
    if fighter.members > 1:
        items.append(
            Item("Edit how many are left", _ask("How many?", f"{start} members", fighter.members_left))
        )
    return items


def _sheet_items(state: State, who: Character) -> list[Item]:
    start, order, full = f"set {quote(who.name)}", "/".join(state.genre.attributes), written(who.scores)
    items = [Item("Edit full scores", _ask(order, f"{start} full", full), full + " each" * (who.members > 1))]
    if who.is_hero:
        items += advance_items(state, who, Then.STAY) if who.advances else []
        items.append(Item("Edit points to place", _ask("Points", f"{start} advances", who.advances)))
    elif not (state.running and who.name in state.running.fighters):
        items.append(Item("Edit how many there are", _ask("How many?", f"{start} members", who.members)))
    items.append(Item("Edit tonight's penalty", _ask(order, f"{start} penalty", written(who.penalty))))
    if not (state.running and state.running.still_in(who.name)):
        items.append(Item("Fate", Open(partial(fates, who.name)), who.fate))
    if not (state.running and state.running.involves(who.name)):
        rename = Ask("The new name", lambda text: Run(f"rename {quote(who.name)} {quote(text)}"), who.name)
        items.append(Item("Rename", rename))
        items.append(Item("Remove", Run(f"remove {quote(who.name)}", Then.BACK)))
    return items


def fates(name: str, state: State) -> Menu:
    who, start = state.characters.get(name), f"fate {quote(name)}"
    items = [Item(label, Run(f"{start} {fate}")) for label, fate in _FATES.items()]
    items += [
        Item(f"1 less {state.genre.label(gesture)} tonight", Run(f"{start} penalty {gesture}"))
        for gesture in (may_penalise(who) if who else ())
    ]
    return Menu(f"What becomes of {name}?", numbered(items), card=name if who else "")


def advance_items(state: State, hero: Character, then: Then = Then.CLOSE) -> list[Item]:
    """The lowest score comes first."""
    allowed = sorted(may_raise(hero.scores, state.rules.advance_cap), key=lambda g: hero.scores[g.position])
    return [
        Item(
            f"Raise {state.genre.label(gesture)} to {hero.scores[gesture.position] + 1}",
            Run(f"advance {quote(hero.name)} {gesture}", then),
        )
        for gesture in allowed
    ]
