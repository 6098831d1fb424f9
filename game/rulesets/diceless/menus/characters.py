"""The roster, the builder, and everything that can be done to one sheet."""

from collections.abc import Iterator
from functools import partial

from game.core.nodes import Ask, Node, Open, Run, Then, asked, button, file_button, menu, numbered
from game.core.words import Words
from game.kit import cast
from game.kit.profiles import profile_buttons
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.grammar.belongings import give
from game.rulesets.diceless.grammar.parts import count
from game.rulesets.diceless.grammar.upkeep import edit
from game.rulesets.diceless.menus import builder, inventing, parts, sums
from game.rulesets.diceless.rules import creation
from game.rulesets.diceless.rules.catalogue import described
from game.rulesets.diceless.rules.sheet import CONDITIONS, GM, MAX_NUMBER, Handicap
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.steps.belongings import load_text

_CONDITIONS = {
    "hospital": "In hospital",
    "aid": "Given first aid",
    "knockout": "Knocked out",
    "eased": "Aches eased until dawn",
    "madness": "Owed a madness",
    "dead": "Dead",
}
LOAD = file_button(
    "Load a file", asked("A TOML file of sheets, traits or gear", cast.read_load), opens=(".toml",)
)


def new_hero(state: DicelessState, key: str = "") -> Node:
    return button("New hero", _naming(state, "The hero's name", npc=False), key=key)


def new_npc(state: DicelessState, key: str = "", *, hidden: bool = False) -> Node:
    ask = _naming(state, "The NPC's name", npc=True, hidden=hidden)
    return button("New hidden NPC" if hidden else "New NPC", ask, key=key)


def _naming(state: DicelessState, question: str, *, npc: bool, hidden: bool = False) -> Ask:
    return Ask(question, lambda name: Open(partial(kinds, state.unused_name(name), npc, hidden=hidden)))


def roster(state: DicelessState) -> Node:
    people = parts.people(state, state.sheets.values(), lambda name: Open(partial(character, name)))
    making = (new_hero(state, key="+"), new_npc(state, key="-"))
    files = _files("", "every") if people else ()
    return menu(
        "Characters",
        (*people, *making, LOAD, *files, inventing.trait_button(for_heroes=False), inventing.ITEM),
    )


def _files(name: str, which: str) -> Iterator[Node]:
    def ask(initial: str, as_cards: bool) -> Ask:
        return asked("Write to this file", lambda words: do.Save(name, words.path(), as_cards), initial)

    yield file_button(f"Save {which} sheet", ask("~/sheets.toml", False), "As TOML", (".toml",))
    yield file_button(
        f"Print {which} index card", ask("~/cards.html", True), "3×5 inches, from a browser", (".html",)
    )


def kinds(name: str, npc: bool, state: DicelessState, hidden: bool = False) -> Node:
    newcomer = partial(do.Newcomer, name, npc, hidden=hidden)

    def just_a_total(unarmed: bool, words: Words) -> cast.Introduce[do.Newcomer]:
        total = words.number("total", -MAX_NUMBER, MAX_NUMBER)
        return cast.Introduce(newcomer(total=total, unarmed=unarmed, copies=count(words)))

    def totalled(label: str, detail: str, unarmed: bool) -> Node:
        question = f"{name}'s total. For several alike, add how many: 2 x3"
        return button(label, asked(question, partial(just_a_total, unarmed), then=Then.CLOSE), detail)

    ways = [totalled("Just a total", "Armed: their blows are Wounds", False)] if npc else []
    ways.append(
        button("Build from the catalogue", Run(cast.Introduce(newcomer()), partial(builder.page, name)))
    )
    for label, premade in state.book.premades.items():
        run = Run(cast.Introduce(newcomer(label)))
        ways.append(button(label.capitalize(), run, ", ".join(premade.traits[-2:])))
    ways += [totalled("Just a total, unarmed", "Their blows are Bruises", True)] if npc else []
    return menu(f"Who is {name}?", numbered(ways))


