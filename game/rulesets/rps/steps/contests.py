"""Starting, steering and ending a conflict."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event
from game.core.view import Result
from game.core.words import find
from game.kit import cast
from game.kit.ruleset import Answer, Change, Context, Rules, Throws
from game.rulesets.rps import intents as do
from game.rulesets.rps.contests import odds, throwing
from game.rulesets.rps.contests.muster import joined, muster, parted
from game.rulesets.rps.phrases import say
from game.rulesets.rps.rules.conflict import Conflict, Lineup, Question, settled
from game.rulesets.rps.state import RpsState

RULES: Rules[RpsState] = Rules()
_SHOWDOWN = ("Lucky Larry", "Whiskey Joe")


def resolve(state: RpsState, throws: Throws, context: Context) -> Change[RpsState]:
    conflict, results = throwing.play(state.under_way(), throws, state.genre, state.rules)
    return moved_on(state, conflict, [], results)


def moved_on(
    state: RpsState, conflict: Conflict, events: Sequence[Event], results: Sequence[Result] = ()
) -> Change[RpsState]:
    """If that was the end of the conflict, give the verdict. The GM chooses a defeated hero's fate."""
    conflict = settled(conflict) if not conflict.over else conflict
    if not conflict.over:
        return Change(replace(state, conflict=conflict), events, results)
    fighters = conflict.fighters.values()
    spared = {name for each in fighters if any(each.left) or each.drew for name in each.characters}
    down = [state.characters[name] for each in fighters for name in each.characters if name not in spared]
    fallen = tuple(each.name for each in down if each.is_hero)
    beaten = (replace(each, fate=each.fate or "defeated") for each in down if not each.is_hero)
    after = replace(state.with_characters(*beaten), conflict=replace(conflict, questions=()), fallen=fallen)
    return Change(after, [*events, say("verdict", verdict=conflict.verdict, winner=conflict.winner)], results)


def _lineup(state: RpsState, wish: do.BeginConflict | None) -> Lineup:
    if wish:
        first, second = (
            tuple(state.character(name).name for name in side) for side in (wish.first, wish.second)
        )
        return Lineup((first, second), wish.mode or state.rules.party_mode)
    if state.lineup is None:
        raise Refusal("There is no conflict to play again. Start a new one.")
    return state.lineup


def _begin(state: RpsState, lineup: Lineup) -> Change[RpsState]:
    conflict = muster(lineup, state.characters)
    back = (replace(state.characters[name], fate="") for side in lineup.sides for name in side)
    after = replace(state.with_characters(*back), conflict=conflict, lineup=lineup, fallen=())
    many = conflict.together and len(conflict.bouts) > 1
    began = say("began", first=lineup.sides[0], second=lineup.sides[1], duels=conflict.duels, together=many)
    advice = [say("hopeless", warning=line) for line in odds.warnings(conflict)]
    return Change(after, [began, *advice])


def _answered(conflict: Conflict, question: Question) -> Conflict:
    return replace(conflict, questions=tuple(each for each in conflict.questions if each is not question))


@RULES.add(do.BeginConflict)
def _fight(state: RpsState, wish: do.BeginConflict, context: Context) -> Change[RpsState]:
    return _begin(state, _lineup(state, wish))


@RULES.add(do.Rematch)
def _rematch(state: RpsState, wish: do.Rematch, context: Context) -> Change[RpsState]:
    return _begin(state, _lineup(state, None))


@RULES.add(do.Showdown)
def _showdown(state: RpsState, wish: do.Showdown, context: Context) -> Change[RpsState]:
    larry, joe = (
        state.characters[known] if (known := find(name, state.characters)) else state.sample(name)
        for name in _SHOWDOWN
    )
    ready = state.with_characters(replace(larry, fate=""), replace(joe, fate=""))
    genre = "Western" if state.genre_name == "Plain" else state.genre_name
    return _begin(replace(ready, genre_name=genre), Lineup(((larry.name,), (joe.name,)), "rotate"))


@RULES.add(cast.AskOdds)
def _odds(state: RpsState, wish: cast.AskOdds[do.BeginConflict], context: Context) -> Answer:
    if state.running and not wish.lineup:
        return odds.report(state.running)
    return odds.report(muster(_lineup(state, wish.lineup), state.characters))


@RULES.add(do.Concede)
def _concede(state: RpsState, wish: do.Concede, context: Context) -> Change[RpsState]:
    conflict = state.under_way()
    named = (each for each in conflict.fighters.values() if wish.name in (each.name, *each.characters))
    if not (giving_up := [replace(each, conceded=True) for each in named if each.standing]):
        raise Refusal(f"{wish.name} is not in the conflict. Choose someone who is.")
    plural = len(giving_up) > 1 or giving_up[0].plural
    event = say("conceded", names=[each.name for each in giving_up], plural=plural)
    return moved_on(state, conflict.with_fighters(*giving_up), [event])


