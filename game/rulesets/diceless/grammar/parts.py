"""What the commands share: characters, Characteristics, counts, lists and Difficulties."""

import re
from collections.abc import Collection, Iterable, Iterator

from game.core.words import MAX_NAME_CHARS, Words, fold
from game.rulesets.diceless.rules import action
from game.rulesets.diceless.rules.catalogue import Catalogue, spellings
from game.rulesets.diceless.rules.sheet import MAX_NUMBER
from game.rulesets.diceless.state import DicelessState

OVERRULE = "overrule"
_LOOK_AHEAD_CHARS = 2 * MAX_NAME_CHARS  # more than any name, with its quotes and spaces
COUNT = re.compile(r"[x×](\d{1,9})")


def character(words: Words, state: DicelessState) -> str:
    cure = "" if state.sheets else "Make one first, as in: hero Garth premade fighter"
    return words.pick(state.sheets, "character", cure)


def trait_name(words: Words, book: Catalogue) -> str:
    names = spellings(book.traits, book.traits)
    return names[words.pick(names, "Characteristic", "Type catalogue to list them, or invent it with trait.")]


def count(words: Words) -> int:
    """An optional "x3" or "twice"."""
    if words.take("twice"):
        return 2
    if not (match := COUNT.fullmatch(words.peek())):
        return 1
    words.word("count")
    if not 1 <= int(match[1]) <= MAX_NUMBER:
        raise words.misuse(f"A count must be from 1 to {MAX_NUMBER}.")
    return int(match[1])


def each_listed(words: Words, options: Iterable[str], ends: Collection[str]) -> Iterator[None]:
    """Steps through "A, B and C". A list ends at one of `ends`, unless an option is spelt from there."""
    spelt, endings = (tuple(f"{fold(name)} " for name in names) for names in (options, ends))
    yield
    while True:
        while words.take(",", "and"):
            continue
        ahead = fold(re.sub('[,"“”]', " ", words.remainder[:_LOOK_AHEAD_CHARS])) + " "
        if not words or (ahead.startswith(endings) and not ahead.startswith(spelt)):
            return
        yield


def difficulty(words: Words) -> int:
    if words.at_number() or not words or words.peek()[:1].isdigit():
        return words.number("Difficulty", 0, action.MOST_DIFFICULT)
    return action.DIFFICULTIES[words.pick(action.DIFFICULTIES, "Difficulty")]
