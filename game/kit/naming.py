"""Naming a new character: the words that may go with a foe's name, and names that are taken."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import count
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.nodes import Action, Ask
from game.core.words import MAX_NAME_CHARS, Words, checked_name, find, fold
from game.kit.phrases import GaveWay
from game.kit.ruleset import Change

HIDDEN, PLURAL, SINGULAR = FOE_WORDS = ("hidden", "plural", "singular")


class Hideable(Protocol):
    """A game's character, which is a frozen msgspec Struct."""

    @property
    def name(self) -> str: ...

    @property
    def hidden(self) -> bool: ...


_Character = TypeVar("_Character", bound=Hideable)


class FoeName(NamedTuple):
    name: str
    hidden: bool


def foe_name(words: Words, ends: Callable[[str], object]) -> FoeName:
    """The word hidden beside an unquoted name hides the foe, who must never be shown as "Spy hidden"."""
    quoted = not words.peek()
    name = words.new_name("name", ends)
    parts = [name] if quoted else name.split()
    if len(parts) > 1 and HIDDEN in (parts[0], parts[-1]):
        return FoeName(" ".join(parts[:-1] if parts[-1] == HIDDEN else parts[1:]), hidden=True)
    if len(parts) > 1 and fold(parts[-1]) == HIDDEN:
        raise Refusal(
            f"{parts[-1]} could be part of the name, or could hide the foe. "
            "Put the name in quotes, or write hidden at the end of the line."
        )
    return FoeName(name, hidden=False)


def taken(name: str) -> Refusal:
    return Refusal(f"There is already a character called {name}. Choose another name.")


def ask_unused(
    question: str, names: Collection[str], then: Callable[[str], Action], initial: str = ""
) -> Ask:
    """A name that is one of these is refused in the field where it is typed."""

    def answer(text: str) -> Action:
        name = checked_name(text)
        if (known := find(name, names)) and known != initial:
            raise taken(known)
        return then(name)

    return Ask(question, answer, initial)


def giving_way(wanted: Iterable[str], everyone: Mapping[str, _Character]) -> Change[dict[str, _Character]]:
    """The cast, with new names for the hidden foes who hold names that visible characters want.

    Refusing the name, or numbering round it, would tell the table that someone is in hiding.
    """
    wanted, hidden = list(wanted), [name for name, each in everyone.items() if each.hidden]
    used, renamed = {*map(fold, (*wanted, *everyone))}, {}
    for old in filter(None, (find(name, hidden) for name in wanted)):
        stem, _, number = old.rpartition(" ")
        stem = (stem if stem and number.isdigit() else old)[: MAX_NAME_CHARS - len(" 9999")].strip()
        renamed[old] = next(name for n in count(2) if fold(name := f"{stem} {n}") not in used)
        used.add(fold(renamed[old]))
    cast = (_called(each, renamed[name]) if name in renamed else each for name, each in everyone.items())
    told = [GaveWay(new, old) for old, new in renamed.items()]
    return Change({each.name: each for each in cast}, told, renamed=renamed)


def _called(character: Any, name: str) -> Any:
    return replace(character, name=name)