@RULES.add(cast.Join)
def _join(state: RpsState, wish: cast.Join, context: Context) -> Change[RpsState]:
    conflict, who = state.under_way(), state.character(wish.name)
    if conflict.still_in(who.name):
        raise Refusal(f"{who.name} is in the conflict already. Choose someone else.")
    if who.fate == "dead":
        raise Refusal(f"{who.name} is dead. Choose someone else, or change their fate to none.")
    if any(who.name in each.characters and not any(each.left) for each in conflict.fighters.values()):
        raise Refusal(f"{who.name} was defeated in this conflict. To bring them back, edit their scores.")
    sides = [
        n for n in (0, 1) for name in conflict.sides[n] if wish.ally in conflict.fighters[name].characters
    ]
    if not sides:
        raise Refusal(f"{wish.ally} is not in the conflict. Name someone who is.")
    after = _lined_up(state.with_characters(replace(who, fate="")), who.name, wish.ally)
    event = say("joined", name=who.name, ally=wish.ally)
    return moved_on(after, joined(conflict, who, sides[0]), [event])


@RULES.add(cast.Leave)
def _leave(state: RpsState, wish: cast.Leave, context: Context) -> Change[RpsState]:
    conflict, who = state.under_way(), state.character(wish.name)
    if not conflict.still_in(who.name):
        raise Refusal(f"{who.name} is not in the conflict. Choose someone who is.")
    after = parted(conflict, who, state.characters)
    event = say("left", name=who.name)
    return moved_on(state if after.over else _lined_up(state, who.name), after, [event])


def _lined_up(state: RpsState, name: str, ally: str = "") -> RpsState:
    """A rematch is between the sides as they last stood."""
    assert state.lineup
    first, second = (
        (*(each for each in side if each != name), *([name] if ally in side else []))
        for side in state.lineup.sides
    )
    return replace(state, lineup=replace(state.lineup, sides=(first, second)))


@RULES.add(cast.End)
def _end(state: RpsState, wish: cast.End, context: Context) -> Change[RpsState]:
    return moved_on(state, replace(state.under_way(), bouts=()), [])


@RULES.add(do.TakeTurn)
def _take_turn(state: RpsState, wish: do.TakeTurn, context: Context) -> Change[RpsState]:
    conflict, name = state.under_way(), wish.name
    if conflict.duels:
        bouts = sorted(conflict.bouts, key=lambda bout: name not in bout.names)
    else:
        first, second = conflict.bouts[0].names
        names = (name, second) if name in conflict.sides[0] else (first, name)
        bouts = [replace(conflict.bouts[0], names=names)]
    event = say("turn", name=name, plural=conflict.fighters[name].plural)
    return moved_on(state, replace(conflict, bouts=tuple(bouts)), [event])


@RULES.add(do.BreakStall)
def _break_stall(state: RpsState, wish: do.BreakStall, context: Context) -> Change[RpsState]:
    conflict = state.under_way()
    question = next((each for each in conflict.questions if each.kind != "forfeit"), None)
    if question is None:
        raise Refusal("The conflict has not stalled. Throw again, or end it.")
    conflict = _answered(conflict, question)
    match wish.choice:
        case "charge":
            conflict, losses = throwing.charge(conflict, question.names, question.gesture, state.genre)
            return moved_on(state, conflict, [say("charged", names=question.names, losses=losses)])
        case "end":
            others = tuple(bout for bout in conflict.bouts if conflict.duels and bout.names != question.names)
            return moved_on(state, replace(conflict, bouts=others), [say("broke_off", names=question.names)])
    return moved_on(state, conflict, [say("went_on")])


@RULES.add(do.Forfeit)
def _forfeit(state: RpsState, wish: do.Forfeit, context: Context) -> Change[RpsState]:
    conflict = state.under_way()
    if (question := conflict.forfeit) is None:
        raise Refusal("Nobody owes a forfeit. Throw again.")
    name, gesture = question.names[0], wish.gesture
    conflict, losses = throwing.charge(_answered(conflict, question), [name], gesture, state.genre)
    if not losses:
        raise Refusal(f"{name} has no {state.genre.label(gesture)} left. Choose another attribute.")
    return moved_on(state, conflict, [say("forfeited", name=name, gesture=gesture, loss=losses[0])])
