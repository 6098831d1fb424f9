"""Starting, steering and ending a conflict."""

from itertools import count

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.words import find
from game.kit import cast
from game.kit.ruleset import Answer, Change, Context, Rules, Throws
from game.rulesets.rps import intents as do
from game.rulesets.rps.contests import odds, throwing
from game.rulesets.rps.contests.endings import cleared, cut_short, lined_up, moved_on, withdrawn
from game.rulesets.rps.contests.muster import check_able, joined, muster
from game.rulesets.rps.phrases import results as say
from game.rulesets.rps.phrases.characters import EveryoneRecovered
from game.rulesets.rps.phrases.contests import (
    BothCharged,
    Conceded,
    ConflictBegan,
    ConflictResumed,
    Forfeited,
    JoinedConflict,
    StallEnded,
    TurnTaken,
    WentOn,
)
from game.rulesets.rps.rules.conflict import Conflict, Lineup, Question
from game.rulesets.rps.state import RpsState

RULES: Rules[RpsState] = Rules()
SHOWDOWN = ("Lucky Larry", "Whiskey Joe")


def resolve(state: RpsState, throws: Throws, context: Context) -> Change[RpsState]:
    conflict, results = throwing.play(state.under_way(), throws, state.genre, state.rules)
    return moved_on(state, conflict, [], results)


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
    ended = cut_short(state, conflict.characters)
    room = cast.after(ended, cleared(ended.state))
    room = cast.after(
        room, room.state.making_way_for(name for name in conflict.fighters if name not in lineup.names)
    )
    keys = {each.key for each in room.state.open_conflicts}
    conflict = replace(conflict, key=next(str(n) for n in count(1) if str(n) not in keys))
    back = (replace(state.characters[name], fate="") for name in conflict.characters)
    after = replace(room.state.with_characters(*back), conflict=conflict, lineup=lineup, fallen=())
    many = conflict.together and len(conflict.bouts) > 1
    began = ConflictBegan(conflict.duels, many, sides=lineup.sides, key=conflict.key)
    return cast.after(room, Change(after, [began, *odds.warnings(conflict)]))


def _answered(conflict: Conflict, question: Question) -> Conflict:
    return replace(conflict, questions=tuple(each for each in conflict.questions if each is not question))


@RULES.add(do.BeginConflict)
def _fight(state: RpsState, wish: do.BeginConflict, context: Context) -> Change[RpsState]:
    return _begin(state, _lineup(state, wish))


@RULES.add(do.Rematch)
def _rematch(state: RpsState, wish: do.Rematch, context: Context) -> Change[RpsState]:
    return _begin(state, _lineup(state, None))


@RULES.add(do.Resume)
def _resume(state: RpsState, wish: do.Resume, context: Context) -> Change[RpsState]:
    if not (waiting := state.waiting_with(wish.name)):
        if state.running and state.running.involves(wish.name):
            raise Refusal(f"The conflict with {wish.name} in it is on the table already. Throw, to go on.")
        raise Refusal(f"No conflict with {wish.name} in it is set aside. Start a new one.")
    room = cleared(replace(state, set_aside=tuple(each for each in state.set_aside if each is not waiting)))
    after = replace(room.state, conflict=waiting.conflict, lineup=waiting.lineup)
    resumed = ConflictResumed(waiting.conflict.characters, *waiting.conflict.sides, key=waiting.conflict.key)
    return Change(after, [*room.events, resumed])


@RULES.add(cast.WindUp)
def _wind_up(state: RpsState, wish: cast.WindUp, context: Context) -> Change[RpsState]:
    """Conflicts that are set aside go on waiting, since a split party may be in two scenes."""
    ended = cut_short(state, state.running.characters if state.running else ())
    return Change(
        replace(ended.state, conflict=None, fallen=(), present=()), [*ended.events, EveryoneRecovered()]
    )


