"""An adventure as its file has it, and how far a table has got in it. Its foes and steps are commands."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.core.errors import Refusal
from game.kit import datafile
from game.play import guide

FORMAT_VERSION = 1
SHIPPED = ("rps", "diceless")
HERO = "HERO"  # in a step, whichever hero the GM picks
_Title = Annotated[str, Meta(max_length=80)]
_Text = Annotated[str, Meta(max_length=1000)]
_Lines = Annotated[tuple[_Text, ...], Meta(max_length=20)]


class _Named(Struct, frozen=True, omit_defaults=True):
    name: _Title

    def __post_init__(self) -> None:
        if not self.name:
            raise Refusal("The name is empty. Type at least one letter.")


class Step(_Named, frozen=True):
    """One button of a scene."""

    do: _Lines = ()
    text: _Text = ""  # takes the place of the scene's
    instead: bool = False  # of the step before it


class Scene(_Named, frozen=True):
    text: _Text = ""
    notes: _Lines = ()  # the GM's alone
    foes: _Lines = ()
    do: _Lines = ()
    teaches: bool = False
    step: Annotated[tuple[Step, ...], Meta(max_length=12)] = ()


class Adventure(_Named, frozen=True):
    game: Literal["rps", "diceless"]
    version: int = FORMAT_VERSION
    about: _Text = ""
    heroes: _Lines = ()
    scene: Annotated[tuple[Scene, ...], Meta(max_length=40)] = ()


class Story(Struct, frozen=True):
    adventure: Adventure
    number: int  # of the scene, from 1
    foes: dict[str, tuple[str, ...]]  # whom each line of the scene brought
    taken: int = 0  # the number of its last step that was taken

    @property
    def scene(self) -> Scene:
        return self.adventure.scene[self.number - 1]

    @property
    def text(self) -> str:
        return (self.taken and self.scene.step[self.taken - 1].text) or self.scene.text

    @property
    def next_steps(self) -> list[int]:
        """The numbers of the step that comes next, and of those that can be taken instead."""
        steps = self.scene.step
        starts = [n for n, step in enumerate(steps, 1) if n > self.taken and (n == 1 or not step.instead)]
        first, after, *_ = *starts, len(steps) + 1, len(steps) + 1
        return list(range(first, after))


def read(text: str, file_name: str) -> Adventure:
    data = datafile.load_toml(text, file_name)
    datafile.check_version(data, FORMAT_VERSION, file_name)
    adventure = datafile.convert(data, Adventure, file_name)
    if not adventure.scene:
        raise Refusal(f"{file_name} has no scene. Start each one with [[scene]].")
    return adventure


@cache
def shipped(game: str) -> Adventure:
    return read(guide.data(game, "adventure.toml"), "adventure.toml")
