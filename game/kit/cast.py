"""The verbs that role-playing games share, such as hero, foe, remove, rename, load, set, join and end.

Their intents are these, so a surface asks every game alike. A game adds only what its characters are made of.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any, Generic, TypeVar

from game.core.intents import Intent, Own
from game.core.looks import LookSpec
from game.core.nodes import Action, Ask, Node, Role, Run, Then, button, confirming, menu
from game.core.prose import listed
from game.core.words import Words
from game.kit.naming import ask_unused
from game.kit.phrases import CharacterRenamed
from game.kit.ruleset import Change, Context, Rules
from game.kit.verbs import Verb

S = TypeVar("S")
C = TypeVar("C")


class Introduce(Intent, Generic[C], frozen=True):
    character: C
    another: bool = False  # never a hidden foe of the same name, written again


class Remove(Intent, frozen=True):
    name: str


class ReadSheet(Own, frozen=True): ...


class Hide(Intent, frozen=True):
    name: str


class Show(Intent, frozen=True):
    name: str


class Rename(Intent, frozen=True):
    name: str
    new: str


class Load(Intent, frozen=True):
    path: str
    encoding: str = ""  # of a file that is not Unicode


class Edit(Intent, frozen=True):
    name: str
    field: str
    value: Any


class AskOdds(Intent, Generic[C], frozen=True):
    lineup: C | None = None  # of a contest not yet begun


class Join(Intent, frozen=True):
    name: str
    ally: str


class Leave(Intent, frozen=True):
    name: str


class Revive(Intent, frozen=True):
    name: str


class End(Intent, frozen=True): ...


class WindUp(Intent, frozen=True):
    """For a new scene: any contest is put away, and every foe leaves the stage."""


class AdoptGenre(Intent, frozen=True):
    """An adventure's own. A game that has no genres refuses it."""

    name: str
    attributes: tuple[str, str, str]
    verbs: tuple[str, str, str]
    look: LookSpec


def after(first: Change[S], then: Change[S]) -> Change[S]:
    """Two changes as one step. `then` was made from the state that `first` left."""
    return replace(then, events=[*first.events, *then.events], renamed={**first.renamed, **then.renamed})


def rules(
    renamed: Callable[[S, str, str], Change[S]], loaded: Callable[[S, str, str], Change[S]]
) -> Rules[S]:
    """`renamed` takes the old and the new name, and `loaded` a file's text and name."""

    def rename(state: S, wish: Rename, context: Context) -> Change[S]:
        done = renamed(state, wish.name, wish.new)
        told = [CharacterRenamed(wish.new, wish.name)]
        return after(done, Change(done.state, told, renamed={wish.name: wish.new}))

    def load(state: S, wish: Load, context: Context) -> Change[S]:
        return loaded(state, context.files.read_text(wish.path, wish.encoding), PurePath(wish.path).name)

    return Rules({Rename: rename, Load: load})


def rename_verb(character: Callable[[Words, S], str]) -> Verb[S]:
    def read(words: Words, state: S) -> Rename:
        name = character(words, state)
        words.take("to")
        return Rename(name, words.new_name("new name"))

    return Verb("rename NAME [to] NEW", "Give a character another name.", read)


def sheet_verb(character: Callable[[Words, S], str]) -> Verb[S]:
    return Verb(
        "sheet NAME", "Read out a character's card.", lambda *line: ReadSheet(character(*line)), ReadSheet
    )


def coming_and_going(character: Callable[[Words, S], str]) -> tuple[Verb[S], ...]:
    def join(words: Words, state: S) -> Join:
        name = character(words, state)
        words.take("with")
        return Join(name, character(words, state))

    return (
        Verb("join NAME with NAME", "Enter the fight that is under way, on someone's side.", join),
        Verb("leave NAME", "Take someone out of the fight.", lambda *line: Leave(character(*line))),
        Verb(
            "revive NAME",
            "Bring back a defeated foe, as good as new.",
            lambda *line: Revive(character(*line)),
        ),
    )


def hiding_verbs(character: Callable[[Words, S], str]) -> tuple[Verb[S], Verb[S]]:
    return (
        Verb(
            "hide NAME", "Keep a foe off every screen but the GM's own.", lambda *line: Hide(character(*line))
        ),
        Verb("show NAME", "Put a foe on the table for all to see.", lambda *line: Show(character(*line))),
    )


def hiding_buttons(name: str, hidden: bool) -> list[Node]:
    show = button("Show on the table", Run(Show(name), Then.STAY))
    return (
        [show] if hidden else [show, button("Hide", Run(Hide(name), Then.BACK), "Only the GM's page has it")]
    )


def is_on(words: Words) -> bool:
    return not words or words.pick(("on", "off"), "setting") == "on"


def read_load(words: Words, state: object = None) -> Load:
    return Load(*words.path_and_encoding())


def ask_name(name: str, everyone: Collection[str]) -> Ask:
    return ask_unused("The new name", everyone, lambda new: Run(Rename(name, new)), name)


def springing(hidden: Sequence[str], run: Run) -> Action:
    """Asks first if this would bring any hidden foes into the open."""
    if not hidden:
        return run
    return confirming(
        f"Bring {listed(hidden)} out of hiding?", "Bring them on", run, "Everyone will see them."
    )


def main_menu(title: str, play: Iterable[Node], characters: Iterable[Node], rules: Iterable[Node]) -> Node:
    """In the three groups to which a surface adds what all games share."""
    groups = {"Play": play, "Characters": characters, "Rules and genre": rules}
    return menu(title, (Node(Role.GROUP, name, children=tuple(each)) for name, each in groups.items()))
