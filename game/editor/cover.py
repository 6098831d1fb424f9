"""An adventure's first page in the editor: its title, its genre and its last words."""

from collections.abc import Iterator
from typing import get_args

from game.adventure.forms import Forms
from game.adventure.model import WrittenGenre
from game.core.gestures import Gesture
from game.core.looks import Backdrop, BuiltIn, LookSpec, Typeface
from game.core.nodes import Node
from game.core.words import MAX_NAME_CHARS
from game.editor import controls
from game.editor.controls import Lens, section
from game.story.intents import SaveDraft

UNTITLED = "A new adventure"
_OWN = "own"
_NEW_GENRE = WrittenGenre("My genre", ("Might", "Charm", "Wits"), look=LookSpec("plain"))


def parts(adventure: Lens, forms: Forms | None) -> Iterator[Node]:
    yield section(
        "part",
        "The adventure",
        controls.line(adventure.field("name"), "Title", UNTITLED),
        controls.prose(adventure.field("about"), "What it is about"),
    )
    if forms and forms.genres:
        yield section("part", "Genre", *_genre(adventure.field("genre"), forms))
    yield section("part", "The end", controls.prose(adventure.field("ending"), "Last words, to read aloud"))


def _genre(genre: Lens, forms: Forms) -> Iterator[Node]:
    def save(chosen: str) -> SaveDraft:
        return genre.save(_NEW_GENRE if chosen == _OWN else WrittenGenre(chosen) if chosen else None)

    is_own = bool(genre.value and genre.value.attributes)
    chosen = _OWN if is_own else genre.value.name if genre.value else ""
    choices = {"": "Whichever the table has", **{name: name for name in (*forms.genres, chosen) if name}}
    yield controls.choice(Lens(genre.key, chosen, save), "Genre", choices | {_OWN: "One of my own"})
    if not is_own:
        return
    yield controls.line(genre.field("name"), "Its name", _NEW_GENRE.name, most=MAX_NAME_CHARS)
    attributes, verbs, look = genre.field("attributes"), genre.field("verbs"), genre.field("look")
    for gesture, attribute, verb in zip(Gesture, attributes.items(), verbs.items(), strict=True):
        shape, victim = gesture.capitalize(), attributes.value[gesture.victim.position]
        yield section(
            "row",
            "",
            controls.line(attribute, f"{shape} stands for", shape, most=MAX_NAME_CHARS),
            controls.line(verb, f"What it does to {victim}", "beats", most=MAX_NAME_CHARS),
        )
    yield section(
        "row",
        "",
        _optional(look.field("like"), "Look", get_args(BuiltIn), "Plain"),
        _optional(look.field("font"), "Lettering", get_args(Typeface), "The look's"),
        _optional(look.field("backdrop"), "Drawn backdrop", get_args(Backdrop), "The look's"),
    )
    yield controls.picture(look.field("picture"), "A backdrop of your own")


def _optional(lens: Lens, label: str, names: tuple[str, ...], usual: str) -> Node:
    choices = {"": usual} | {name: name.capitalize() for name in names if name != usual.casefold()}
    shown = lens.value if lens.value in choices else ""
    return controls.choice(Lens(lens.key, shown, lambda name: lens.save(name or None)), label, choices)
