"""One step of play: a table and a command in, a new table and events out.

The verbs here are those that all games share. Any other goes to the ruleset.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.gestures import Gesture
from game.core.view import Input, Pairing, Thrower, View
from game.core.wording import result_text, state_text
from game.core.words import Words, fold
from game.kit.commands import Command, Verb, Verbs
from game.kit.ruleset import Answer, Change, Context, Handler, Throws, rulesets
from game.play import computer
from game.play.computer import Style
from game.play.table import Table
from game.play.tally import Tally

VERBS: Verbs[Handler[Table]] = Verbs()
AS_LOCKED = "-"  # stands in `throw` for a side that is locked, or has one gesture left


def find_verb(table: Table, name: str) -> Verb[Any] | None:
    return VERBS.get(name) or table.ruleset.verbs.get(name)


def step(table: Table, verb: Verb[Any], command: Command, context: Context) -> Change[Table] | Answer:
    words = verb.words(command)
    shared = verb is VERBS.get(verb.name)
    outcome: Change[Any] | Answer = verb.handler(table if shared else table.state, words, context)
    words.end()
    if isinstance(outcome, Answer):
        return outcome
    return _with_computers(outcome if shared else _absorb(table, outcome), context)


def due(table: Table, context: Context) -> Change[Table] | None:
    change = table.ruleset.due(table.state, context.now_s)
    return change and _with_computers(_absorb(table, change), context)


def reveal(table: Table, throws: Throws, context: Context) -> Change[Table]:
    """Resolve the first pairings with these throws."""
    change = table.ruleset.resolve(table.state, throws, context)
    tallies, locks = dict(table.tallies), dict(table.locks)
    void = {side.name for result in change.results if result.void for side in result.sides}
    for pairing, pair in zip(table.pairings(), throws, strict=False):
        for thrower, gesture, rival in zip(pairing, pair, reversed(pair), strict=True):
            if thrower.name not in void:
                tallies[thrower.name] = tallies.get(thrower.name, Tally()).after(gesture, rival)
            locks.pop(thrower.name, None)
    return _with_computers(_absorb(replace(table, tallies=tallies, locks=locks), change), context)


def read_gesture(words: Words, thrower: Thrower) -> Gesture:
    """By shape, initial or attribute. The refusal does not repeat the word, which may be a secret."""
    names = {fold(thrower.labels[gesture.position]): gesture for gesture in Gesture}
    names |= {name: gesture for gesture in Gesture for name in (gesture.value, gesture[0])}
    if name := words.maybe(names):
        return names[name]
    raise words.misuse("A throw is rock, paper or scissors.")


def _absorb(table: Table, change: Change[Any]) -> Change[Table]:
    """Put a ruleset's change on the table."""
    after = replace(table, states={**table.states, table.game: change.state})
    if change.renamed:
        after = after.renamed(*change.renamed)
    if change.results:
        after = replace(after, reveal=tuple(change.results), throws=table.throws + 1)
    elif any(event.kind in (Kind.CONTEST, Kind.NIGHT) for event in change.events):
        after = replace(after, reveal=(), locks={})
    elif table.reveal and _put_away(table.view(), after.view()):
        after = replace(after, reveal=())
    throwers = after.throwers()
    # Whether a lock survives must not depend on its shape, or its going would give the shape away.
    before = table.throwers()
    locks = {
        name: gesture
        for name, gesture in after.locks.items()
        if name in throwers and throwers[name].live == before[name].live
    }
    reveals = [Event(Kind.REVEAL, result_text(result)) for result in change.results]
    return Change(replace(after, locks=locks), (*reveals, *change.events), change.results)


def _put_away(before: View, after: View) -> bool:
    """The finished contest has left the table."""
    cards_changed = before.sides != after.sides and not after.pairings
    return cards_changed or bool(before.verdict and not after.verdict)


def _with_computers(change: Change[Table], context: Context) -> Change[Table]:
    """The computer commits as soon as its throw is due, before any countdown."""
    table = change.state
    locks = dict(table.locks)
    for pairing in table.pairings():
        for me, rival in (pairing, pairing[::-1]):
            if me.input is Input.COMPUTER and not me.locked:
                best = partial(table.ruleset.best_mix, table.state, me.name)
                habits = table.tallies.get(rival.name, Tally())
                locks[me.name] = computer.choose(table.style_of(me), me, rival, habits, best, context.random)
    return Change(replace(table, locks=locks), change.events, change.results)


def _due_pairings(table: Table) -> tuple[Pairing, ...]:
    if pairings := table.pairings():
        return pairings
    prompt = table.view().prompt
    raise Refusal(f"Answer this first: {prompt}" if prompt else "No throw is due. Start a contest first.")


@VERBS.add("game NAME", "Change the game: rps, diceless or classic. Each keeps its own characters.")
def _game(table: Table, words: Words, context: Context) -> Change[Table]:
    name = words.pick(rulesets(), "game")
    after = table if name == table.game else replace(table, game=name, locks={}, reveal=())
    return Change(after, [Event(Kind.NOTE, f"The game is {after.ruleset.title}.")])