def character(name: str, state: DicelessState) -> Node:
    sheet = state.sheets[name]
    if sheet.veiled:
        return _veiled(name)
    items = (
        button("Go on building" if sheet.draft else "Buy Characteristics", Open(partial(builder.page, name))),
        button("Gear", Open(partial(_gear, name)), load_text(state, sheet)),
        button("Harm", Open(partial(_harm, name)), "A Handicap, by the rules"),
        button(
            "Care and conditions", Open(partial(_conditions, name)), "Hospital, first aid, knockout, away"
        ),
        button("Edit", Open(partial(_edit, name)), "Luck, Handicaps, name, age, gender"),
        button("Impose a Characteristic", Open(partial(_impose, name)), "By the GM: no cost and no refund"),
        button("Remove a Characteristic", Open(partial(_removing, name)), "By the GM"),
        *_files(name, "this"),
        *(
            cast.hiding_buttons(name, sheet.hidden)
            if sheet.npc
            else profile_buttons(name, sheet.profile, private=False)
        ),
    )
    return menu(
        name, (*numbered(items), button(f"Remove {name}", Run(cast.Remove(name), Then.BACK))), card=name
    )


def _veiled(name: str) -> Node:
    items = (
        button("Harm", Open(partial(_harm, name)), "A Handicap, by the rules"),
        button("Care and conditions", Open(partial(_conditions, name)), "Hospital, first aid, knockout"),
        *cast.hiding_buttons(name, hidden=False),
    )
    removing = button(f"Remove {name}", Run(cast.Remove(name), Then.BACK))
    return menu(
        name, (*numbered(items), removing), ["The rest of this sheet is on the GM's page."], card=name
    )


def _removing(name: str, state: DicelessState) -> Node:
    remove = do.PutBack if state.sheets[name].draft else partial(do.Impose, copies=-1)
    items = (button(each, Run(remove(name, each), Then.BACK)) for each in state.sheets[name].traits)
    return menu(f"Remove from {name}", numbered(items), card=name)


def _impose(name: str, state: DicelessState) -> Node:
    traits = creation.on_offer(state.book, state.settings)
    items = (button(each.name, Run(do.Impose(name, each.name), Then.BACK), each.effect) for each in traits)
    return menu(f"Impose on {name}", items, card=name)


def _gear(name: str, state: DicelessState) -> Node:
    sheet = state.sheets[name]
    drops = (button(f"Drop: {each}", Run(do.Drop(name, each), Then.STAY)) for each in sheet.gear)
    items = (button("Add gear", Open(partial(giving, name))), *sums.wielding(state, name), *drops)
    return menu(f"{name}'s gear", numbered(items), [load_text(state, sheet)], card=name)


def giving(name: str, state: DicelessState) -> Node:
    known = (
        button(each.name.capitalize(), Run(do.Give(name, ((each.name, 1),)), Then.BACK), described(each))
        for each in state.book.gear.values()
        if each.kind != "unarmed"
    )
    other = asked("What is it? It weighs nothing", partial(give, name, state), then=Then.BACK)
    return menu(f"Give {name}", (button("Something small", other), inventing.ITEM, *known), card=name)


def _harm(name: str, state: DicelessState) -> Node:
    items = (button(each.value, Run(do.Harm(name, each), Then.STAY), "One more level") for each in Handicap)
    return menu(f"Harm {name}", numbered(items), card=name)


def _conditions(name: str, state: DicelessState) -> Node:
    sheet = state.sheets[name]
    items = [
        parts.switch(label, partial(cast.Edit, name, key), getattr(sheet.health, CONDITIONS[key]))
        for key, label in _CONDITIONS.items()
    ]
    away = parts.switch("Away", partial(cast.Edit, name, "away"), sheet.away, "In no fight, and paid no Luck")
    many = parts.switch(
        "Stands for many", partial(cast.Edit, name, "plural"), sheet.plural, "As in: Wolves win"
    )
    return menu(f"How is {name}?", numbered((*items, many if sheet.npc else away)), card=name)


def _edit(name: str, state: DicelessState) -> Node:
    sheet = state.sheets[name]
    values: dict[str, object] = {"luck": sheet.luck, **{each.value: sheet.level(each) for each in Handicap}}
    values |= {
        "age": sheet.age,
        "gender": sheet.gender,
        "total": "off" if sheet.total is None else sheet.total,
    }
    labels = {key: key[0].upper() + key[1:] for key in values}
    items = (
        button(labels[key], asked(f"{name}'s {labels[key]}", partial(edit, name, key), value), str(value))
        for key, value in values.items()
    )
    return menu(
        f"Edit {name}",
        numbered((*items, button("Name", cast.ask_name(name, (GM, *state.sheets))))),
        card=name,
    )
