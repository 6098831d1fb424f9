"""After a conflict: recovery, a defeated hero's fate, the end of the night, advancement."""

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event
from game.kit import cast
from game.kit.phrases import IS_DEAD, NOT_FALLEN, CharacterRevived
from game.kit.ruleset import Change, Context, Rules
from game.rulesets.rps import intents as do
from game.rulesets.rps.contests.endings import cut_short
from game.rulesets.rps.phrases import results as say
from game.rulesets.rps.phrases.characters import Advanced, EveryoneRecovered, FateSet, NightEnded, Penalised
from game.rulesets.rps.rules.characters import MAX_SCORE, Character, Fate, may_penalise, may_raise
from game.rulesets.rps.rules.scores import NOTHING, plus, written
from game.rulesets.rps.state import RpsState

RULES: Rules[RpsState] = Rules()


@RULES.add(do.Recover)
def _recover(state: RpsState, wish: do.Recover, context: Context) -> Change[RpsState]:
    if state.running:
        raise Refusal("Nobody recovers during a conflict. End it first, or edit their scores.")
    return Change(replace(state, conflict=None, fallen=()), [EveryoneRecovered()])


@RULES.add(do.SetFate)
def _befall(state: RpsState, wish: do.SetFate, context: Context) -> Change[RpsState]:
    who = state.character(wish.name)
    if any(conflict.still_in(who.name) for conflict in state.open_conflicts):
        raise Refusal(say.STILL_IN.of(who))
    if gesture := wish.penalty:
        label = state.genre.label(gesture)
        if gesture not in may_penalise(who):
            raise Refusal(f"{who.name}'s {label} cannot go below 1. Choose another attribute or fate.")
        who = replace(who, penalty=plus(who.penalty, gesture, 1))
        event: Event = Penalised(who.name, label)
    else:
        who = replace(who, fate=wish.fate)
        event = FateSet(who.name, wish.fate)
    fallen = tuple(name for name in state.fallen if name != who.name)
    return Change(replace(state.with_characters(who), fallen=fallen), [event])


@RULES.add(cast.Revive)
def _revive(state: RpsState, wish: cast.Revive, context: Context) -> Change[RpsState]:
    if not (who := state.character(wish.name)).fate:
        raise Refusal(NOT_FALLEN.of(who))
    after = state.with_characters(replace(who, fate=""))
    return Change(after if state.running else replace(after, conflict=None), [CharacterRevived(who.name)])


@RULES.add(do.EndNight)
def _end_night(state: RpsState, wish: do.EndNight, context: Context) -> Change[RpsState]:
    ended = cut_short(state, state.characters)
    state = ended.state
    earners = [hero.name for hero in state.heroes if wish.won]
    rested = (_rested(each, earned=name in earners) for name, each in state.characters.items())
    after = replace(state.with_characters(*rested), conflict=None, fallen=(), night=state.night + 1)
    return Change(after, [*ended.events, NightEnded(state.night, wish.won, tuple(earners))])


def _rested(character: Character, *, earned: bool) -> Character:
    fate: Fate = "" if character.fate == "unconscious" else character.fate
    return replace(
        character, penalty=NOTHING, fate=fate, advances=min(MAX_SCORE, character.advances + earned)
    )


@RULES.add(do.Advance)
def _advance(state: RpsState, wish: do.Advance, context: Context) -> Change[RpsState]:
    hero, genre, gesture = state.character(wish.name), state.genre, wish.gesture
    if hero.fate == "dead":
        raise Refusal(IS_DEAD.of(hero))
    if not hero.advances:
        raise Refusal(f"{hero.name} has no point to place. Heroes earn one when a night is won.")
    raised = plus(hero.scores, gesture, 1)
    if gesture not in (allowed := may_raise(hero.scores, state.rules.advance_cap)):
        cure = f"Raise {' or '.join(map(genre.label, allowed))} instead." if allowed else "Nothing can rise."
        raise Refusal(f"{written(raised)} would put {genre.label(gesture)} past the cap. {cure}")
    after = state.with_characters(replace(hero, scores=raised, advances=hero.advances - 1))
    event = Advanced(hero.name, genre.label(gesture), raised[gesture.position])
    return Change(after if state.running else replace(after, conflict=None), [event])
