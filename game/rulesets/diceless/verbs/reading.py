"""What the commands share: names of characters, Characteristics and gear, and the GM's overrule."""

import re
from collections.abc import Collection, Iterable, Iterator

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.words import Words, fold
from game.kit.ruleset import Change
from game.rulesets.diceless.catalogue import Catalogue, spellings
from game.rulesets.diceless.creation import Breach
from game.rulesets.diceless.sheet import MAX_NUMBER, Sheet
from game.rulesets.diceless.state import State

OVERRULE = "overrule"
COUNT = re.compile(r"[x×](\d{1,9})")


def character(state: State, words: Words) -> Sheet:
    cure = "" if state.sheets else "Make one first, as in: hero Garth premade fighter"
    return state.sheets[words.pick(state.sheets, "character", cure)]


def trait_name(book: Catalogue, words: Words) -> str:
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
        ahead = fold(re.sub('[,"“”]', " ", words.remainder)) + " "
        if not words or (ahead.startswith(endings) and not ahead.startswith(spelt)):
            return
        yield


def enforced(breaches: Iterable[Breach], overruled: bool) -> list[Event]:
    """Refuses, or else records what the GM let through."""
    text = " ".join(dict.fromkeys(breach.text for breach in breaches))
    if text and not overruled:
        raise Refusal(f"{text} The GM may {OVERRULE} this.")
    return [Event(Kind.EDIT, f"The GM overrules: {text}")] if text else []


def told(state: State, text: str, kind: Kind = Kind.NOTE) -> Change[State]:
    return Change(state, [Event(kind, text)])
