"""A scene's steps in the editor: contests chosen from buttons, each with its stakes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.adventure.forms import FOE, FOES, Form, Forms, as_names, names_in
from game.adventure.model import MOST_STEPS, WrittenStep
from game.core.errors import Refusal
from game.core.nodes import Node
from game.editor import controls, foes
from game.editor.controls import Lens, section
from game.story.intents import SaveDraft


def part(scene: Lens, forms: Forms) -> Node:
    steps, known = scene.field("step"), foes.names(scene.value, forms)
    possible = [form for form in forms.contest if known or not {FOE, FOES} & {*form.slots}]
    adding = (
        button
        for form in possible
        for button in controls.adding(steps, form.label, _new(form, forms, known), MOST_STEPS)
    )
    entries = (_entry(steps, place, forms, known) for place in range(len(steps.value)))
    about = "Each is a button for you in play." + ("" if known else " Add a foe, and they can take it on.")
    return section("part", "What may happen", *entries, section("row", "Add", *adding), about=about)


def _new(form: Form, forms: Forms, known: Sequence[str]) -> WrittenStep:
    line = forms.written(form, {FOE: as_names(known[:1]), FOES: as_names(known)})
    return WrittenStep(form.button, (line,) if line else ())


def _entry(steps: Lens, place: int, forms: Forms, known: Sequence[str]) -> Node:
    step = steps.item(place)
    form, values = forms.contest_in(step.value.do) or (None, {})
    if form:
        doing = section("row", "", *_slots(step.field("do"), forms, form, values, known))
    else:
        doing = controls.lines(step.field("do"), "Its commands, as typed")
    stakes = controls.line(_stakes(step, form), "At stake: they try to…", hint="pick the lock")
    later = (
        controls.tick(step.field("instead"), "Instead of the one before"),
        controls.press(
            f"{step.key}.up", "Move up", lambda: steps.save(controls.moved_up(steps.value, place))
        ),
    )
    remove = controls.removing(step.key, "Remove", lambda: steps.save(controls.without(steps.value, place)))
    return section(
        "entry",
        form.label if form else "",
        *([stakes] if values or not form or step.value.stakes else []),
        doing,
        controls.prose(step.field("text"), "To read aloud as it starts"),
        controls.line(step.field("name"), "Your button for it", form.button if form else "Go on"),
        section("row", "", *(later if place else ()), remove),
    )


def _stakes(step: Lens, form: Form | None) -> Lens:
    """They name its button too, until the GM gives that a name of its own."""

    def named_for(stakes: str) -> str:
        return stakes[:1].upper() + stakes[1:] or (form.button if form else step.value.name)

    def save(stakes: str) -> SaveDraft:
        follows = step.value.name == named_for(step.value.stakes)
        name = named_for(stakes) if form and follows else step.value.name
        return step.save(replace(step.value, stakes=stakes, name=name))

    return Lens(f"{step.key}.stakes", step.value.stakes, save)


def _slots(
    do: Lens, forms: Forms, form: Form, values: dict[str, str], known: Sequence[str]
) -> Iterator[Node]:
    def lens(slot: str) -> Lens:
        def save(text: str) -> SaveDraft:
            return do.save((forms.written(form, values | {slot: text}),))

        return Lens(f"{do.key}.{slot}", values[slot], save)

    for slot in values:
        if slot == FOES:
            yield from (_among(lens(slot), name, known) for name in known)
        elif slot == FOE:
            yield _one_of(lens(slot), known)
        else:
            yield foes.slot_control(lens(slot), forms, slot)


def _one_of(slot: Lens, known: Sequence[str]) -> Node:
    chosen = ", ".join(names_in(slot.value))
    lens = Lens(slot.key, chosen, lambda name: slot.save(as_names([name])))
    return controls.choice(lens, "Against", {name: name for name in (*known, chosen)})


def _among(slot: Lens, name: str, known: Sequence[str]) -> Node:
    chosen = names_in(slot.value)

    def save(ticked: bool) -> SaveDraft:
        if not (after := [each for each in known if (ticked if each == name else each in chosen)]):
            raise Refusal("A contest needs a foe. Tick another first.")
        return slot.save(as_names(after))

    return controls.tick(Lens(f"{slot.key}.{known.index(name)}", name in chosen, save), f"Against {name}")
