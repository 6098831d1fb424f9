"""Between naming a contest and throwing it: ticks, Luck, the GM's bid, and doing without the throw."""

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.view import Odds
from game.core.wording import sentence, sum_text
from game.core.words import Words
from game.kit.commands import Verbs
from game.kit.ruleset import Answer, Change, Context, Handler
from game.rulesets.diceless import bouts, fight, luck, melee, scene, throwing, totals
from game.rulesets.diceless.bouts import Bout, Corner
from game.rulesets.diceless.sheet import MAX_NUMBER
from game.rulesets.diceless.state import Fight, State
from game.rulesets.diceless.verbs import contests, reading
from game.rulesets.diceless.verbs.clauses import USAGE, Clauses
from game.rulesets.diceless.verbs.reading import told

VERBS: Verbs[Handler[State]] = Verbs()


def _due(state: State) -> list[Bout]:
    if due := bouts.due(state):
        return due
    raise Refusal("No throw is due. Start one first, with act, melee or shoot.")


def _corner(state: State, words: Words) -> Corner:
    _due(state)
    name = reading.character(state, words).name
    if corner := bouts.corners(state).get(name):
        return corner
    raise Refusal(f"{name} has no part in this throw. Name {' or '.join(bouts.corners(state))}.")


def _ticked(state: State, corner: Corner, words: Words) -> Change[State]:
    clauses = Clauses(state, words, {})
    after = bouts.with_side(state, corner.side, clauses.side(corner.side))
    overrules = clauses.enforced()
    if clauses.willed and after.action:
        after = replace(after, action=replace(after.action, important=True))
    terms = bouts.corner_terms(after, bouts.corners(after)[corner.side.name])
    return Change(
        after, [*overrules, Event(Kind.ASIDE, f"{corner.side.name}: {sum_text(terms, totals.total(terms))}.")]
    )


@VERBS.add(f"tick NAME {USAGE}", "Change what counts for someone in the throw that is due.")
def _tick(state: State, words: Words, context: Context) -> Change[State]:
    return _ticked(state, _corner(state, words), words)


@VERBS.add(
    f"oppose NAME {USAGE}", "Add an opponent to the action that is due. Their total is the Difficulty."
)
def _oppose(state: State, words: Words, context: Context) -> Change[State]:
    name, deed = reading.character(state, words).name, state.action
    if not deed or deed.target:
        raise Refusal("There is no action to oppose. Start one with act.")
    if name in deed.names:
        raise Refusal(f"{name} is in this action already. Change their sum with tick.")
    after = replace(state, action=replace(deed, opponents=(*deed.opponents, totals.Side(name))))
    return _ticked(after, bouts.corners(after)[name], words)


@VERBS.add("luck NAME N [overrule]", "Spend up to 2 of a hero's Luck on the throw that is due.")
def _luck(state: State, words: Words, context: Context) -> Change[State]:
    corner = _corner(state, words)
    amount = words.number("Luck", 0, MAX_NUMBER)
    return _ticked(state, corner, Words(f"luck {amount} {reading.OVERRULE * words.take(reading.OVERRULE)}"))


@VERBS.add(
    "bid N [NAME][, N NAME] [overrule]",
    "Spend up to 2 of the GM's Luck on a Difficulty or an NPC. It is hidden until the reveal.",
    secret=True,
)
def _bid(state: State, words: Words, context: Context) -> Change[State]:
    """One line holds every bid and replaces the last, so that no refusal depends on a hidden one."""
    due = _due(state)
    corners = (corner for bout in due for corner in (bout.first, bout.second) if corner)
    spent = {corner.side.name: corner.side.luck for corner in corners if corner.sheet.npc}
    bids: dict[str, int] = {}
    while not bids or words.take(","):
        amount = words.number("bid", 0, MAX_NUMBER)
        words.take("for")
        bids[words.maybe(name for bout in due for name in bout.names) or bouts.backed(due[0])] = amount
    overruled = words.take(reading.OVERRULE)
    breaches = [*luck.over_cap(max(amount + spent.get(name, 0) for name, amount in bids.items()))]
    breaches += luck.over_held("The GM", sum(bids.values()), state.gm_luck)
    reading.enforced(breaches, overruled)  # recording an overrule now would give the size of the bid away
    after = replace(state, bids=bids)
    hidden = state.settings.luck_bids == "hidden"
    return told(
        after, "The GM has bid." if hidden else f"The GM bids. {contests.sums_text(after)}", Kind.ASIDE
    )


