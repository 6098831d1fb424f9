"""The `set` command: the GM may change any number, and the log says so."""

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.words import Words
from game.kit.commands import Verbs
from game.kit.ruleset import Change, Context, Handler
from game.rulesets.rps import reading
from game.rulesets.rps.characters import MAX_MOB, MAX_SCORE, Character, checked_scores
from game.rulesets.rps.conflict import Fighter
from game.rulesets.rps.conflict_verbs import moved_on
from game.rulesets.rps.genres import Genre
from game.rulesets.rps.muster import MAX_SIDE
from game.rulesets.rps.scores import NOTHING, Scores, with_score, written
from game.rulesets.rps.state import State

VERBS: Verbs[Handler[State]] = Verbs()
_MOST_MEMBERS = MAX_MOB * MAX_SIDE
_MOST_POINTS = MAX_SCORE * _MOST_MEMBERS
_LAST_NIGHT = 9999


@VERBS.add(
    "set NAME [full|penalty] R/P/S | NAME ATTRIBUTE|members|advances N | night N",
    "Edit a number. In a conflict it is what is left that changes, unless you say full.",
)
def _set(state: State, words: Words, context: Context) -> Change[State]:
    if words.peek() == "night" and words.remainder[len("night") :].strip().isdigit() and words.take("night"):
        night = words.number("night", 1, _LAST_NIGHT)
        return Change(replace(state, night=night), [_edit("the night", state.night, night)])
    conflict = state.running
    fighters = conflict.fighters if conflict else {}
    name = words.pick({**state.characters, **fighters}, "character")
    if conflict and name in fighters and words.peek() not in ("full", "penalty", "advances"):
        fighter, event = _edited_fighter(fighters[name], words, state.genre)
        return moved_on(state, conflict.with_fighters(fighter), [event])
    if name not in state.characters:
        raise Refusal(f"{name} exists only in this conflict. Edit the characters it is made of.")
    character, event = _edited_character(state.characters[name], words, state.genre)
    later = (
        [Event(Kind.ASIDE, "It counts from the next conflict.")]
        if conflict and conflict.involves(name)
        else []
    )
    return Change(replace(state.with_characters(character), conflict=conflict), [event, *later])


def _edit(what: str, before: Scores | int, after: Scores | int) -> Event:
    old, new = (written(each) if isinstance(each, tuple) else each for each in (before, after))
    return Event(Kind.EDIT, f"The GM changes {what} from {old} to {new}.")


def _new_scores(old: Scores, words: Words, genre: Genre, most: int) -> Scores:
    if not words or words.peek()[:1] in tuple("0123456789-−") or reading.at_scores(words, genre):
        scores = reading.scores(words, genre)
        if max(scores) > most:
            raise Refusal(f"A score can be {most} at most. Lower it.")
        return scores
    return with_score(old, reading.attribute(words, genre), words.number("score", 0, most))


def _edited_fighter(fighter: Fighter, words: Words, genre: Genre) -> tuple[Fighter, Event]:
    if words.take("members"):
        if fighter.is_hero or not any(fighter.left):
            raise Refusal(f"{fighter.name} is not a mob still in the fight. Edit their scores instead.")
        shown = words.number("number of members", 1, _MOST_MEMBERS)
        event = _edit(f"how many of {fighter.name} are left", fighter.members_left, shown)
        return replace(fighter, recount=shown - replace(fighter, recount=0).members_left), event
    left = _new_scores(fighter.left, words, genre, _MOST_POINTS)
    rock, paper, scissors = map(max, fighter.full, left)
    after = replace(fighter, left=left, full=(rock, paper, scissors), lost=NOTHING, drew=False)
    return after, _edit(f"{fighter.name}'s scores", fighter.left, left)


def _edited_character(who: Character, words: Words, genre: Genre) -> tuple[Character, Event]:
    if words.take("members"):
        if who.is_hero:
            raise Refusal(f"{who.name} is a hero. Only a foe can be a mob.")
        members = words.number("number of members", 1, MAX_MOB)
        return replace(who, members=members), _edit(f"the number of {who.name}", who.members, members)
    if words.take("advances"):
        if not who.is_hero:
            raise Refusal(f"{who.name} is a foe, and foes do not advance. Edit their scores instead.")
        advances = words.number("number of points", 0, MAX_SCORE)
        return replace(who, advances=advances), _edit(f"{who.name}'s points to place", who.advances, advances)
    if words.take("penalty"):
        penalty = _new_scores(who.penalty, words, genre, MAX_SCORE)
        return replace(who, penalty=penalty), _edit(f"{who.name}'s penalty", who.penalty, penalty)
    words.take("full")
    scores = checked_scores(_new_scores(who.scores, words, genre, MAX_SCORE))
    whose = f"each {who.name}" if who.members > 1 else who.name
    return replace(who, scores=scores), _edit(f"{whose}'s full scores", who.scores, scores)
