"""An adventure in a campaign: the GM's draft of it, and how far the table has got."""

import secrets
import zlib

from msgspec import Struct, field
from msgspec.structs import replace

from game.adventure.model import Adventure, WrittenScene


class Draft(Struct, frozen=True, omit_defaults=True):
    """An adventure as the editor has it. Drafts are no part of history, so undo never takes back prose."""

    adventure: Adventure
    # A scene keeps its mark wherever it is moved, and a table's place is a mark.
    marks: tuple[int, ...]
    last_mark: int
    before: "Draft | None" = None  # if the last edit removed something

    @classmethod
    def of(cls, adventure: Adventure) -> "Draft":
        return cls(adventure, tuple(range(1, len(adventure.scene) + 1)), len(adventure.scene))

    def with_scene(self, place: int, scene: WrittenScene) -> "Draft":
        """With a new one after this many."""
        scenes, mark = self.adventure.scene, self.last_mark + 1
        adventure = replace(self.adventure, scene=(*scenes[:place], scene, *scenes[place:]))
        return Draft(adventure, (*self.marks[:place], mark, *self.marks[place:]), mark)


class Brought(Struct, frozen=True):
    """The characters that one of an adventure's foe lines made."""

    line: str
    names: dict[str, str]  # each one's name in the adventure, by their id


class Playthrough(Struct, frozen=True):
    """What history remembers of an adventure. `Bookmark` reads it against the latest draft."""

    adventure: Adventure  # as it was begun
    mark: int = field(name="number")  # of the scene
    taken: int = 0  # the number of the scene's last step that was taken
    key: str = ""  # of its draft, if it has or gets one
    opened_as: int = 0  # the scene's `wording` as it started
    brought: dict[str, Brought] = field(default_factory=dict)  # by the folded name in each line


class Bookmark(Struct, frozen=True):
    """Where a table is in an adventure, as that now stands."""

    draft: Draft
    playthrough: Playthrough

    @property
    def adventure(self) -> Adventure:
        return self.draft.adventure

    @property
    def number(self) -> int:
        """Of the scene, from 1. If it is gone, as after an undo into a deleted one, the nearest stands in."""
        marks, mark = self.draft.marks, self.playthrough.mark
        return 1 + min(range(len(marks)), key=lambda place: abs(marks[place] - mark))

    @property
    def scene(self) -> WrittenScene:
        return self.adventure.scene[self.number - 1]

    @property
    def wording(self) -> int:
        """A checksum of what the table sees of the scene."""
        return zlib.crc32(f"{self.scene.name}\n{self.scene.text}\n{self.scene.picture}".encode())

    @property
    def is_reworded(self) -> bool:
        """The GM has edited the scene since it started."""
        return self.playthrough.opened_as not in (0, self.wording)

    @property
    def is_last(self) -> bool:
        return self.number == len(self.adventure.scene)

    @property
    def text(self) -> str:
        """To read aloud now."""
        steps, taken = self.scene.step, self.playthrough.taken
        return (steps[taken - 1].text if 0 < taken <= len(steps) else "") or self.scene.text

    @property
    def next_steps(self) -> list[int]:
        """The numbers of the step that comes next, and of those that can be taken instead."""
        steps, taken = self.scene.step, self.playthrough.taken
        starts = [n for n, step in enumerate(steps, 1) if n > taken and (n == 1 or not step.instead)]
        first, after, *_ = *starts, len(steps) + 1, len(steps) + 1
        return list(range(first, after))


def new_key() -> str:
    """For a draft. A count would not do, since undo would hand the same one out twice."""
    return secrets.token_hex(8)
