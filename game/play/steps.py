"""One step of play: a table and an intent in, a new table and events out.

The rules here are those that all games share. Any other intent goes to the ruleset.
"""

from dataclasses import replace as changed
from functools import partial

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.intents import PUBLIC, Intent
from game.core.prose import state_text
from game.core.view import Input, Thrower, as_one
from game.core.words import unknown
from game.kit.pictures import picture_id
from game.kit.ruleset import Answer, Change, Context, Rules, Throws
from game.play import company, computer, identities
from game.play import events as said
from game.play.absorbing import absorb
from game.play.computer import Style
from game.play.intents import ChangeGame, Lock, ReadOut, SetPortrait, Stats, Throw, Unlock
from game.play.table import Table
from game.play.tally import Tally

RULES: Rules[Table] = Rules(company.RULES)


def step(table: Table, intent: Intent, context: Context) -> Change[Table] | Answer:
    ruleset = table.ruleset
    if shared := RULES.get(type(intent)):
        outcome = shared(table, intent, context)
    elif own := ruleset.rules.get(type(intent)):
        outcome = own(table.state, intent, context)
        if isinstance(outcome, Change):
            outcome = absorb(table, ruleset.settle(table.state, outcome), context.person)
    else:
        raise Refusal(f"That belongs to another game. This one is {ruleset.title}.")
    return outcome if isinstance(outcome, Answer) else _with_computers(outcome, context)


def due(table: Table, context: Context) -> Change[Table] | None:
    change = table.ruleset.due(table.state, context.now_s)
    return change and _with_computers(absorb(table, change), context)


def reveal(table: Table, throws: Throws, context: Context) -> Change[Table]:
    """Resolve the first pairings with these throws."""
    change = table.ruleset.resolve(table.state, throws, context)
    thrown = [side.name for pairing in table.pairings[: len(throws)] for side in pairing]
    locks = {name: gesture for name, gesture in table.locks.items() if name not in thrown}
    met: dict[tuple[str, Gesture], list[Gesture]] = {}
    for result in change.results:
        for side, rival in (result.sides, result.sides[::-1]):
            if side.gesture and rival.gesture and not result.void:
                met.setdefault((side.name, side.gesture), []).append(rival.gesture)
    tallies = dict(table.tallies)
    for (name, gesture), rivals in met.items():  # one throw against many counts once, by the middle result
        middle = sorted(rivals, key=gesture.against)[len(rivals) // 2]
        tallies[name] = tallies.get(name, Tally()).after(gesture, middle)
    return _with_computers(absorb(replace(table, tallies=tallies, locks=locks), change), context)


def chosen_afresh(table: Table, context: Context) -> Table:
    """The computer takes back its locks and chooses again. Nothing that is public changes."""
    own = {name for name, thrower in table.throwers().items() if thrower.input is Input.COMPUTER}
    if not own:
        return table
    locks = {name: gesture for name, gesture in table.locks.items() if name not in own}
    # From the same habits the learner would draw the same conclusion.
    styles = {name: Style.RANDOM if style is Style.LEARNER else style for name, style in table.styles.items()}
    chosen = _with_computers(Change(replace(table, locks=locks, styles=styles)), context)
    return replace(table, locks=chosen.state.locks)


def _with_computers(change: Change[Table], context: Context) -> Change[Table]:
    """The computer commits as soon as its throw is due, before any countdown."""
    table = change.state
    locks = dict(table.locks)
    for pairing in table.pairings:
        for me, rival in (pairing, pairing[::-1]):
            if me.input is Input.COMPUTER and me.name not in locks:
                best = partial(table.ruleset.best_mix, table.state, me.name)
                habits = table.tallies.get(rival.name, Tally())
                locks[me.name] = computer.choose(table.style_of(me), me, rival, habits, best, context.random)
    return change if locks == table.locks else changed(change, state=replace(table, locks=locks))


@RULES.add(ChangeGame)
def _game(table: Table, wish: ChangeGame, context: Context) -> Change[Table]:
    after = table
    if wish.game != table.game:
        lore = replace(table.lore.moved_on(), stakes="")
        after = replace(table, game=wish.game, locks={}, reveal=(), lore=lore)
    return Change(identities.settled(after), [said.GameChosen(wish.game, after.ruleset.title)])


@RULES.add(Throw)
def _throw(table: Table, wish: Throw, context: Context) -> Change[Table]:
    def thrown(thrower: Thrower) -> Gesture:
        if gesture := wish.shapes.get(thrower.name) or table.locks.get(thrower.name):
            return gesture
        if len(thrower.live) == 1:
            return thrower.live[0]
        raise Refusal(f"{thrower.name} has not locked a throw. Give their shape, or lock it first.")

    due = table.due_pairings()
    due = due if as_one(due) else due[: wish.duels]
    return reveal(table, [(thrown(a), thrown(b)) for a, b in due], context)


@RULES.add(Lock)
def _lock(table: Table, wish: Lock, context: Context) -> Change[Table]:
    """A lock moves play on, unless it is a phone's: its player may be well ahead of the story."""
    if wish.gesture not in table.thrower(wish.name).live:
        raise Refusal(f"{wish.name} cannot throw an exhausted attribute. Choose another.")
    shown = table.reveal if context.by_a_player else ()
    after = replace(table, locks={**table.locks, wish.name: wish.gesture}, reveal=shown)
    return Change(after, [said.Locked(wish.name)])


@RULES.add(Unlock)
def _unlock(table: Table, wish: Unlock, context: Context) -> Change[Table] | Answer:
    if not table.thrower(wish.name).locked:
        return Answer(f"{wish.name} had not locked a throw.")
    locks = {name: gesture for name, gesture in table.locks.items() if name != wish.name}
    return Change(replace(table, locks=locks), [said.Unlocked(wish.name)])


@RULES.add(SetPortrait)
def _portrait(table: Table, wish: SetPortrait, context: Context) -> Change[Table]:
    if not (key := table.id_of(wish.name)):
        raise unknown(wish.name, table.seen_by(PUBLIC).is_hero, "character")
    others = {other: each for other, each in table.portraits.items() if other != key}
    if not wish.picture:
        return Change(replace(table, portraits=others), [said.PortraitTaken(wish.name)])
    after = replace(table, portraits=others | {key: picture_id(wish.picture)})
    return Change(after, [said.PortraitSet(wish.name)], pictures=[wish.picture])


@RULES.add(Stats)
def _stats(table: Table, wish: Stats, context: Context) -> Answer:
    names = [wish.name] if wish.name else table.tallies
    lines = [table.tallies.get(name, Tally()).describe(name) for name in names]
    return Answer("\n".join(lines) or "Nobody has thrown yet.")


@RULES.add(ReadOut)
def _read_out(table: Table, wish: ReadOut, context: Context) -> Answer:
    return Answer(state_text(table.view(viewer=context.viewer)))
