"""The roster, the builder, and everything that can be done to one sheet."""

from collections.abc import Iterator
from functools import partial

from game.core.words import checked_name, quote
from game.kit.menus import Ask, Item, Menu, Open, Run, Then, numbered
from game.rulesets.diceless import creation
from game.rulesets.diceless.catalogue import described
from game.rulesets.diceless.menus import inventing, parts, sums
from game.rulesets.diceless.sheet import Handicap
from game.rulesets.diceless.state import State
from game.rulesets.diceless.verbs.belongings import load_text
from game.rulesets.diceless.verbs.characters import budget_text
from game.rulesets.diceless.verbs.upkeep import CONDITIONS

_CONDITIONS = {
    "hospital": "In hospital",
    "aid": "Given first aid",
    "knockout": "Knocked out",
    "eased": "Aches eased until dawn",
    "madness": "Owed a madness",
    "dead": "Dead",
}

NEW_HERO = Item("New hero", Ask("The hero's name", lambda text: Open(partial(_kinds, "hero", text))))
NEW_NPC = Item("New NPC", Ask("The NPC's name", lambda text: Open(partial(_kinds, "foe", text))))
LOAD = Item(
    "Load a file", Ask("A TOML file of sheets, traits or gear", lambda text: Run(f"load {text}", Then.STAY))
)


def roster(state: State) -> Menu:
    people = parts.people(state, state.sheets.values(), lambda name: Open(partial(_character, name)))
    making = (Item(NEW_HERO.label, NEW_HERO.action, key="+"), Item(NEW_NPC.label, NEW_NPC.action, key="-"))
    files = _files("all", "every") if people else ()
    return Menu("Characters", (*people, *making, LOAD, *files, inventing.TRAIT, inventing.ITEM))


def _files(whose: str, which: str) -> Iterator[Item]:
    yield Item(
        f"Save {which} sheet", parts.asked("Write to this file", f"save {whose}", "~/sheets.toml"), "As TOML"
    )
    cards = parts.asked("Write to this file", f"cards {whose}", "~/cards.html")
    yield Item(f"Print {which} index card", cards, "3×5 inches, from a browser")


def _kinds(verb: str, name: str, state: State) -> Menu:
    line = f"{verb} {quote(name)}"
    items = [Item("Build from the catalogue", Run(line, lambda state: builder(checked_name(name), state)))]
    if verb == "foe":
        items.insert(
            0, Item("Just a total", parts.asked(f"{name}'s total", f"{line} total", then=Then.CLOSE))
        )
    for label, premade in state.book.premades.items():
        shown = ", ".join(premade.traits[-2:])
        items.append(Item(label.capitalize(), Run(f"{line} premade {quote(label)}"), shown))
    return Menu(f"Who is {name}?", numbered(items))


def _character(name: str, state: State) -> Menu:
    sheet, whom = state.sheets[name], quote(name)
    items = (
        Item("Go on building" if sheet.draft else "Buy Characteristics", Open(partial(builder, name))),
        Item("Gear", Open(partial(_gear, name)), load_text(state, sheet)),
        Item("Harm", Open(partial(_harm, name)), "A Handicap, by the rules"),
        Item("Care and conditions", Open(partial(_conditions, name)), "Hospital, first aid, knockout, away"),
        Item("Edit", Open(partial(_edit, name)), "Luck, Handicaps, name, age, gender"),
        Item("Impose a Characteristic", Open(partial(_impose, name)), "By the GM: no cost and no refund"),
        Item("Remove a Characteristic", Open(partial(_removing, name)), "By the GM"),
        *_files(whom, "this"),
    )
    return Menu(name, (*numbered(items), Item(f"Remove {name}", Run(f"remove {whom}", Then.BACK))), card=name)


