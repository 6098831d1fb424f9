"""Reading this game's parts of a command: scores, attributes, characters and sides."""

import re

from game.errors import Refusal
from game.gestures import Gesture
from game.rps.characters import MAX_MOB, Character
from game.rps.conflict import Lineup, Names
from game.rps.genres import Genre, Three
from game.rps.scores import Scores
from game.rps.settings import PartyMode
from game.rps.state import State
from game.words import Words

MODES: tuple[PartyMode, ...] = ("rotate", "pooled", "duels")
_VERSUS = ("vs", "vs.", "v", "versus", "against")
_SCORES = re.compile(r"(\d{1,9})/(\d{1,9})/(\d{1,9})(?:[x×*](\d{1,9}))?")
_NO_SUCH_CHARACTER = "Make one first, with hero or foe."


def at_scores(words: Words) -> bool:
    """Also at scores written wrongly, so that they are refused and not taken for part of a name."""
    return bool(re.match(r"[-−]?[\d.]*\s*/", words.remainder))


def scores_and_members(words: Words) -> tuple[Scores, int | None]:
    """The rest of the line: `1/1/1` or `1/1/1 x5`, however it is spaced."""
    match = _SCORES.fullmatch("".join(words.rest("scores").casefold().split()))
    if not match:
        raise words.misuse("Scores are three whole numbers from 0 up, such as 2/2/1.")
    members = int(match[4]) if match[4] else None
    if members is not None and not 1 <= members <= MAX_MOB:
        raise Refusal(f"A mob has 1 to {MAX_MOB} members. Change the number after the x.")
    return (int(match[1]), int(match[2]), int(match[3])), members


def scores(words: Words) -> Scores:
    three, members = scores_and_members(words)
    if members is not None:
        raise words.misuse("Only a new foe takes a number of members.")
    return three


def three_words(words: Words, what: str) -> Three:
    parts = words.word(what).split("/")
    if len(parts) != len(Gesture):
        raise words.misuse(f"Give three {what} with slashes between, in quotes if they have spaces.")
    return parts[0], parts[1], parts[2]


def attribute(words: Words, genre: Genre) -> Gesture:
    names = {genre.label(gesture): gesture for gesture in Gesture} | {each.value: each for each in Gesture}
    return names[words.pick(names, "attribute")]


def character(words: Words, state: State) -> Character:
    return state.characters[words.pick(state.characters, "character", _NO_SUCH_CHARACTER)]


def lineup(words: Words, state: State) -> Lineup:
    first = _side(words, state)
    if not words.take(*_VERSUS):
        raise words.misuse("Put vs between the two sides.")
    second = _side(words, state)
    mode = next((mode for mode in MODES if words.take(mode)), state.rules.party_mode)
    return Lineup((first, second), mode)


def _side(words: Words, state: State) -> Names:
    if words.peek() == "party" and state.heroes and not Words("party").maybe(state.characters):
        words.take("party")
        return tuple(hero.name for hero in state.heroes)
    names = [character(words, state).name]
    while words and words.peek() not in (*_VERSUS, *MODES):
        words.take(",")
        words.take("and", "&", "+")
        names.append(character(words, state).name)
    return tuple(names)
