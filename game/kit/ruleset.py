"""What a game must provide. A folder under game/ with a `ruleset.RULESET` is found and offered."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, Generic, TypeVar

import game.rulesets
from game.core.events import Event
from game.core.gestures import Gesture
from game.core.view import Odds, Pairing, Result, Scene
from game.core.words import Words
from game.kit.commands import Verbs
from game.kit.files import Files, NoFiles
from game.kit.menus import Item, Menu

S = TypeVar("S")
Throws = Sequence[tuple[Gesture, Gesture]]
Mix = tuple[float, float, float]


@dataclass(frozen=True)
class Context:
    """The world outside the rules."""

    now_s: float  # how long the campaign has been open in all; undo does not turn it back
    random: Random
    files: Files

    @property
    def remote(self) -> bool:
        return isinstance(self.files, NoFiles)


@dataclass(frozen=True)
class Change(Generic[S]):
    """A step: it is saved, and can be undone."""

    state: S
    events: Sequence[Event] = ()
    results: Sequence[Result] = ()  # to reveal; the table words their events, ahead of the others
    renamed: tuple[str, str] | None = None  # from and to, so that a way of throwing follows its character


@dataclass(frozen=True)
class Answer:
    """A reply that changes nothing."""

    text: str
    odds: Odds | None = None


Handler = Callable[[S, Words, Context], Change[S] | Answer]


@dataclass(frozen=True)
class Ruleset(Generic[S]):
    title: str
    state_type: type[S]  # a frozen msgspec Struct whose defaults are an empty game
    verbs: Verbs[Handler[S]]
    scene: Callable[[S], Scene]
    pairings: Callable[[S], Sequence[Pairing]]  # a name appears at most once
    resolve: Callable[[S, Throws, Context], Change[S]]  # gets throws for the first one or more pairings
    offers: Callable[[S], Sequence[Item]]  # up to six buttons; the first is "go on" when no throw is due
    menu: Callable[[S], Menu]
    quick_start: Callable[[S], Sequence[str]]  # commands that lead to a throw with ready-made characters
    vocabulary: Callable[[S], Iterable[str]] = lambda state: ()  # for completion, beside the characters
    # The best chances for each gesture, for one thrower of a pairing. None means that all are alike.
    best_mix: Callable[[S, str], Mix | None] = lambda state, name: None
    due: Callable[[S, float], Change[S] | None] = lambda state, now_s: None  # what the clock brings


@cache
def rulesets() -> dict[str, Ruleset[Any]]:
    names = [module.name for module in pkgutil.iter_modules(game.rulesets.__path__) if module.ispkg]
    return {name: importlib.import_module(f"game.rulesets.{name}.ruleset").RULESET for name in names}
