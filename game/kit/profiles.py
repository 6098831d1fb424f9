"""What a hero is besides their numbers: a concept, possessions and private notes, in any game."""

from collections.abc import Callable, Iterator
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event
from game.core.intents import Own
from game.core.nodes import Ask, Node, Run, Then, button
from game.core.words import Words, printable
from game.kit.phrases import PrivateNotesWritten, ProfileWritten
from game.kit.verbs import Verb

S = TypeVar("S")
ProfilePart = Literal["concept", "possessions", "notes"]
MOST_CHARS: dict[ProfilePart, int] = {"concept": 80, "possessions": 500, "notes": 2000}
_LABELS: dict[ProfilePart, tuple[str, str]] = {
    "concept": ("Concept", "Who is {name}, in a few words?"),
    "possessions": ("Possessions", "What does {name} own?"),
    "notes": ("Private notes", "Notes that only you and the GM can read"),
}


class Persona(Struct, frozen=True, omit_defaults=True):
    concept: str = ""
    possessions: str = ""
    notes: str = ""  # for their player and the GM

    def seen(self, *, by_their_player: bool) -> "Persona":
        return self if by_their_player or not self.notes else replace(self, notes="")

    def lines(self) -> list[str]:
        return [f"{_LABELS[part][0]}: {text}" for part in _LABELS if (text := getattr(self, part))]


class WriteProfile(Own, frozen=True):
    part: ProfilePart
    text: str


def checked(part: ProfilePart, typed: str) -> str:
    if len(text := printable(" ".join(typed.split()))) > MOST_CHARS[part]:
        raise Refusal(f"That has {len(text)} characters. Shorten the {part} to {MOST_CHARS[part]} or fewer.")
    return text


def from_file(concept: str, possessions: str, notes: str) -> Persona:
    return Persona(checked("concept", concept), checked("possessions", possessions), checked("notes", notes))


def rewritten(profile: Persona, wish: WriteProfile) -> tuple[Persona, Event]:
    text = checked(wish.part, wish.text)
    told = ProfileWritten(wish.name, wish.part, text.removesuffix("."))
    return replace(profile, **{wish.part: text}), PrivateNotesWritten(
        wish.name
    ) if wish.part == "notes" else told


def profile_verb(character: Callable[[Words, S], str]) -> Verb[S]:
    def read(words: Words, state: S) -> WriteProfile:
        name, part = character(words, state), words.pick(_LABELS, "part of a sheet")
        return WriteProfile(name, part, words.rest("text") if words else "")

    summary = "Write part of a hero's sheet. Only their player and the GM can read the notes."
    return Verb("describe NAME concept|possessions|notes [TEXT]", summary, read, WriteProfile)


def profile_buttons(name: str, profile: Persona, *, private: bool) -> Iterator[Node]:
    """Empty notes are offered only on a `private` page: elsewhere they may have been taken out."""

    def asking(part: ProfilePart) -> Node:
        (label, question), now = _LABELS[part], getattr(profile, part)

        def answer(text: str) -> Run:
            return Run(WriteProfile(name, part, checked(part, text)), Then.STAY)

        return button(label, Ask(question.format(name=name), answer, now), now)

    return (asking(part) for part in _LABELS if part != "notes" or private or profile.notes)
