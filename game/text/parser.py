"""The one place where a typed line becomes an intent, whichever surface it came by."""

from contextlib import suppress

from game.core.errors import Refusal, Unmatched
from game.core.intents import Actor, Intent, Own
from game.core.words import MAX_LINE_CHARS, Words, fold, printable, unknown
from game.kit.verbs import MASK
from game.referee import faults, roles
from game.referee.ledger import only_asks
from game.referee.referee import Referee
from game.referee.reply import Reply
from game.rulesets.games import GAMES, ruleset_of
from game.text.grammar import VERBS, Typist


def run(referee: Referee, actor: Actor, line: str) -> Reply:
    return referee.submit(actor, *parse(referee, actor, line))


def parse(referee: Referee, actor: Actor, line: str) -> tuple[Intent, str]:
    """The intent, and the line as it may be quoted.

    On a public screen the GM may give orders about a hidden foe. But a question, and any suggestion of a
    name, are read as if there were none.
    """
    with faults.contained():
        if actor.gm and not actor.private:
            with suppress(Unmatched):
                intent, quoted = _read(Typist(referee, actor, giving_orders=True), line)
                if not only_asks(intent):
                    return intent, quoted
        return _read(Typist(referee, actor), line)


def _read(typist: Typist, line: str) -> tuple[Intent, str]:
    if len(line) > MAX_LINE_CHARS:
        raise Refusal(f"That line is too long. Keep a command under {MAX_LINE_CHARS} characters.")
    head, *rest = printable(line.strip().lstrip("\ufeff/")).split(maxsplit=1) or [""]
    if not head:
        raise Refusal("That line is empty. Type help for the commands.")
    name = fold(head)
    if (verb := typist.verbs().get(name)) is None:
        if games := [game for game in GAMES if any(verb.name == name for verb in ruleset_of(game).verbs)]:
            raise Refusal(f'"{name}" belongs to another game. Change to it first: game {games[-1]}')
        raise unknown(name, typist.verbs(), "command", "Type help to list them.")
    if not roles.may_ever(typist.actor, verb.makes):
        raise roles.not_allowed(typist.actor, verb.makes)
    words, subject = Words("".join(rest), verb.usage), typist if verb in VERBS else typist.table.state
    try:
        intent = verb.read if isinstance(verb.read, Intent) else verb.read(words, subject)
        words.end()
    except Refusal:
        if issubclass(verb.makes, Own) and (other := _anothers_character(typist, Words("".join(rest)))):
            raise roles.not_theirs(other) from None
        raise
    return intent, " ".join((name, *([MASK] if verb.secret else rest)))


def _anothers_character(typist: Typist, words: Words) -> str | None:
    """If a player's words begin with one. That is their mistake, whatever else is wrong with the line."""
    actor, table = typist.actor, typist.table
    if actor.gm:
        return None
    own = {*actor.characters, *(name for name, each in table.throwers().items() if roles.plays(actor, each))}
    name = words.maybe(table.view().characters)
    return None if name in own else name


def is_quit(line: str) -> bool:
    return fold(line) in ("quit", "exit")
