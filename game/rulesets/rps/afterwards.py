"""Commands for after a conflict: recovery, a defeated hero's fate, the end of the night, advancement."""

from typing import get_args

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.words import Words
from game.kit.commands import Verbs
from game.kit.ruleset import Change, Context, Handler
from game.rulesets.rps import reading
from game.rulesets.rps.characters import MAX_SCORE, Character, Fate, may_penalise, may_raise
from game.rulesets.rps.scores import NOTHING, plus, written
from game.rulesets.rps.state import State

VERBS: Verbs[Handler[State]] = Verbs()
_FATES: dict[str, Fate] = {fate or "none": fate for fate in get_args(Fate)}
_OUTCOMES = {"won": True, "success": True, "lost": False, "failure": False}


@VERBS.add("recover", "Put the finished conflict away: everyone is back to full scores.")
def _recover(state: State, words: Words, context: Context) -> Change[State]:
    if state.running:
        raise Refusal("Nobody recovers during a conflict. End it first, or edit their scores.")
    return Change(replace(state, conflict=None, fallen=()), [Event(Kind.ASIDE, "Everyone has recovered.")])


@VERBS.add(
    "fate NAME none|unconscious|captured|dead|penalty [ATTRIBUTE]",
    "Say what becomes of a defeated hero. A penalty is 1 off an attribute until the night ends.",
)
def _fate(state: State, words: Words, context: Context) -> Change[State]:
    who = reading.character(words, state)
    if state.running and state.running.still_in(who.name):
        raise Refusal(f"{who.name} is still in the conflict. Finish it, or concede, first.")
    choice = "penalty" if words.take("-1", "−1") else words.pick((*_FATES, "penalty"), "fate")
    if choice == "penalty":
        gesture = reading.attribute(words, state.genre)
        label = state.genre.label(gesture)
        if gesture not in may_penalise(who):
            raise Refusal(f"{who.name}'s {label} cannot go below 1. Choose another attribute or fate.")
        who = replace(who, penalty=plus(who.penalty, gesture, 1))
        text = f"{who.name} has 1 less {label} until the night ends."
    else:
        who = replace(who, fate=_FATES[choice])
        text = f"{who.name} is {who.fate or 'none the worse'}."
    fallen = tuple(name for name in state.fallen if name != who.name)
    return Change(replace(state.with_characters(who), fallen=fallen), [Event(Kind.NOTE, text)])


@VERBS.add(
    "night won|lost", "End the game night. Penalties end; if it was won, each living hero earns a point."
)
def _night(state: State, words: Words, context: Context) -> Change[State]:
    won = _OUTCOMES[words.pick(_OUTCOMES, "outcome", "Choose from: won, lost.")]
    earners = state.heroes if won else []
    rested = (_rested(each, earned=each in earners) for each in state.characters.values())
    after = replace(state.with_characters(*rested), conflict=None, fallen=(), night=state.night + 1)
    text = f"Night {state.night} ends in {'success' if won else 'failure'}."
    return Change(after, [Event(Kind.NIGHT, text + " Each living hero earns a point." * bool(earners))])


def _rested(character: Character, *, earned: bool) -> Character:
    fate: Fate = "" if character.fate == "unconscious" else character.fate
    return replace(
        character, penalty=NOTHING, fate=fate, advances=min(MAX_SCORE, character.advances + earned)
    )


@VERBS.add("advance NAME ATTRIBUTE", "Place a point that a hero has earned.")
def _advance(state: State, words: Words, context: Context) -> Change[State]:
    hero, genre = reading.character(words, state), state.genre
    gesture = reading.attribute(words, genre)
    if not hero.advances:
        raise Refusal(f"{hero.name} has no point to place. Heroes earn one when a night is won.")
    raised = plus(hero.scores, gesture, 1)
    if gesture not in (allowed := may_raise(hero.scores, state.rules.advance_cap)):
        cure = f"Raise {' or '.join(map(genre.label, allowed))} instead." if allowed else "Nothing can rise."
        raise Refusal(f"{written(raised)} would put {genre.label(gesture)} past the cap. {cure}")
    after = state.with_characters(replace(hero, scores=raised, advances=hero.advances - 1))
    text = f"{hero.name} raises {genre.label(gesture)} to {raised[gesture.position]}."
    return Change(after if state.running else replace(after, conflict=None), [Event(Kind.NOTE, text)])