@RULES.add(do.Showdown)
def _showdown(state: RpsState, wish: do.Showdown, context: Context) -> Change[RpsState]:
    room = state.making_way_for(SHOWDOWN)
    state = room.state
    larry, joe = (
        state.characters[known] if (known := find(name, state.characters)) else state.sample(name)
        for name in SHOWDOWN
    )
    ready = state.with_characters(replace(larry, fate=""), replace(joe, fate=""))
    genre = "Western" if state.genre_name == "Plain" else state.genre_name
    lineup = Lineup(((larry.name,), (joe.name,)), "rotate")
    return cast.after(room, _begin(replace(ready, genre_name=genre), lineup))


@RULES.add(cast.AskOdds)
def _odds(state: RpsState, wish: cast.AskOdds[do.BeginConflict], context: Context) -> Answer:
    if state.running and not wish.lineup:
        return odds.report(state.running)
    lineup = _lineup(state, wish.lineup)
    if any(state.character(name).veiled for name in lineup.names):
        raise Refusal("The foes' scores are on the GM's page, so these odds are too. Ask there.")
    return odds.report(muster(lineup, state.characters))


@RULES.add(do.Concede)
def _concede(state: RpsState, wish: do.Concede, context: Context) -> Change[RpsState]:
    conflict = state.under_way()
    named = (each for each in conflict.fighters.values() if wish.name in (each.name, *each.characters))
    if not (giving_up := [replace(each, conceded=True) for each in named if each.standing]):
        raise Refusal(f"{wish.name} is not in the conflict. Choose someone who is.")
    event = Conceded(tuple(each.name for each in giving_up), giving_up[0].characters)
    return moved_on(state, conflict.with_fighters(*giving_up), [event])


@RULES.add(cast.Join)
def _join(state: RpsState, wish: cast.Join, context: Context) -> Change[RpsState]:
    conflict, who = state.under_way(), state.character(wish.name)
    if conflict.still_in(who.name):
        raise Refusal(say.IN_ALREADY.of(who))
    check_able(who)
    if any(who.name in each.characters and not any(each.left) for each in conflict.fighters.values()):
        raise Refusal(say.WAS_DEFEATED.of(who))
    if (waiting := state.waiting_with(who.name)) and not waiting.conflict.still_in(who.name):
        raise Refusal(
            f"{who.name} went down in a conflict that is set aside. Resume that one, and finish it first."
        )
    sides = [
        n for n in (0, 1) for name in conflict.sides[n] if wish.ally in conflict.fighters[name].characters
    ]
    if not sides:
        raise Refusal(say.NOT_IN.of(state.character(wish.ally)))
    assert state.lineup
    freed = withdrawn(state, who.name)
    after = replace(
        freed.state.with_characters(replace(who, fate="")), lineup=lined_up(state.lineup, who.name, wish.ally)
    )
    event = JoinedConflict(who.name, wish.ally)
    return moved_on(after, joined(conflict, who, sides[0]), [*freed.events, event])


@RULES.add(cast.Leave)
def _leave(state: RpsState, wish: cast.Leave, context: Context) -> Change[RpsState]:
    if not any(each.still_in(wish.name) for each in state.open_conflicts or [state.under_way()]):
        raise Refusal(say.NOT_IN.of(state.character(wish.name)))
    return withdrawn(state, wish.name)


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
    event = TurnTaken(name)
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
            return moved_on(state, conflict, [BothCharged(question.names, tuple(losses))])
        case "end":
            others = tuple(bout for bout in conflict.bouts if conflict.duels and bout.names != question.names)
            return moved_on(state, replace(conflict, bouts=others), [StallEnded(question.names)])
    return moved_on(state, conflict, [WentOn()])


@RULES.add(do.Forfeit)
def _forfeit(state: RpsState, wish: do.Forfeit, context: Context) -> Change[RpsState]:
    conflict = state.under_way()
    if (question := conflict.forfeit) is None:
        raise Refusal("Nobody owes a forfeit. Throw again.")
    name, gesture = question.names[0], wish.gesture
    conflict, losses = throwing.charge(_answered(conflict, question), [name], gesture, state.genre)
    if not losses:
        none = say.HAS_NONE.of(conflict.fighters[name], attribute=state.genre.label(gesture))
        raise Refusal(f"{none}. Choose another attribute.")
    return moved_on(state, conflict, [Forfeited(name, losses[0])])