@VERBS.add("throw [SHAPE SHAPE]", "Reveal a throw, sides in the order named. Leave out any that is locked.")
def _throw(table: Table, words: Words, context: Context) -> Change[Table]:
    pairings = _due_pairings(table)
    typed = []
    while words:
        if not words.take(",", "vs"):
            typed.append(words.word("shape"))
    # A word for each side of the first few duels must not be shared out among the later ones.
    leading = [thrower for pairing in pairings for thrower in pairing][: len(typed)]
    in_order = all(word == AS_LOCKED or not each.locked for each, word in zip(leading, typed, strict=False))
    if typed and len(typed) % 2 == 0 and in_order:
        pairings = pairings[: len(typed) // 2]
    for count in range(len(pairings), 0, -1):
        throwers = [thrower for pairing in pairings[:count] for thrower in pairing]
        if given := _share_out(typed, throwers):
            gestures = [_thrown(table, thrower, given.get(thrower.name, AS_LOCKED)) for thrower in throwers]
            return reveal(table, list(zip(gestures[::2], gestures[1::2], strict=True)), context)
    waiting = " and ".join(thrower.name for thrower in pairings[0] if not thrower.locked)
    raise words.misuse(f"Give one shape each for {waiting}." if waiting else "Everyone is locked already.")


def _share_out(typed: Sequence[str], throwers: Sequence[Thrower]) -> dict[str, str] | None:
    """Match the words to everyone, or else to the unlocked, or else to those who have a choice."""
    unlocked = [thrower for thrower in throwers if not thrower.locked]
    for group in (throwers, unlocked, [thrower for thrower in unlocked if len(thrower.live) > 1]):
        if len(group) == len(typed):
            given = dict.fromkeys((thrower.name for thrower in throwers), AS_LOCKED)
            return given | {thrower.name: word for thrower, word in zip(group, typed, strict=True)}
    return None


def _thrown(table: Table, thrower: Thrower, word: str) -> Gesture:
    if word != AS_LOCKED:
        return read_gesture(Words(word), thrower)
    if thrower.locked:
        return table.locks[thrower.name]
    if len(thrower.live) == 1:
        return thrower.live[0]
    raise Refusal(f"{thrower.name} has not locked a throw. Give their shape, or lock it first.")


@VERBS.add("lock NAME SHAPE", "Choose a throw in secret. It is hidden until the reveal.", secret=True)
def _lock(table: Table, words: Words, context: Context) -> Change[Table]:
    _due_pairings(table)
    throwers = table.throwers()
    unlocked = [name for name, thrower in throwers.items() if not thrower.locked]
    name = words.maybe(throwers) or (unlocked[0] if len(unlocked) == 1 else None)
    if name is None:
        raise words.misuse(f"Name who is locking: {' or '.join(throwers)}.")
    gesture = read_gesture(words, throwers[name])
    if gesture not in throwers[name].live:
        raise Refusal(f"{name} cannot throw an exhausted attribute. Choose another.")
    after = replace(table, locks={**table.locks, name: gesture}, reveal=())
    return Change(after, [Event(Kind.ASIDE, f"{name} is locked.")])


@VERBS.add(
    "input NAME hand|keys|mouse|gamepad|switch|computer [random|optimal|learner]", "Say how someone throws."
)
def _input(table: Table, words: Words, context: Context) -> Change[Table]:
    name = words.pick({**table.view().characters, **table.throwers()}, "character")
    method = Input.KEYS if words.take("keyboard") else Input(words.pick(Input, "input"))
    styles, text = dict(table.styles), f"{name} throws by {method}."
    if method is Input.COMPUTER:
        styles[name] = Style(words.pick(Style, "style")) if words else Style.RANDOM
        text = f"The computer throws for {name} ({styles[name]})."
    changed = {name, *(each.name for each in table.throwers().values() if each.stands_for == name)}
    locks = {other: gesture for other, gesture in table.locks.items() if other not in changed}
    after = replace(table, inputs={**table.inputs, name: method}, styles=styles, locks=locks)
    return Change(after, [Event(Kind.ASIDE, text)])


@VERBS.add("say TEXT", "Put a line of the story in the chronicle.")
def _say(table: Table, words: Words, context: Context) -> Change[Table]:
    return Change(table, [Event(Kind.STORY, words.rest("text"))])


@VERBS.add("stats [NAME]", "Show what each player has thrown, and how it went.")
def _stats(table: Table, words: Words, context: Context) -> Answer:
    names = [words.pick({**table.tallies, **table.view().characters}, "player")] if words else table.tallies
    lines = [table.tallies.get(name, Tally()).describe(name) for name in names]
    return Answer("\n".join(lines) or "Nobody has thrown yet.")


@VERBS.add("state", "Read out the characters and whose throw it is.")
def _state(table: Table, words: Words, context: Context) -> Answer:
    return Answer(state_text(table.view()))
