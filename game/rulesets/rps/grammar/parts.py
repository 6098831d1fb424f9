"""Reading this game's parts of a command: scores, attributes, characters and sides."""

import re

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.words import Words, fold
from game.kit.naming import FOE_WORDS
from game.rulesets.rps.intents import BeginConflict
from game.rulesets.rps.rules.characters import MAX_MOB
from game.rulesets.rps.rules.conflict import Names
from game.rulesets.rps.rules.genres import Genre, Three
from game.rulesets.rps.rules.scores import Scores
from game.rulesets.rps.rules.settings import PartyMode
from game.rulesets.rps.state import RpsState

FOE_USAGE = "foe NAME R/P/S [xMEMBERS] [plural|singular] [hidden]"
MODES: tuple[PartyMode, ...] = ("rotate", "pooled", "duels", "together")
_VERSUS = ("vs", "vs.", "v", "versus", "against")
_PARTY = ("party", "heroes", "everyone", "all")
_THREE = r"(\d{1,9})/(\d{1,9})/(\d{1,9})"
_FOE_WORD = re.compile(rf"[ ,]+({'|'.join(FOE_WORDS)})\b", re.IGNORECASE)
_MEMBERS = re.compile(r"^[x×*] ?(\d{1,9}) |,? ?[x×*] ?(\d{1,9})$")


def at_scores(words: Words, genre: Genre) -> bool:
    """Also at scores written wrongly, so that they are refused and not taken for part of a name."""
    text = _FOE_WORD.sub("", fold(words.remainder))
    return bool(re.match(r"[-−]?[\d.]*\s*/", text) or _three(_MEMBERS.sub("", text, count=1), genre))


def foe_words(words: Words) -> tuple[Words, set[str]]:
    """The rest of the line, less the words that may stand anywhere among a foe's scores; and those."""
    text = f" {words.remainder}"
    while words:
        words.word("scores")
    return Words(_FOE_WORD.sub("", text), FOE_USAGE), set(_FOE_WORD.findall(text.lower()))


def scores_and_members(words: Words, genre: Genre) -> tuple[Scores, int | None]:
    """The rest of the line: scores, and an `x5` before or after them."""
    text = fold(words.rest("scores")) if words else ""
    three = _three(_MEMBERS.sub("", text, count=1), genre)
    if three is None:
        raise words.misuse("Give the scores as three whole numbers from 0 up, such as 2/2/1.")
    members = int(mob[1] or mob[2]) if (mob := _MEMBERS.search(text)) else None
    if members is not None and not 1 <= members <= MAX_MOB:
        raise Refusal(f"A mob has 1 to {MAX_MOB} members. Change the number after the x.")
    return three, members


def scores(words: Words, genre: Genre) -> Scores:
    three, members = scores_and_members(words, genre)
    if members is not None:
        raise words.misuse("Only a new foe takes a number of members.")
    return three


def _three(text: str, genre: Genre) -> Scores | None:
    """From `2/2/1`, with any of the usual separators, or from `speed 1, aim 2, cool 2` in any order."""
    if match := re.fullmatch(_THREE, re.sub(r" ?[/,-] ?| ", "/", text)):
        return int(match[1]), int(match[2]), int(match[3])
    names = {fold(name): gesture for name, gesture in _attributes(genre).items()}
    one = rf"({'|'.join(map(re.escape, names))}):? (\d{{1,9}})"
    if not (match := re.fullmatch(",? ".join([one] * len(Gesture)), text)):
        return None
    named = {names[match[group]]: int(match[group + 1]) for group in (1, 3, 5)}
    if len(named) < len(Gesture):
        return None
    rock, paper, scissors = (named[gesture] for gesture in Gesture)
    return rock, paper, scissors


def three_words(words: Words, what: str) -> Three:
    parts = words.word(what).split("/")
    if len(parts) != len(Gesture):
        raise words.misuse(f"Give three {what} with slashes between, in quotes if they have spaces.")
    return parts[0], parts[1], parts[2]


def _attributes(genre: Genre) -> dict[str, Gesture]:
    return {genre.label(gesture): gesture for gesture in Gesture} | {each.value: each for each in Gesture}


def attribute(words: Words, genre: Genre) -> Gesture:
    names = _attributes(genre)
    return names[words.pick(names, "attribute")]


def new_scores(words: Words, genre: Genre, most: int) -> dict[Gesture, int]:
    """All three, or one attribute and its score."""
    if not words or words.peek()[:1] in tuple("0123456789-−") or at_scores(words, genre):
        if max(three := scores(words, genre)) > most:
            raise Refusal(f"A score can be {most} at most. Lower it.")
        return dict(zip(Gesture, three, strict=True))
    return {attribute(words, genre): words.number("score", 0, most)}


def character(words: Words, state: RpsState) -> str:
    return words.pick(state.characters, "character", "Make one first, with hero or foe.")


def fight(words: Words, state: RpsState) -> BeginConflict:
    first = _side(words, state)
    if not words.take(*_VERSUS):
        raise words.misuse("Put vs between the two sides.")
    return BeginConflict(first, _side(words, state), next((mode for mode in MODES if words.take(mode)), None))


def _side(words: Words, state: RpsState) -> Names:
    names = _named(words, state)
    while words and words.peek() not in (*_VERSUS, *MODES):
        words.take(",")
        words.take("and", "&", "+")
        names += _named(words, state)
    return names


def _named(words: Words, state: RpsState) -> Names:
    """One character, or the party. A character who has such a word in their name comes first."""
    ahead = Words(words.remainder)
    ahead.take("the")
    if ahead.peek() in _PARTY and state.party and not ahead.maybe(state.characters):
        words.take("the")
        words.take(*_PARTY)
        return state.party
    return (character(words, state),)
