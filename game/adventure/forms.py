"""The editor's buttons for a game's foes and contests, from its data/adventure-forms.toml.

A form is a command with slots. It writes a line from the author's choices, and reads them back from one, so
an adventure is the same thing whether it was typed or made with buttons.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct, toml

from game.adventure.filing import data_file
from game.core.words import Words, quote

NAME, FOE, FOES = "name", "foe", "foes"  # the slots that hold names, and have no choices
_SLOT = re.compile(r"\{(\w+)\}")
_NAMES = r'(?:"(?:[^"]|"")*+"|[^"])+?'


class Slot(Struct, frozen=True):
    label: str
    choices: dict[str, str]  # a label for each text that may stand in the line
    usual: str = ""
    attribute: int | None = None  # it is a score, which the genre names
    tick: bool = False  # it is on or off: its one choice, or nothing


class Form(Struct, frozen=True):
    label: str
    line: str
    button: str = ""  # a new step's name

    @property
    def slots(self) -> list[str]:
        return _SLOT.findall(self.line)


class Forms(Struct, frozen=True):
    foe: Form
    contest: tuple[Form, ...]
    slot: dict[str, Slot]
    genres: tuple[str, ...] = ()  # those that the game has. With none, it has no genres
    opening: tuple[str, ...] = ()  # what a new adventure does as it begins
    closing: tuple[Form, ...] = ()  # the ways to end the night, which an adventure's end offers

    def written(self, form: Form, values: Mapping[str, str]) -> str:
        """A slot that is not given has its usual choice."""
        line = _SLOT.sub(
            lambda slot: values[slot[1]] if slot[1] in values else self.slot[slot[1]].usual, form.line
        )
        return " ".join(line.split())

    def values(self, form: Form, line: str) -> dict[str, str] | None:
        """None for a line that the form cannot have written."""
        parts = _SLOT.split(form.line)
        parts[::2] = [re.escape(text).replace("\\ ", " ?") for text in parts[::2]]
        parts[1::2] = [f"(?P<{name}>{self._pattern(name)})" for name in parts[1::2]]
        found = re.fullmatch("".join(parts), " ".join(line.split()))
        if not found or " ".join(line.split()) != self.written(form, found.groupdict()):
            return None
        return {slot: text.strip() for slot, text in found.groupdict().items()}

    def contest_in(self, lines: Sequence[str]) -> tuple[Form, dict[str, str]] | None:
        """The form of a step, and its values."""
        if len(lines) > 1:
            return None
        tried = ((form, self.values(form, "".join(lines))) for form in self.contest)
        return next(((form, values) for form, values in tried if values is not None), None)

    def _pattern(self, name: str) -> str:
        if name not in self.slot:
            return _NAMES
        slot = self.slot[name]
        return "|".join(map(re.escape, [*slot.choices, ""] if slot.tick else slot.choices))


@cache
def forms_of(game: str) -> Forms | None:
    """None for a game whose adventures can only be typed."""
    file = data_file(game, "adventure-forms.toml")
    return toml.decode(file.read_bytes(), type=Forms) if file.is_file() else None


def names_in(text: str) -> list[str]:
    words, names = Words(text), []
    while words:
        if not words.take(","):
            names.append(words.new_name("name"))
    return names


def as_names(names: Sequence[str]) -> str:
    return ", ".join(map(quote, names))
