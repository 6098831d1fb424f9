"""RPS-RPG's commands, and the intent that each makes."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.intents import Intent
from game.core.words import Words, find, fold
from game.kit import cast
from game.kit.naming import FOE_WORDS, HIDDEN, PLURAL, SINGULAR, foe_name
from game.kit.profiles import profile_verb
from game.kit.verbs import Verb
from game.rulesets.rps import intents as do
from game.rulesets.rps.contests.muster import MAX_SIDE
from game.rulesets.rps.grammar import parts
from game.rulesets.rps.rules import library
from game.rulesets.rps.rules.characters import MAX_MOB, MAX_SCORE, Character, Fate, new_foe, new_hero
from game.rulesets.rps.rules.genres import NEUTRAL_VERBS, new_genre
from game.rulesets.rps.rules.scores import Scores
from game.rulesets.rps.rules.settings import HOUSE_RULES
from game.rulesets.rps.state import RpsState

_FATES: dict[str, Fate] = {fate or "none": fate for fate in get_args(Fate) if fate != "defeated"}
_OUTCOMES = {"won": True, "success": True, "lost": False, "failure": False}
_MOST_MEMBERS = MAX_MOB * MAX_SIDE
_NUMBERS = {
    "night": ("night", 1, 9999),
    "members": ("number of members", 1, MAX_MOB),
    "members_left": ("number of members", 1, _MOST_MEMBERS),
    "advances": ("number of points", 0, MAX_SCORE),
}


def _ends_name(words: Words, state: RpsState, word: str) -> bool:
    return word == "premade" or parts.at_scores(words, state.genre)


def _sample_scores(name: str, words: Words, state: RpsState) -> Scores | None:
    if words.take("premade") or (not words and find(name, library.samples())):
        return state.sample((words or Words(name)).pick(library.samples(), "sample")).scores
    return None


def _hero(words: Words, state: RpsState) -> cast.Introduce[Character]:
    name = words.new_name("name", partial(_ends_name, words, state))
    return cast.Introduce(
        new_hero(name, _sample_scores(name, words, state) or parts.scores(words, state.genre))
    )


def _foe(words: Words, state: RpsState) -> cast.Introduce[Character]:
    last = {word for word in FOE_WORDS if words.take_last(word)}
    name, hidden = foe_name(words, partial(_ends_name, words, state))
    rest, said = parts.foe_words(words)
    sample = _sample_scores(name, rest, state)
    scores, members = (sample, None) if sample else parts.scores_and_members(rest, state.genre)
    rest.end()
    said |= last
    plural = True if PLURAL in said else False if SINGULAR in said else None
    return cast.Introduce(
        replace(new_foe(name, scores, members or 1, plural), hidden=hidden or HIDDEN in said)
    )


def _sample(words: Words, state: RpsState) -> Intent:
    return (
        cast.Introduce(state.sample(words.pick(library.samples(), "sample"))) if words else do.ListSamples()
    )


def _genre(words: Words, state: RpsState) -> Intent:
    if not words:
        return do.ListGenres()
    inventing = "/" in words.remainder or not find(words.remainder, state.genres)
    if not (inventing and words.take("new")):
        return do.ChooseGenre(words.pick(state.genres, "genre"))
    if "/" not in words.remainder:
        raise words.misuse("A genre needs three attributes with slashes between, as in Grit/Charm/Tech.")
    name = words.new_name("genre's name", lambda word: "/" in word)
    attributes = parts.three_words(words, "attributes")
    return do.ChooseGenre(
        new_genre(name, attributes, parts.three_words(words, "verbs") if words else NEUTRAL_VERBS)
    )


def _odds(words: Words, state: RpsState) -> cast.AskOdds[do.BeginConflict]:
    if not (words or state.running or state.lineup):
        raise words.misuse("No conflict is under way, so name both sides.")
    return cast.AskOdds(parts.fight(words, state) if words else None)


def _concede(words: Words, state: RpsState) -> do.Concede:
    standing = (fighter for fighter in state.under_way().fighters.values() if fighter.standing)
    names = dict.fromkeys(name for fighter in standing for name in (fighter.name, *fighter.characters))
    return do.Concede(words.pick(names, "fighter"))


def _end(words: Words, state: RpsState) -> cast.End:
    if "night" in fold(words.remainder):
        raise Refusal("Say how the night went: night won, or night lost.")
    return cast.End()


def _stall(words: Words, state: RpsState) -> do.BreakStall:
    return do.BreakStall(words.pick(get_args(do.Stalled), "choice"))


def _fate(words: Words, state: RpsState) -> do.SetFate:
    name = parts.character(words, state)
    choice = "penalty" if words.take("-1", "−1") else words.pick((*_FATES, "penalty"), "fate")
    if choice == "penalty":
        return do.SetFate(name, penalty=parts.attribute(words, state.genre))
    return do.SetFate(name, _FATES[choice])


def _set(words: Words, state: RpsState) -> cast.Edit:
    if words.peek() == "night" and words.remainder[len("night") :].strip().isdigit() and words.take("night"):
        return edit("", "night", state, words)
    fighters = state.running.fighters if state.running else {}
    name = words.pick({**state.characters, **fighters}, "character")
    if name in state.characters and (switch := next(filter(words.take, ("away", "plural")), None)):
        return cast.Edit(name, switch, cast.is_on(words))
    if state.waiting_with(name) and words.peek() not in ("full", "penalty", "advances"):
        raise Refusal(
            f"{name} is in a conflict that is set aside. Resume it first, or set their full scores."
        )
    if name in fighters and words.peek() not in ("full", "penalty", "advances"):
        return edit(name, "members_left" if words.take("members") else "left", state, words)
    if name not in state.characters:
        raise Refusal(f"{name} exists only in this conflict. Edit the characters it is made of.")
    field = next((each for each in ("members", "advances", "penalty", "full") if words.take(each)), "full")
    return edit(name, field, state, words)


def edit(name: str, field: str, state: RpsState, words: Words) -> cast.Edit:
    if field in _NUMBERS:
        return cast.Edit(name, field, words.number(*_NUMBERS[field]))
    most = MAX_SCORE * _MOST_MEMBERS if field == "left" else MAX_SCORE
    return cast.Edit(name, field, parts.new_scores(words, state.genre, most))


VERBS: tuple[Verb[RpsState], ...] = (
    Verb(
        "hero NAME R/P/S|premade SAMPLE",
        "Make a hero: 5 points, 1 to 3 in each attribute, as in 2/2/1.",
        _hero,
    ),
    Verb(
        parts.FOE_USAGE,
        "Make a foe, or a mob of them summed into one.",
        _foe,
    ),
    Verb("sample [NAME]", "List the ready-made characters, or take one.", _sample),
    Verb(
        "remove NAME",
        "Take a character out of the campaign.",
        lambda *line: cast.Remove(parts.character(*line)),
    ),
    profile_verb(parts.character),
    cast.sheet_verb(parts.character),
    *cast.hiding_verbs(parts.character),
    cast.rename_verb(parts.character),
    Verb(
        "genre [NAME | new NAME ROCK/PAPER/SCISSORS [VERB/VERB/VERB]]",
        "List, choose or invent a genre.",
        _genre,
    ),
    Verb("load FILE [encoding NAME]", "Add the genres, heroes and foes of a TOML file.", cast.read_load),
    HOUSE_RULES.verb,
    Verb(
        "conflict NAME[, NAME] vs NAME[, NAME] [rotate|pooled|duels|together]",
        "Start a conflict; party means every hero. Everyone recovers first.",
        parts.fight,
    ),
    Verb("rematch", "Start the last conflict again.", do.Rematch()),
    Verb(
        "resume NAME",
        "Go back to the conflict that this character is in, and set the present one aside.",
        lambda words, state: do.Resume(words.pick({**state.characters, **state.fighters}, "character")),
    ),
    Verb("showdown", "Start the ready-made duel: Lucky Larry against Whiskey Joe.", do.Showdown()),
    Verb(
        "odds [NAME[, NAME] vs NAME[, NAME] [rotate|pooled|duels|together]]",
        "The first side's chances: from here on, or in a conflict not yet begun.",
        _odds,
    ),
    Verb("concede NAME", "Give up between rounds, on the GM's terms.", _concede),
    *cast.coming_and_going(parts.character),
    Verb("end", "End the conflict here, with no winner.", _end),
    Verb(
        "turn NAME",
        "Let another of the party throw next, or bring their duel to the front.",
        lambda words, state: do.TakeTurn(words.pick(state.under_way().may_throw_next, "fighter")),
    ),
    Verb(
        "stall continue|charge|end",
        "After a run of ties: go on, take 1 off both sides, or end the scene.",
        _stall,
    ),
    Verb(
        "forfeit ATTRIBUTE",
        "Choose the point lost for throwing an exhausted attribute.",
        lambda words, state: do.Forfeit(parts.attribute(words, state.genre)),
    ),
    Verb("recover", "Put the finished conflict away: everyone is back to full scores.", do.Recover()),
    Verb(
        "fate NAME none|unconscious|captured|dead|penalty [ATTRIBUTE]",
        "Say what becomes of a defeated hero. A penalty is 1 off an attribute until the night ends.",
        _fate,
    ),
    Verb(
        "night won|lost",
        "End the game night. Penalties end; if it was won, each living hero earns a point.",
        lambda words, _: do.EndNight(_OUTCOMES[words.pick(_OUTCOMES, "outcome", "Choose from: won, lost.")]),
    ),
    Verb(
        "advance NAME ATTRIBUTE",
        "Place a point that a hero has earned.",
        lambda words, state: do.Advance(parts.character(words, state), parts.attribute(words, state.genre)),
        do.Advance,
    ),
    Verb(
        "set NAME [full|penalty] R/P/S | NAME ATTRIBUTE|members|advances N "
        "| NAME away|plural on|off | night N",
        "Edit a number. In a conflict it is what is left that changes, unless you say full.",
        _set,
    ),
)
