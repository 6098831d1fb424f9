"""What a command bar needs while a line is being typed: completions, a hint, and secrets masked."""

import re
from typing import Any

from game.core.gestures import Gesture
from game.core.words import fold, quote
from game.kit.verbs import MASK, Verb
from game.rulesets.games import GAMES
from game.text.grammar import Typist


def verb_of(typist: Typist, line: str) -> Verb[Any] | None:
    """The verb, once it and a space have been typed."""
    head = re.match(r"[\s/]*(\S+)\s", line)
    return typist.verbs().get(fold(head[1])) if head else None


def masked(typist: Typist, line: str) -> str:
    """A secret's length would give it away, so the mask is always the same."""
    verb = verb_of(typist, line)
    return f"{verb.name} {MASK}" if verb and verb.secret else line


def completions(typist: Typist, line: str) -> list[str]:
    """Whole lines that this one could grow into, by one more word or name."""
    verb = verb_of(typist, line)
    if verb is None:
        return [f"{name} " for name in typist.verbs() if name.startswith(fold(line))]
    if verb.secret:
        return []
    table = typist.table
    options = [*table.view().characters, *re.findall(r"\b[a-z_]{2,}\b", verb.usage)[1:]]
    options += [*Gesture, *table.ruleset.vocabulary(table.state)]
    options = {"game": [*GAMES], "help": [*typist.verbs()]}.get(verb.name, options)
    # A name may be several words long, so try the longest tail of the line first.
    for start in (match.end() for match in re.finditer(r"[\s,]+", line)):
        tail = line[start:].lstrip('"')
        typed = f"{fold(tail)} " if tail.endswith(" ") else fold(tail)
        if found := [option for option in dict.fromkeys(options) if fold(option).startswith(typed)]:
            return [
                line[:start] + (quote(each) if re.search(r'[\s,"]', each) else each) + " " for each in found
            ]
    return []