def builder(name: str, state: State) -> Menu:
    sheet, book, settings = state.sheets[name], state.book, state.settings
    done = parts.ruled(f"finish {quote(name)}", Then.CLOSE) if sheet.draft else parts.CLOSE
    items = [Item("Done", done, key="0")]
    if sheet.draft or sheet.npc:
        items.append(Item("Drop one", Open(partial(_removing, name)), key="-"))
    items.append(inventing.TRAIT)
    for trait in creation.on_offer(book, settings):
        copies = sheet.copies(trait.name)
        rival = next(
            (other for other in sheet.traits if creation.exclusive(trait, book.traits[other], settings)), ""
        )
        detail = f"Not with {rival}" if rival else creation.described(trait, copies + 1, settings)
        buy = parts.ruled(f"buy {quote(name)} {quote(trait.name)}")
        items.append(Item(trait.name, buy, f"Again: {detail}" if copies else detail, copies > 0))
    notes = [f"{name} has {sheet.luck} Luck."] if not sheet.npc else []
    if sheet.draft:
        notes = [
            budget_text(state, sheet),
            *(each.text for each in creation.creation_warnings(sheet.traits, book, settings)),
        ]
    return Menu(f"Characteristics for {name}", tuple(items), tuple(notes), card=name)


def _removing(name: str, state: State) -> Menu:
    items = (
        Item(each, Run(f"remove {quote(name)} {quote(each)}", Then.BACK))
        for each in state.sheets[name].traits
    )
    return Menu(f"Remove from {name}", numbered(items), card=name)


def _impose(name: str, state: State) -> Menu:
    items = (
        Item(trait.name, Run(f"impose {quote(name)} {quote(trait.name)}", Then.BACK), trait.effect)
        for trait in creation.on_offer(state.book, state.settings)
    )
    return Menu(f"Impose on {name}", tuple(items), card=name)


def _gear(name: str, state: State) -> Menu:
    sheet = state.sheets[name]
    drops = (
        Item(f"Drop: {each}", Run(f"drop {quote(name)} {quote(each)}", Then.STAY)) for each in sheet.gear
    )
    items = (Item("Add gear", Open(partial(giving, name))), *sums.wielding(state, name), *drops)
    return Menu(f"{name}'s gear", numbered(items), (load_text(state, sheet),), card=name)


def giving(name: str, state: State) -> Menu:
    line = f"give {quote(name)}"
    known = (
        Item(each.name.capitalize(), Run(f"{line} {quote(each.name)}", Then.BACK), described(each))
        for each in state.book.gear.values()
        if each.kind != "unarmed"
    )
    other = Item("Something small", parts.asked("What is it? It weighs nothing", line, then=Then.BACK))
    return Menu(f"Give {name}", (other, inventing.ITEM, *known), card=name)


def _harm(name: str, state: State) -> Menu:
    items = (
        Item(each.value, Run(f"harm {quote(name)} {each}", Then.STAY), "One more level") for each in Handicap
    )
    return Menu(f"Harm {name}", numbered(items), card=name)


def _conditions(name: str, state: State) -> Menu:
    sheet, line = state.sheets[name], f"set {quote(name)}"
    items = [
        parts.switch(label, f"{line} {key}", getattr(sheet.health, CONDITIONS[key]))
        for key, label in _CONDITIONS.items()
    ]
    items.append(parts.switch("Away", f"{line} away", sheet.away, "Gets no Luck, and earns the GM none"))
    return Menu(f"How is {name}?", numbered(items), card=name)


def _edit(name: str, state: State) -> Menu:
    sheet, line = state.sheets[name], f"set {quote(name)}"
    values: dict[str, object] = {"Luck": sheet.luck, **{each.value: sheet.level(each) for each in Handicap}}
    values |= {
        "Age": sheet.age,
        "Gender": sheet.gender,
        "Total": "off" if sheet.total is None else sheet.total,
    }
    items = [
        Item(key, parts.asked(f"{name}'s {key}", f"{line} {key}", value), str(value))
        for key, value in values.items()
    ]
    items.append(
        Item("Name", Ask("The new name", lambda text: Run(f"rename {quote(name)} {quote(text)}"), name))
    )
    return Menu(f"Edit {name}", numbered(items), card=name)