@VERBS.add("difficulty N", "Change the Difficulty of the action or shot that is due.")
def _difficulty(state: State, words: Words, context: Context) -> Change[State]:
    bout, level = _due(state)[0], contests.difficulty(words)
    if bout.second:
        raise Refusal(
            f"{bout.names[1]}'s total is the Difficulty. Move it with: tick {bout.names[1]} shift 1"
        )
    if state.action:
        after = replace(state, action=replace(state.action, difficulty=level))
    else:
        aims, name = state.fight.aims, bout.names[0]
        after = state.with_fight(aims={**aims, name: replace(aims[name], difficulty=level)})
    return told(after, f"The Difficulty is {level}.", Kind.ASIDE)


@VERBS.add(
    "situation important|close|dim|hopeless [on|off]",
    "Say that an action matters, for the Willed Traits, or how a melee is fought.",
)
def _situation(state: State, words: Words, context: Context) -> Change[State]:
    name = words.pick(("important", *melee.SITUATIONS), "situation")
    on = not words or words.pick(("on", "off"), "setting") == "on"
    if name == "important":
        if not state.action:
            raise Refusal("No action is due, and a fight always matters. Start one with act.")
        after = replace(state, action=replace(state.action, important=on))
    elif state.fight.pairs:
        now = (each for each in melee.SITUATIONS if (on if each == name else each in state.fight.situations))
        after = state.with_fight(situations=tuple(now))
    else:
        raise Refusal("Nobody is in a melee. Start one first.")
    return told(after, contests.sums_text(after), Kind.ASIDE)


@VERBS.add("skip", "Do without the throw that is due: it counts 0.")
def _skip(state: State, words: Words, context: Context) -> Change[State]:
    _due(state)
    return throwing.skip(state)


@VERBS.add("decide success|failure|neither", "Say what happens at a margin of zero.")
def _decide(state: State, words: Words, context: Context) -> Change[State]:
    if not state.undecided:
        raise Refusal("There is nothing to decide: that is for an action that ends at a margin of zero.")
    choice = words.pick(("success", "failure", "neither"), "outcome")
    asked, state = state.undecided[0], replace(state, undecided=state.undecided[1:])
    text, lines = "Neither success nor failure.", list[str]()
    if choice != "neither":
        state, headline, lines = throwing.conclude(state, asked.action, asked.rival, choice == "success")
        text = sentence(headline)
    return told(replace(state, verdict=text), " ".join((f"The GM decides. {text}", *lines)), Kind.VERDICT)


@VERBS.add("order", "Read out the throws that are left in this round of the fight.")
def _order(state: State, words: Words, context: Context) -> Answer:
    return Answer("\n".join(scene.order(state)) or "Nobody is fighting.")


@VERBS.add("odds", "The first side's chances in the throw that is due, before any hidden bid.")
def _odds(state: State, words: Words, context: Context) -> Answer:
    """No way of throwing beats a random one, so a win, a tie and a loss have a third each."""
    bout = _due(state)[0]
    first, second = map(totals.total, bouts.sums(state, bout))
    swing = totals.swing(bool(bout.second), state.settings)
    margins = [first - second + throw * swing for throw in (1, 0, -1)]
    ahead, level = sum(margin > 0 for margin in margins) / 3, margins.count(0) / 3
    won, tied, lost = margins
    text = (
        f"{bout.names[0]} comes out ahead {ahead:.0%} of the time, and level {level:.0%}. "
        f"The margin is {won} on a won throw, {tied} on a tie and {lost} on a lost one."
    )
    return Answer(text, Odds(ahead, ahead, level))


@VERBS.add("leave NAME", "Take someone out of the fight.")
def _leave(state: State, words: Words, context: Context) -> Change[State]:
    name = reading.character(state, words).name
    if not any(name in side for side in state.fight.sides):
        raise Refusal(f"{name} is not in a fight.")
    return told(fight.without(state, name), f"{name} leaves the fight.")


@VERBS.add("end", "Call off the action that is due, or else end the fight or put its result away.")
def _end(state: State, words: Words, context: Context) -> Change[State]:
    if state.action:
        return told(state.afresh(), "The action is called off.")
    if state.fight.on:
        return told(at_peace(state), "The fight breaks off.", Kind.VERDICT)
    if not (state.verdict or state.undecided):
        raise Refusal("There is no action or fight to end.")
    return told(at_peace(state), "On with the story.", Kind.ASIDE)


def at_peace(state: State) -> State:
    return replace(state.afresh(), fight=Fight(), rounds_fought={}, unfinished=(), last_sides=((), ()))
