"""Commands that start, steer and end a conflict."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.view import Result
from game.core.wording import listed
from game.core.words import Words, find, fold
from game.kit.commands import Verbs
from game.kit.ruleset import Answer, Change, Context, Handler, Throws
from game.rulesets.rps import odds, reading, rounds
from game.rulesets.rps.conflict import Conflict, Lineup, Question, settled
from game.rulesets.rps.muster import muster
from game.rulesets.rps.state import State

VERBS: Verbs[Handler[State]] = Verbs()
_SHOWDOWN = ("Lucky Larry", "Whiskey Joe")


def resolve(state: State, throws: Throws, context: Context) -> Change[State]:
    conflict, results = rounds.play(running(state), throws, state.genre, state.rules)
    return moved_on(state, conflict, [], results)


def running(state: State) -> Conflict:
    if state.running is None:
        raise Refusal("No conflict is under way. Start one first.")
    return state.running


def moved_on(
    state: State, conflict: Conflict, events: Sequence[Event], results: Sequence[Result] = ()
) -> Change[State]:
    """If that was the end of the conflict, give the verdict and hand its defeated heroes to the GM."""
    conflict = settled(conflict) if not conflict.over else conflict
    if not conflict.over:
        return Change(replace(state, conflict=conflict), events, results)
    fallen = tuple(
        name
        for fighter in conflict.fighters.values()
        for name in fighter.characters
        if not any(fighter.left) and not fighter.drew and state.characters[name].is_hero
    )
    after = replace(state, conflict=replace(conflict, questions=()), fallen=fallen)
    return Change(after, [*events, Event(Kind.VERDICT, conflict.verdict)], results)


def _begin(state: State, lineup: Lineup) -> Change[State]:
    conflict = muster(lineup, state.characters)
    back = (replace(state.characters[name], fate="") for side in lineup.sides for name in side)
    after = replace(state.with_characters(*back), conflict=conflict, lineup=lineup, fallen=())
    first, second = map(listed, lineup.sides)
    events = [Event(Kind.CONTEST, f"{first} against {second}{', in separate duels' * conflict.duels}.")]
    return Change(after, [*events, *(Event(Kind.ASIDE, line) for line in odds.warnings(conflict))])


def _answered(conflict: Conflict, question: Question) -> Conflict:
    return replace(conflict, questions=tuple(each for each in conflict.questions if each is not question))


@VERBS.add(
    "conflict NAME[, NAME] vs NAME[, NAME] [rotate|pooled|duels]",
    "Start a conflict; party means every hero. Everyone recovers first.",
)
def _conflict(state: State, words: Words, context: Context) -> Change[State]:
    return _begin(state, reading.lineup(words, state))


@VERBS.add("rematch", "Start the last conflict again.")
def _rematch(state: State, words: Words, context: Context) -> Change[State]:
    if state.lineup is None:
        raise Refusal("There is no conflict to play again. Start a new one.")
    return _begin(state, state.lineup)


@VERBS.add("showdown", "Start the ready-made duel: Lucky Larry against Whiskey Joe.")
def _showdown(state: State, words: Words, context: Context) -> Change[State]:
    larry, joe = (
        state.characters[known] if (known := find(name, state.characters)) else state.sample(name)
        for name in _SHOWDOWN
    )
    cast = state.with_characters(replace(larry, fate=""), replace(joe, fate=""))
    genre = "Western" if state.genre_name == "Plain" else state.genre_name
    return _begin(replace(cast, genre_name=genre), Lineup(((larry.name,), (joe.name,)), "rotate"))


@VERBS.add(
    "odds [NAME[, NAME] vs NAME[, NAME] [rotate|pooled|duels]]",
    "The first side's chances: from here on, or in a conflict not yet begun.",
)
def _odds(state: State, words: Words, context: Context) -> Answer:
    if state.running and not words:
        return odds.report(state.running)
    lineup = reading.lineup(words, state) if words else state.lineup
    if lineup is None:
        raise words.misuse("No conflict is under way, so name both sides.")
    return odds.report(muster(lineup, state.characters))


@VERBS.add("concede NAME", "Give up between rounds, on the GM's terms.")
def _concede(state: State, words: Words, context: Context) -> Change[State]:
    conflict = running(state)
    standing = [fighter for fighter in conflict.fighters.values() if fighter.standing]
    names = dict.fromkeys(name for fighter in standing for name in (fighter.name, *fighter.characters))
    name = words.pick(names, "fighter")
    giving_up = [replace(each, conceded=True) for each in standing if name in (each.name, *each.characters)]
    verb = "concede" if len(giving_up) > 1 or giving_up[0].plural else "concedes"
    event = Event(Kind.NOTE, f"{listed([each.name for each in giving_up])} {verb}.")
    return moved_on(state, conflict.with_fighters(*giving_up), [event])


@VERBS.add("end", "End the conflict here, with no winner.")
def _end(state: State, words: Words, context: Context) -> Change[State]:
    if "night" in fold(words.remainder):
        raise Refusal("Say how the night went: night won, or night lost.")
    return moved_on(state, replace(running(state), bouts=()), [])


@VERBS.add("turn NAME", "Let another of the party throw next, or bring their duel to the front.")
def _turn(state: State, words: Words, context: Context) -> Change[State]:
    conflict = running(state)
    name = words.pick(conflict.may_throw_next, "fighter")
    if conflict.duels:
        bouts = sorted(conflict.bouts, key=lambda bout: name not in bout.names)
    else:
        first, second = conflict.bouts[0].names
        bouts = [
            replace(conflict.bouts[0], names=(name, second) if name in conflict.sides[0] else (first, name))
        ]
    return moved_on(state, replace(conflict, bouts=tuple(bouts)), [Event(Kind.ASIDE, f"{name} throws next.")])


@VERBS.add(
    "stall continue|charge|end", "After a run of ties: go on, take 1 off both sides, or end the scene."
)
def _stall(state: State, words: Words, context: Context) -> Change[State]:
    conflict = running(state)
    question = next((each for each in conflict.questions if each.kind != "forfeit"), None)
    if question is None:
        raise Refusal("The conflict has not stalled. Throw again, or end it.")
    conflict = _answered(conflict, question)
    match words.pick(("continue", "charge", "end"), "choice"):
        case "charge":
            conflict, lines = rounds.charge(conflict, question.names, question.gesture, state.genre)
            return moved_on(
                state, conflict, [Event(Kind.NOTE, " ".join(("The GM charges both sides.", *lines)))]
            )
        case "end":
            others = tuple(bout for bout in conflict.bouts if conflict.duels and bout.names != question.names)
            events = [Event(Kind.NOTE, f"{listed(question.names)} break off.")]
            return moved_on(state, replace(conflict, bouts=others), events)
    return moved_on(state, conflict, [Event(Kind.ASIDE, "The conflict goes on.")])


@VERBS.add("forfeit ATTRIBUTE", "Choose the point lost for throwing an exhausted attribute.")
def _forfeit(state: State, words: Words, context: Context) -> Change[State]:
    conflict = running(state)
    if (question := conflict.forfeit) is None:
        raise Refusal("Nobody owes a forfeit. Throw again.")
    name, gesture = question.names[0], reading.attribute(words, state.genre)
    conflict, lines = rounds.charge(_answered(conflict, question), [name], gesture, state.genre)
    if not lines:
        raise Refusal(f"{name} has no {state.genre.label(gesture)} left. Choose another attribute.")
    return moved_on(state, conflict, [Event(Kind.NOTE, lines[0])])
