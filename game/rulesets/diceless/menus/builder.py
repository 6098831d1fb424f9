"""Building a hero, and buying for one later: a page for each kind of Characteristic, and one for gear."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from game.core.nodes import (
    Action,
    Ask,
    Node,
    Open,
    Role,
    Run,
    Spot,
    Then,
    at,
    button,
    confirming,
    menu,
    note,
    numbered,
)
from game.core.prose import listed
from game.core.words import checked_name
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.menus import inventing, parts
from game.rulesets.diceless.rules import creation
from game.rulesets.diceless.rules.catalogue import Trait, TraitKind, described
from game.rulesets.diceless.rules.sheet import Sheet
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.steps.belongings import load_text
from game.rulesets.diceless.steps.building import budget_text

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
    buttons = (
        replace(done, focused=True),
        *numbered((*items, *details(sheet))),
        inventing.trait_button(for_heroes=not sheet.npc),
    )
    return _priced(f"Characteristics for {name}", buttons, state, sheet)


def details(sheet: Sheet) -> Iterator[Node]:
    """Neither changes a number."""

    def ask(field: do.Detail, now: str) -> Node:
        def answer(text: str) -> Run:
            return Run(do.Describe(sheet.name, field, text.strip() and checked_name(text)), Then.STAY)

        return button(field.title(), Ask(f"{sheet.name}'s {field}, in your own words", answer, now), now)

    yield ask("gender", sheet.gender)
    yield ask("age", sheet.age)


def _priced(title: str, buttons: Iterable[Node], state: DicelessState, sheet: Sheet) -> Node:
    """What grows with each purchase, the card and any warning, comes after the buttons."""
    held = budget_text(state, sheet) if sheet.draft else f"{sheet.name} has {sheet.luck} Luck."
    budget = [at(Spot.DOCK, note(held))] if sheet.draft or not sheet.npc else []
    warnings = creation.creation_warnings(sheet.traits, state.book, state.settings) if sheet.draft else ()
    return menu(
        title, (*budget, *buttons, *(note(each.text) for each in warnings), Node(Role.CARD, sheet.name))
    )


def _kind(name: str, kind: TraitKind, state: DicelessState) -> Node:
    sheet = state.sheets[name]
    traits = (each for each in creation.on_offer(state.book, state.settings) if each.kind == kind)
    again = button("Take one again", Open(partial(_again, name, kind)), "Another copy counts once more")
    items = (*(_choice(state, sheet, trait) for trait in traits), again)
    return _priced(f"{_KINDS[kind][0]} for {name}", items, state, sheet)


def _again(name: str, kind: TraitKind, state: DicelessState) -> Node:
    sheet, book, settings = state.sheets[name], state.book, state.settings
    items = [
        button(
            f"{each} again",
            _buying(state, sheet, book.traits[each], Then.BACK),
            creation.cost_text(book.traits[each], copies + 1, settings),
        )
        for each, copies in sheet.traits.items()
        if book.traits[each].kind == kind and copies < creation.most_copies(settings)
    ]
    return menu("Take which again?", items, [] if items else [f"{name} has none that can be taken again."])


def _buying(state: DicelessState, sheet: Sheet, trait: Trait, then: Then) -> Action:
    """Whatever cannot be put back is asked about first."""
    run = Run(do.Buy(sheet.name, {trait.name: 1}), then)
    if sheet.draft or sheet.npc:
        return run
    what = f"{trait.name} again" if sheet.copies(trait.name) else trait.name
    price = creation.price(trait, sheet.copies(trait.name) + 1, state.settings)
    question = f"Spend {price} Luck on {what}?" if price > 0 else f"Take {what}, and gain {-price} Luck?"
    held = f"{sheet.name} has {sheet.luck} Luck. Only the GM can remove it afterwards."
    return confirming(question if price else f"Take {what}?", "Take it", run, held)


def _choice(state: DicelessState, sheet: Sheet, trait: Trait) -> Node:
    """Only its tick changes when something is bought, so that no row moves."""
    settings, held = state.settings, trait.name in sheet.traits
    offered = creation.on_offer(state.book, settings)
    rivals = [each.name for each in offered if creation.exclusive(trait, each, settings)]
    price = creation.cost_text(trait, 1, settings)
    about = ": ".join(
        filter(None, (price if trait.skill else f"{trait.sign.title()}, {price}", trait.effect))
    )
    about += f". Not with {listed(rivals, 'or')}" if rivals else ""
    if held and (sheet.draft or sheet.npc):
        drop = do.PutBack(sheet.name, trait.name) if sheet.draft else do.Impose(sheet.name, trait.name, -1)
        return button(trait.name, Run(drop, Then.STAY), about, held)
    return button(trait.name, _buying(state, sheet, trait, Then.STAY), about, held)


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
        f"{name}'s gear",
        (
            at(Spot.DOCK, note(load_text(state, sheet))),
            button("Something small", small),
            *items,
            Node(Role.CARD, name),
        ),
    )
