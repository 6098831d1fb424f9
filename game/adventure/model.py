"""An adventure as its file has it. Its heroes, foes and steps are lines in its game's own commands.

A picture is a file's name in an archive, and the picture's id everywhere else.
"""

import re
from collections.abc import Callable
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.looks import LookSpec

FORMAT_VERSION = 2
HERO = "HERO"  # in a step, whichever hero the GM picks
MOST_SCENES, MOST_STEPS, MOST_LISTED = 40, 12, 20
MOST_TITLE_CHARS, MOST_TEXT_CHARS = 80, 1000

_Title = Annotated[str, Meta(max_length=MOST_TITLE_CHARS)]
_Text = Annotated[str, Meta(max_length=MOST_TEXT_CHARS)]
_Lines = Annotated[tuple[_Text, ...], Meta(max_length=MOST_LISTED)]
_DRAWING = re.compile(r"(creatures|faces)/[a-z0-9-]{1,40}")
Three = tuple[str, str, str]


class _Named(Struct, frozen=True, omit_defaults=True):
    name: _Title

    def __post_init__(self) -> None:
        if not self.name:
            raise Refusal("The name is empty. Type at least one letter.")


class WrittenStep(_Named, frozen=True):
    """One button of a scene."""

    do: _Lines = ()
    text: _Text = ""  # takes the place of the scene's
    instead: bool = False  # of the step before it
    stakes: _Title = ""

    @property
    def needs_a_hero(self) -> bool:
        return any(re.search(rf"\b{HERO}\b", line) for line in self.do)


class WrittenHandout(_Named, frozen=True):
    picture: _Text


class FoeFace(_Named, frozen=True):
    """How the foe of this name looks: a picture, or else one of the drawn faces."""

    picture: _Text = ""
    drawn: _Title = ""

    def __post_init__(self) -> None:
        if self.drawn and not _DRAWING.fullmatch(self.drawn):
            raise Refusal('That is not a drawn face. Name one as in drawn = "creatures/goblin".')


class WrittenScene(_Named, frozen=True):
    text: _Text = ""
    picture: _Text = ""
    notes: _Lines = ()  # the GM's alone
    foes: _Lines = ()
    do: _Lines = ()
    teaches: bool = False
    step: Annotated[tuple[WrittenStep, ...], Meta(max_length=MOST_STEPS)] = ()
    handout: Annotated[tuple[WrittenHandout, ...], Meta(max_length=MOST_LISTED)] = ()
    face: Annotated[tuple[FoeFace, ...], Meta(max_length=MOST_LISTED)] = ()


class WrittenGenre(_Named, frozen=True):
    """With no attributes it names one that the game has."""

    attributes: Three | None = None
    verbs: Three = ("beats", "beats", "beats")
    look: LookSpec = LookSpec()


class Adventure(_Named, frozen=True):
    game: _Title
    version: int = 1
    about: _Text = ""
    heroes: _Lines = ()
    do: _Lines = ()  # as it begins
    ending: _Text = ""
    genre: WrittenGenre | None = None
    scene: Annotated[tuple[WrittenScene, ...], Meta(max_length=MOST_SCENES)] = ()


class Use(NamedTuple):
    picture: str
    is_face: bool  # and so is cut square


def with_pictures(adventure: Adventure, change: Callable[[Use], str]) -> Adventure:
    """With every picture that it names replaced by what `change` makes of that."""

    def changed(picture: str, is_face: bool = False) -> str:
        return picture and change(Use(picture, is_face))

    scenes = tuple(
        replace(
            scene,
            picture=changed(scene.picture),
            handout=tuple(replace(each, picture=changed(each.picture)) for each in scene.handout),
            face=tuple(replace(each, picture=changed(each.picture, True)) for each in scene.face),
        )
        for scene in adventure.scene
    )
    if genre := adventure.genre:
        genre = replace(genre, look=replace(genre.look, picture=changed(genre.look.picture)))
    return replace(adventure, scene=scenes, genre=genre)


def pictures_in(adventure: Adventure) -> list[Use]:
    """Each once, in the order that they are met."""
    named: dict[Use, str] = {}
    with_pictures(adventure, lambda use: named.setdefault(use, use.picture))
    return list(named)
