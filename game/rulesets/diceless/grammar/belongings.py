"""Commands for gear, the group's own additions to the catalogue, and files."""

from functools import partial
from typing import Any, get_args

from game.core.errors import Refusal
from game.core.intents import Query
from game.core.words import Words
from game.kit import cast
from game.kit.verbs import Verb
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.grammar.parts import COUNT, character, count, each_listed, trait_name
from game.rulesets.diceless.rules import gear
from game.rulesets.diceless.rules.catalogue import MAX_HEAVINESS, TRAIT_KINDS, Gear, GearKind, Sign, Trait
from game.rulesets.diceless.state import DicelessState

_LINKS = {"excludes": "excludes", "with": "helping", "despite": "hindering"}
_FLAGS = ("two_handed", "throwable", "spreads")


def give(name: str, state: DicelessState, words: Words) -> do.Give:
    book, things = state.book, list[tuple[str, int]]()
    while not things or words.take(","):
        quoted = not words.peek()
        phrase = words.new_name("item", COUNT.fullmatch)
        *others, last = [phrase] if quoted else book.gear_listed(phrase)
        things += [*(book.gear_count(each, 1) for each in others), book.gear_count(last, count(words))]
    return do.Give(name, tuple(things))


def _drop(words: Words, state: DicelessState) -> do.Drop:
    name = character(words, state)
    names, cure = (
        state.book.gear_spellings(state.sheets[name].gear),
        f"Type sheet {name} to see what they have.",
    )
    return do.Drop(name, names[words.pick(names, f"item of {name}'s", cure)], count(words))


def _wield(words: Words, state: DicelessState) -> do.Wield:
    name, book = character(words, state), state.book
    held = [each.name for each in gear.melee_weapons(state.sheets[name], book)]
    names, cure = book.gear_spellings(held), f"Choose from: {', '.join(held)}."
    return do.Wield(name, names[words.pick(names, f"weapon of {name}'s", cure)])


def _item(words: Words, state: DicelessState) -> do.Invent:
    kinds: dict[str, Any] = {kind: kind for kind in get_args(GearKind)} | {"armor": "armour"}
    # "shield" is both a name and a kind.
    name = words.word("name") if words.peek() in kinds else words.new_name("name", kinds.get)
    return properties(name, kinds[words.pick(kinds, "kind of gear")], words)


def properties(name: str, kind: GearKind, words: Words) -> do.Invent:
    fields: dict[str, Any] = {}
    while words:
        key = words.pick(("heaviness", "accuracy", "normal", "fast", "slow", *_FLAGS), "property")
        if key in ("heaviness", "accuracy"):
            fields[key] = words.number(key, -MAX_HEAVINESS if key == "accuracy" else 0, MAX_HEAVINESS)
        else:
            fields |= {key: True} if key in _FLAGS else {"rate": key}
    return do.Invent(Gear(name, kind, **fields))


def _trait(words: Words, state: DicelessState) -> do.Invent:
    name = words.new_name("name", lambda word: word in TRAIT_KINDS)
    fields: dict[str, Any] = {"kind": words.pick(TRAIT_KINDS, "kind of Characteristic")}
    if words and words.peek() not in _LINKS:
        fields["sign"] = words.pick(get_args(Sign), "sign")
    while words:
        link = _LINKS[words.pick(_LINKS, "word")]
        fields[link] = tuple(
            trait_name(words, state.book) for _ in each_listed(words, state.book.traits, _LINKS)
        )
    return do.Invent(Trait(name, **fields))


def _save(words: Words, state: DicelessState, as_cards: bool = False) -> do.Save:
    if not state.sheets:
        raise Refusal("There are no characters yet. Make one first.")
    return do.Save("" if words.take("all") else character(words, state), words.path(), as_cards)


VERBS: tuple[Verb[DicelessState], ...] = (
    Verb(
        "give NAME ITEM [x3][, ITEM]",
        "Hand over gear. What the catalogue does not list weighs nothing.",
        lambda words, state: give(character(words, state), state, words),
    ),
    Verb("drop NAME ITEM [x3]", "Put gear down.", _drop),
    Verb(
        "wield NAME WEAPON|punch|kick",
        "Choose what someone fights with, if not their heaviest weapon.",
        _wield,
        do.Wield,
    ),
    Verb(
        f"item NAME {'|'.join(get_args(GearKind))} [heaviness N] [accuracy N] [fast|slow] "
        + " ".join(f"[{flag}]" for flag in _FLAGS),
        "Invent a piece of gear, or change one for this campaign.",
        _item,
    ),
    Verb(
        f"trait NAME {'|'.join(TRAIT_KINDS)} [{'|'.join(get_args(Sign))}] [excludes A] [with B] [despite C]",
        "Invent a Characteristic. For a skill, with and despite name the Traits to suggest.",
        _trait,
    ),
    Verb(
        "catalogue [WORD]",
        "List the Characteristics, gear and pre-mades, or search them.",
        lambda words, _: do.ReadCatalogue(words.rest("word") if words else ""),
        Query,
    ),
    Verb(
        "save NAME|all FILE",
        "Write sheets as TOML, with the group's own traits and gear that they use.",
        _save,
    ),
    Verb(
        "cards NAME|all FILE",
        "Write 3×5 index cards as an HTML page, to print from a browser.",
        partial(_save, as_cards=True),
    ),
    Verb(
        "load FILE [encoding NAME]",
        "Add the characters, traits, gear and pre-mades of a TOML file.",
        cast.read_load,
    ),
)
