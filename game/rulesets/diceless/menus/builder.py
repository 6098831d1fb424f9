"""Building a hero, and buying for one later: a page for each kind of Characteristic, and one for gear."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.core.nodes import Ask, Node, Open, Run, Then, button, menu, numbered
from game.core.words import checked_name
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.menus import inventing, parts
from game.rulesets.diceless.rules import creation
from game.rulesets.diceless.rules.catalogue import Trait, TraitKind, described
from game.rulesets.diceless.rules.sheet import Sheet
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.steps.belongings import load_text
from game.rulesets.diceless.steps.characters import budget_text

_KINDS: dict[TraitKind, tuple[str, str]] = {
    "physical": ("Physical Traits", "What people notice on meeting you"),
    "mental": ("Mental Traits", "How you think"),
    "emotional": ("Emotional Traits", "How you feel, and how you treat people"),
    "spiritual": ("Spiritual Traits", "Your will, morals and gifts"),
    "background": ("Backgrounds", "Broad fields that you have learned"),
    "ability": ("Abilities", "Narrow skills, and cheaper for it"),
}


def page(name: str, state: DicelessState) -> Node:
    sheet, items = state.sheets[name], []
    for kind, (label, about) in _KINDS.items():
        chosen = [each for each in sheet.traits if state.book.traits[each].kind == kind]
        items.append(button(label, Open(partial(_kind, name, kind)), ", ".join(chosen) or about))
    if sheet.draft:
        items.append(button("Gear", Open(partial(_gear, name)), ", ".join(sheet.gear) or "It costs no Luck"))
    done = button("Done", Run(do.Finish(name)) if sheet.draft else parts.CLOSE, key="0")
    buttons = (replace(done, focused=True), *numbered((*items, *details(sheet))), inventing.TRAIT)
    return menu(f"Characteristics for {name}", buttons, _budget(state, sheet), card=name)


def details(sheet: Sheet) -> Iterator[Node]:
    """Neither changes a number."""

    def ask(field: do.Detail, now: str) -> Node:
        def answer(text: str) -> Run:
            return Run(do.Describe(sheet.name, field, text.strip() and checked_name(text)), Then.STAY)

        return button(field.title(), Ask(f"{sheet.name}'s {field}, in your own words", answer, now), now)

    yield ask("gender", sheet.gender)
    yield ask("age", sheet.age)


def _budget(state: DicelessState, sheet: Sheet) -> list[str]:
    if not sheet.draft:
        return [] if sheet.npc else [f"{sheet.name} has {sheet.luck} Luck."]
    warnings = creation.creation_warnings(sheet.traits, state.book, state.settings)
    return [budget_text(state, sheet), *(each.text for each in warnings)]


def _kind(name: str, kind: TraitKind, state: DicelessState) -> Node:
    sheet = state.sheets[name]
    traits = (each for each in creation.on_offer(state.book, state.settings) if each.kind == kind)
    items = (each for trait in traits for each in _choices(state, sheet, trait))
    return menu(f"{_KINDS[kind][0]} for {name}", items, _budget(state, sheet), card=name)


def _choices(state: DicelessState, sheet: Sheet, trait: Trait) -> Iterator[Node]:
    """A tick is taken back by choosing it again. A further copy has a button of its own."""
    copies, book, settings = sheet.copies(trait.name), state.book, state.settings
    buy, price = (
        Run(do.Buy(sheet.name, {trait.name: 1}), Then.STAY),
        creation.cost_text(trait, copies + 1, settings),
    )
    if not copies:
        rivals = [each for each in sheet.traits if creation.exclusive(trait, book.traits[each], settings)]
        about = (
            f"{price}: {trait.effect}" if trait.skill else f"{trait.sign.title()}, {price}: {trait.effect}"
        )
        yield button(trait.name, buy, f"Not with {rivals[0]}" if rivals else about.removesuffix(": "), False)
        return
    if sheet.draft or sheet.npc:
        drop = do.PutBack(sheet.name, trait.name) if sheet.draft else do.Impose(sheet.name, trait.name, -1)
        times = f"Taken {copies} times: " if copies > 1 else ""
        yield button(trait.name, Run(drop, Then.STAY), times + trait.effect, True)
    if copies < (3 if settings.unrealistic else 2):
        yield button(f"{trait.name} again", buy, f"Another copy counts once more; {price}")


def _gear(name: str, state: DicelessState) -> Node:
    sheet, book = state.sheets[name], state.book
    things = [book.item(each) for each in {**book.gear, **sheet.gear}]
    items = (
        parts.switch(
            each.name.capitalize(),
            partial(do.Pack, name, each.name),
            each.name in sheet.gear,
            described(each),
        )
        for each in things
        if each.kind != "unarmed"
    )
    small = Ask(
        "What is it? It weighs nothing", lambda text: Run(do.Pack(name, checked_name(text)), Then.STAY)
    )
    return menu(
        f"{name}'s gear", (button("Something small", small), *items), [load_text(state, sheet)], card=name
    )
