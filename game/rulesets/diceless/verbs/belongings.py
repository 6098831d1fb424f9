"""Gear, the group's own additions to the catalogue, and files."""

from pathlib import PurePath
from typing import Any, get_args

from msgspec.structs import replace
from rapidfuzz import process

from game.core.errors import Refusal
from game.core.words import Words, find, fold
from game.kit.commands import Verbs
from game.kit.ruleset import Answer, Change, Context, Handler
from game.rulesets.diceless import creation, gear, index_cards, scene, sheet_files
from game.rulesets.diceless.catalogue import (
    MAX_HEAVINESS,
    TRAIT_KINDS,
    Catalogue,
    Entered,
    Gear,
    GearKind,
    Sign,
    Trait,
    described,
    within_limit,
)
from game.rulesets.diceless.sheet import Sheet, counted
from game.rulesets.diceless.state import State
from game.rulesets.diceless.verbs import reading
from game.rulesets.diceless.verbs.reading import told

VERBS: Verbs[Handler[State]] = Verbs()
_LINKS = {"excludes": "excludes", "with": "helping", "despite": "hindering"}
# Out of 100. "swrod" scores 80 against sword and "rusty sword" 90; "rope" scores under 70 against everything.
_NEAR_MISS_FROM = 80
_FLAGS = ("two_handed", "throwable", "spreads")


def load_text(state: State, sheet: Sheet) -> str:
    level = gear.encumbered(sheet, state.book)
    burden = f"Encumbered {level}" if level else "not Encumbered"
    return f"Load {max(0, gear.load(sheet, state.book))}: {burden}."


@VERBS.add("give NAME ITEM [x3][, ITEM]", "Hand over gear. What the catalogue does not list weighs nothing.")
def _give(state: State, words: Words, context: Context) -> Change[State]:
    sheet, book, given = reading.character(state, words), state.book, list[str]()
    while not given or words.take(","):
        quoted = not words.peek()
        phrase = words.new_name("item", reading.COUNT.fullmatch)
        *others, last = [phrase] if quoted else book.gear_listed(phrase)
        for typed, times in (*((each, 1) for each in others), (last, reading.count(words))):
            thing, count = book.gear_count(typed, times)
            name = book.gear_name(thing, sheet.gear)
            things = counted(sheet.gear, name, sheet.gear.get(name, 0) + count)
            sheet = replace(sheet, gear=within_limit(things))
            given.append(f"{name} ({described(book.item(name))}{_near_miss(name, book)})")
    return told(state.with_sheets(sheet), f"{sheet.name} gets {'; '.join(given)}. {load_text(state, sheet)}")


def _near_miss(name: str, book: Catalogue) -> str:
    """A misspelt sword would otherwise be found out only when it adds nothing to a fight."""
    near = process.extractOne(name, list(book.gear), processor=fold, score_cutoff=_NEAR_MISS_FROM)
    return f", not the catalogue's {near[0]}" if near and name not in book.gear else ""


@VERBS.add("drop NAME ITEM [x3]", "Put gear down.")
def _drop(state: State, words: Words, context: Context) -> Change[State]:
    sheet = reading.character(state, words)
    names = state.book.gear_spellings(sheet.gear)
    name = names[
        words.pick(names, f"item of {sheet.name}'s", f"Type sheet {sheet.name} to see what they have.")
    ]
    after = replace(sheet, gear=counted(sheet.gear, name, sheet.gear[name] - reading.count(words)))
    return told(state.with_sheets(after), f"{sheet.name} drops the {name}. {load_text(state, after)}")


@VERBS.add("wield NAME WEAPON|punch|kick", "Choose what someone fights with, if not their heaviest weapon.")
def _wield(state: State, words: Words, context: Context) -> Change[State]:
    sheet, book = reading.character(state, words), state.book
    held = [each.name for each in gear.melee_weapons(sheet, book)]
    names, cure = book.gear_spellings(held), f"Choose from: {', '.join(held)}."
    after = replace(sheet, wields=names[words.pick(names, f"weapon of {sheet.name}'s", cure)])
    idle = gear.carried(after, book, "shield") and not gear.shield(after, book)
    text = f"{sheet.name} fights with a {after.wields}." + " It takes both hands: no shield." * bool(idle)
    return told(state.with_sheets(after), text)


