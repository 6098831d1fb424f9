"""A scene's foes in the editor. A foe is a line of the game's own, which its form writes and reads."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

from msgspec.structs import replace

from game.adventure.forms import FOES, NAME, Forms, as_names, names_in
from game.adventure.model import MOST_LISTED, MOST_TEXT_CHARS, FoeFace, WrittenScene, WrittenStep
from game.core.errors import Refusal
from game.core.nodes import Node
from game.core.words import MAX_NAME_CHARS, checked_name, find, quote
from game.editor import controls
from game.editor.controls import Lens, section
from game.story.intents import SaveDraft


def part(scene: Lens, forms: Forms, attributes: Sequence[str]) -> Node:
    foes = scene.field("foes")
    entries = (_Foe(scene, place, forms).entry(attributes) for place in range(len(foes.value)))
    stand_ins = chain(["New foe"], (f"New foe ({number})" for number in count(2)))
    name = next(each for each in stand_ins if not find(each, names(scene.value, forms)))
    new = forms.written(forms.foe, {NAME: quote(name)})
    adding = controls.adding(foes, "Add a foe", new, MOST_LISTED)
    return section("part", "Foes", *entries, *adding, about=forms.foe.label)


def names(scene: WrittenScene, forms: Forms) -> list[str]:
    """Of those that the form can read."""
    return [found[1] for line in scene.foes if (found := _read(line, forms))]


def slot_control(lens: Lens, forms: Forms, name: str, attributes: Sequence[str] = ()) -> Node:
    """For a slot that has choices."""
    slot = forms.slot[name]
    if slot.tick:
        (word,) = slot.choices
        return controls.tick(
            Lens(lens.key, bool(lens.value), lambda on: lens.save(word if on else "")), slot.label
        )
    label = attributes[slot.attribute] if attributes and slot.attribute is not None else slot.label
    return controls.choice(lens, label, slot.choices)


def _read(line: str, forms: Forms) -> tuple[dict[str, str], str] | None:
    """The values of its slots, and the foe's name."""
    values = forms.values(forms.foe, line)
    if not values or values[NAME].casefold().endswith(" hidden"):  # which the game reads as no part of it
        return None
    named = names_in(values[NAME])
    return (values, named[0]) if len(named) == 1 else None


@dataclass(frozen=True)
class _Foe:
    scene: Lens
    place: int
    forms: Forms

    @property
    def line(self) -> Lens:
        return self.scene.field("foes").item(self.place)

    def entry(self, attributes: Sequence[str]) -> Node:
        found = _read(self.line.value, self.forms)
        name = found[1] if found else ""
        remove = controls.removing(self.line.key, "Remove this foe", lambda: self._removed(name))
        if not found:
            return section("entry", "", controls.line(self.line, "As typed", most=MOST_TEXT_CHARS), remove)
        naming = Lens(f"{self.line.key}.name", name, lambda new: self._renamed(found[0], name, new))
        return section(
            "entry",
            "",
            controls.line(naming, "Name", name, most=MAX_NAME_CHARS),
            section("row", "", *self._slots(found[0], attributes)),
            controls.picture(self._face(name), "Face", "face"),
            remove,
        )

    def _slots(self, values: dict[str, str], attributes: Sequence[str]) -> Iterator[Node]:
        def lens(slot: str) -> Lens:
            def save(text: str) -> SaveDraft:
                return self.line.save(self.forms.written(self.forms.foe, values | {slot: text}))

            return Lens(f"{self.line.key}.{slot}", values[slot], save)

        return (slot_control(lens(slot), self.forms, slot, attributes) for slot in values if slot != NAME)

    def _face(self, name: str) -> Lens:
        faces = self.scene.field("face")
        own = next((each for each in faces.value if each.name == name), FoeFace(name))

        def save(chosen: str) -> SaveDraft:
            new = FoeFace(name, drawn=chosen) if "/" in chosen else FoeFace(name, chosen)
            return faces.save((*(each for each in faces.value if each != own), *([new] if chosen else [])))

        return Lens(f"{self.line.key}.face", own.picture or own.drawn, save)

    def _renamed(self, values: dict[str, str], old: str, text: str) -> SaveDraft:
        """The scene's contests and the foe's face follow."""
        scene, new = self.scene.value, checked_name(text)
        others = [each for each in names(scene, self.forms) if each != old]
        if find(new, others):
            raise Refusal(f"This scene has another foe called {new}. Give this one a name of its own.")
        # The longest first, so that a Troll King is not taken for the Troll.
        spellings = sorted((*map(quote, (old, *others)), values[NAME], *others), key=len, reverse=True)
        mention = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, spellings))})(?![^\s,])")

        def followed(lines: tuple[str, ...]) -> tuple[str, ...]:
            mine = (quote(old), values[NAME])
            return tuple(
                mention.sub(lambda it: quote(new) if it[0] in mine else it[0], each) for each in lines
            )

        line = self.forms.written(self.forms.foe, values | {NAME: quote(new)})
        return self.scene.save(
            replace(
                scene,
                foes=(*scene.foes[: self.place], line, *scene.foes[self.place + 1 :]),
                do=followed(scene.do),
                step=tuple(replace(step, do=followed(step.do)) for step in scene.step),
                face=tuple(replace(each, name=new) if each.name == old else each for each in scene.face),
            )
        )

    def _removed(self, name: str) -> SaveDraft:
        scene = self.scene.value
        return self.scene.save(
            replace(
                scene,
                foes=controls.without(scene.foes, self.place),
                step=tuple(self._left_out(step, name) for step in scene.step),
                face=tuple(each for each in scene.face if each.name != name),
            )
        )

    def _left_out(self, step: WrittenStep, name: str) -> WrittenStep:
        """A contest against them alone is kept as it is, and the scene then says what it lacks."""
        found = self.forms.contest_in(step.do)
        rest = [each for each in names_in(found[1].get(FOES, "")) if each != name] if found else []
        if not (found and rest):
            return step
        return replace(step, do=(self.forms.written(found[0], found[1] | {FOES: as_names(rest)}),))
