"""What a command bar needs while a line is being typed: completions, a hint, and secrets masked."""

import re

from game.core.gestures import Gesture
from game.core.words import fold, quote
from game.kit.commands import MASK, Verb
from game.kit.ruleset import rulesets
from game.referee.referee import Referee


def verb_of(referee: Referee, line: str) -> Verb[object] | None:
    """The verb, once it and a space have been typed."""
    head = re.match(r"[\s/]*(\S+)\s", line)
    return next((verb for verb in referee.verbs() if head and verb.name == fold(head[1])), None)


def masked(referee: Referee, line: str) -> str:
    """A secret's length would give it away, so the mask is always the same."""
    verb = verb_of(referee, line)
    return f"{verb.name} {MASK}" if verb and verb.secret else line


def completions(referee: Referee, line: str) -> list[str]:
    """Whole lines that this one could grow into, by one more word or name."""
    verb = verb_of(referee, line)
    if verb is None:
        return [f"{each.name} " for each in referee.verbs() if each.name.startswith(fold(line))]
    if verb.secret:
        return []
    table = referee.table
    options = [*referee.view.characters, *re.findall(r"\b[a-z_]{2,}\b", verb.usage)[1:]]
    options += [*Gesture, *table.ruleset.vocabulary(table.state)]
    options = {"game": [*rulesets()], "help": [each.name for each in referee.verbs()]}.get(verb.name, options)
    # A name may be several words long, so try the longest tail of the line first.
    for start in (match.end() for match in re.finditer(r"[\s,]+", line)):
        tail = line[start:].lstrip('"')
        typed = fold(tail) + " " * tail.endswith(" ")
        if found := [option for option in dict.fromkeys(options) if fold(option).startswith(typed)]:
            return [
                line[:start] + (quote(each) if re.search(r'[\s,"]', each) else each) + " " for each in found
            ]
    return []