@VERBS.add(
    f"item NAME {'|'.join(get_args(GearKind))} [heaviness N] [accuracy N] [fast|slow] [{'] ['.join(_FLAGS)}]",
    "Invent a piece of gear, or change one for this campaign.",
)
def _item(state: State, words: Words, context: Context) -> Change[State]:
    kinds = {kind: kind for kind in get_args(GearKind)} | {"armor": "armour"}
    # "shield" is both a name and a kind.
    name = words.word("name") if words.peek() in kinds else words.new_name("name", kinds.get)
    fields: dict[str, Any] = {"kind": kinds[words.pick(kinds, "kind of gear")]}
    while words:
        key = words.pick(("heaviness", "accuracy", "normal", "fast", "slow", *_FLAGS), "property")
        if key in ("heaviness", "accuracy"):
            fields[key] = words.number(key, -MAX_HEAVINESS * (key == "accuracy"), MAX_HEAVINESS)
        else:
            fields |= {key: True} if key in _FLAGS else {"rate": key}
    thing = Gear(name, **fields)
    return told(sheet_files.learned(state, Entered(gear=(thing,))), f"{name}: {described(thing)}.")


@VERBS.add(
    f"trait NAME {'|'.join(TRAIT_KINDS)} [{'|'.join(get_args(Sign))}] [excludes A] [with B] [despite C]",
    "Invent a Characteristic. For a skill, with and despite name the Traits to suggest.",
)
def _trait(state: State, words: Words, context: Context) -> Change[State]:
    name = words.new_name("name", lambda word: word in TRAIT_KINDS)
    fields: dict[str, Any] = {"kind": words.pick(TRAIT_KINDS, "kind of Characteristic")}
    if words and words.peek() not in _LINKS:
        fields["sign"] = words.pick(get_args(Sign), "sign")
    while words:
        link = _LINKS[words.pick(_LINKS, "word")]
        listed = reading.each_listed(words, state.book.traits, _LINKS)
        fields[link] = tuple(reading.trait_name(state.book, words) for _ in listed)
    verb = "is changed in" if find(name, state.book.traits) else "joins"
    after = sheet_files.learned(state, Entered(trait=(Trait(name, **fields),)))
    return told(after, f"{name} {verb} the catalogue.")


@VERBS.add("catalogue [WORD]", "List the Characteristics, gear and pre-mades, or search them.")
def _catalogue(state: State, words: Words, context: Context) -> Answer:
    book, traits = state.book, creation.on_offer(state.book, state.settings)
    if not words:
        lists = {kind.title(): [trait.name for trait in traits if trait.kind == kind] for kind in TRAIT_KINDS}
        lists |= {"Gear": list(book.gear), "Pre-made": list(book.premades)}
        return Answer("\n".join(f"{label}: {', '.join(names)}." for label, names in lists.items()))
    wanted = fold(words.rest("word"))
    lines = [f"{trait.name}: {creation.described(trait, 1, state.settings)}." for trait in traits]
    lines += [f"{name}: {described(thing)}." for name, thing in book.gear.items()]
    return Answer("\n".join(line for line in lines if wanted in fold(line)) or "Nothing matches that.")


def _chosen(state: State, words: Words) -> tuple[list[Sheet], str]:
    if not state.sheets:
        raise Refusal("There are no characters yet. Make one first.")
    sheets = list(state.sheets.values()) if words.take("all") else [reading.character(state, words)]
    return sheets, words.rest("file name")


@VERBS.add("save NAME|all FILE", "Write sheets as TOML, with the group's own traits and gear that they use.")
def _save(state: State, words: Words, context: Context) -> Answer:
    sheets, name = _chosen(state, words)
    context.files.write(name, sheet_files.as_toml(state, sheets))
    return Answer(f"Written to {PurePath(name).name}.")


@VERBS.add("cards NAME|all FILE", "Write 3×5 index cards as an HTML page, to print from a browser.")
def _cards(state: State, words: Words, context: Context) -> Answer:
    sheets, name = _chosen(state, words)
    context.files.write(name, index_cards.as_html([scene.card(sheet, state.book) for sheet in sheets]))
    return Answer(f"Written to {PurePath(name).name}. Open it in a browser and print at full size.")


@VERBS.add("load FILE", "Add the characters, traits, gear and pre-mades of a TOML file.")
def _load(state: State, words: Words, context: Context) -> Change[State]:
    name = words.rest("file name")
    return told(*sheet_files.loaded(state, context.files.read(name), PurePath(name).name))
