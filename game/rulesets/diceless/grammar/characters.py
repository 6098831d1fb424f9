"""Commands that make characters, and buy, impose and remove their Characteristics."""

import re
from collections import Counter

from game.core.intents import Intent
from game.core.words import Words, find, fold
from game.kit import cast
from game.kit.naming import HIDDEN, PLURAL, foe_name
from game.kit.profiles import profile_verb
from game.kit.verbs import Verb
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.grammar.parts import COUNT, OVERRULE, character, count, each_listed, trait_name
from game.rulesets.diceless.rules.catalogue import within_limit
from game.rulesets.diceless.rules.sheet import MAX_NUMBER
from game.rulesets.diceless.state import DicelessState

_AFTER_NAME = ("premade", "with", "total", OVERRULE)
_AFTER_FOE = re.compile(
    r"([+−-]?\d+)?( ?([x×]\d+|armed|unarmed|plural))*|(([x×]\d+|plural) )+(total|premade|with) .*"
)


def _ends_name(word: str) -> bool:
    return word in _AFTER_NAME or "/" in word


def _refuse_scores(words: Words) -> None:
    if "/" in words.peek():
        raise words.misuse("Diceless has no scores. For those, change the game first: game rps.")


def _traits(words: Words, state: DicelessState) -> dict[str, int]:
    traits: Counter[str] = Counter()
    for _ in each_listed(words, state.book.traits, (OVERRULE, "total", "armed", "unarmed", HIDDEN, PLURAL)):
        traits[trait_name(words, state.book)] += count(words)
    return within_limit(traits)


def _hero(words: Words, state: DicelessState) -> cast.Introduce[do.Newcomer]:
    line = fold(words.remainder)

    def at_label() -> bool:
        """As in "Mira healer". "Healer" and "Mira the Healer" are only names."""
        rest = fold(words.remainder)
        return bool(find(rest, state.book.premades)) and not f" the {line}".endswith(f" the {rest}")

    name = words.new_name("name", lambda word: _ends_name(word) or at_label())
    _refuse_scores(words)
    if words.take("premade") or at_label():
        return cast.Introduce(
            do.Newcomer(name, premade=words.pick(state.book.premades, "pre-made character"))
        )
    if words.take("with"):
        return cast.Introduce(do.Newcomer(name, traits=_traits(words, state)), overrule=words.take(OVERRULE))
    return cast.Introduce(do.Newcomer(name))


def _foe(words: Words, state: DicelessState) -> cast.Introduce[do.Newcomer]:
    hidden = words.take_last(HIDDEN)
    # A bare number is a total only at the end of the line, so "Guard 2 total 3" is the second guard.
    named = foe_name(
        words,
        lambda word: (
            _ends_name(word) or _AFTER_FOE.fullmatch(fold(words.remainder).replace(f" {HIDDEN}", ""))
        ),
    )
    _refuse_scores(words)
    hidden, plural = hidden or named.hidden, False
    premade, traits, total, copies, unarmed = "", Counter[str](), None, 1, False
    while words:
        if COUNT.fullmatch(words.peek()):
            copies = count(words)
        elif words.peek() in ("armed", "unarmed"):
            unarmed = words.word("arms").casefold() == "unarmed"
        elif words.take(HIDDEN):
            hidden = True
        elif words.take(PLURAL):
            plural = True
        elif words.take("total") or words.at_number():
            total = words.number("total", -MAX_NUMBER, MAX_NUMBER)
        elif words.take("premade"):
            premade = words.pick(state.book.premades, "pre-made character")
        elif words.take("with"):
            traits.update(_traits(words, state))
        else:
            break
    return cast.Introduce(
        do.Newcomer(named.name, True, premade, dict(traits), total, hidden, unarmed, copies, plural)
    )


def _remove(words: Words, state: DicelessState) -> Intent:
    sheet = state.sheets[character(words, state)]
    if not words:
        return cast.Remove(sheet.name)
    trait = words.pick(sheet.traits, f"Characteristic of {sheet.name}'s")
    return do.PutBack(sheet.name, trait) if sheet.draft else do.Impose(sheet.name, trait, -1)


VERBS: tuple[Verb[DicelessState], ...] = (
    Verb(
        "hero NAME [premade LABEL | with TRAIT, TRAIT x2] [overrule]",
        "Make a hero. With only a name, build them with buy and then finish.",
        _hero,
    ),
    Verb(
        "foe NAME [total N] [xCOUNT] [unarmed] [premade LABEL] [with TRAIT, TRAIT] [plural] [hidden]",
        "Make an NPC, with no budget. A name and a total are enough.",
        _foe,
    ),
    Verb(
        "finish NAME [overrule]",
        "Finish building a hero. They keep the Luck that is left.",
        lambda words, state: do.Finish(character(words, state), overrule=words.take(OVERRULE)),
        do.Finish,
    ),
    Verb(
        "buy NAME TRAIT[, TRAIT] [overrule]",
        "Buy Characteristics with Luck, or take a flaw and its refund.",
        lambda words, state: do.Buy(
            character(words, state), _traits(words, state), overrule=words.take(OVERRULE)
        ),
        do.Buy,
    ),
    Verb(
        "impose NAME TRAIT",
        "As the GM, add a Characteristic or a madness, with no cost or refund.",
        lambda words, state: do.Impose(character(words, state), trait_name(words, state.book)),
    ),
    Verb(
        "remove NAME [TRAIT]",
        "As the GM, remove one copy of a Characteristic, or the whole character.",
        _remove,
        do.PutBack,
    ),
    profile_verb(character),
    cast.sheet_verb(character),
    *cast.hiding_verbs(character),
)
