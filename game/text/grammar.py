"""The commands that all games share. A ruleset's own are in its folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.intents import Actor, Intent, Query
from game.core.prose import listed, shapes_wanted
from game.core.view import SIDES, Colour, Input, Thrower, as_one, in_order
from game.core.words import Words, fold
from game.kit.verbs import Verb
from game.play.computer import Style
from game.play.intents import (
    ChangeGame,
    ListPeople,
    Lock,
    ReadOut,
    RenamePerson,
    SeatPerson,
    SetInput,
    SetPortrait,
    Stats,
    Throw,
    Unlock,
    Unseat,
)
from game.play.table import Table
from game.referee import corrections, roles
from game.referee import intents as do
from game.referee.referee import Referee
from game.referee.round_intents import Accept
from game.rulesets.games import GAMES
from game.text import door_grammar, story_grammar

AS_LOCKED = "-"  # stands in `throw` for a side that is locked, or has one gesture left
_MOST_STEPS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Typist:
    """Whose line is being read."""

    referee: Referee
    actor: Actor
    giving_orders: bool = False  # the GM may name a hidden foe in one, even on a public screen

    @property
    def table(self) -> Table:
        """What their words are matched against."""
        return self.referee.table if self.giving_orders else self.referee.table.seen_by(self.actor)

    def verbs(self) -> dict[str, Verb[Any]]:
        verbs: list[Verb[Any]] = [*self.table.ruleset.verbs, *VERBS]
        return {verb.name: verb for verb in verbs}


def _gesture(words: Words, thrower: Thrower) -> Gesture:
    """By shape, initial or attribute. The refusal does not repeat the word, which may be a secret."""
    names = {fold(thrower.labels[gesture.position]): gesture for gesture in Gesture}
    names |= {name: gesture for gesture in Gesture for name in (gesture.value, gesture[0])}
    if name := words.maybe(names):
        return names[name]
    raise words.misuse("A throw is rock, paper or scissors.")


def _throw(words: Words, typist: Typist) -> Throw:
    pairings, typed = typist.table.due_pairings(), []
    while words:
        if not words.take(",", "vs"):
            typed.append(words.word("shape"))
    # A word for each side of the first few duels must not be shared out among the later ones.
    leading, fewest = in_order(pairings)[: len(typed)], len(pairings) if as_one(pairings) else 1
    in_pairs = all(word == AS_LOCKED or not each.locked for each, word in zip(leading, typed, strict=False))
    if typed and len(typed) % 2 == 0 and in_pairs:
        pairings = pairings[: max(fewest, len(typed) // 2)]
    for count in range(len(pairings), fewest - 1, -1):
        group = _meant_for(len(typed), in_order(pairings[:count]))
        if group is not None:
            given = zip(group, typed, strict=True)
            return Throw(count, {t.name: _gesture(Words(word), t) for t, word in given if word != AS_LOCKED})
    waiting = [thrower.name for thrower in in_order(pairings[:fewest]) if not thrower.locked]
    raise words.misuse(shapes_wanted(waiting) if waiting else "Everyone is locked already.")


def _meant_for(count: int, throwers: Sequence[Thrower]) -> Sequence[Thrower] | None:
    """That many words are for everyone, or else for the unlocked, or else for those who have a choice."""
    unlocked = [thrower for thrower in throwers if not thrower.locked]
    groups = (throwers, unlocked, [thrower for thrower in unlocked if len(thrower.live) > 1])
    return next((group for group in groups if len(group) == count), None)


def _lock(words: Words, typist: Typist) -> Lock:
    throwers = {thrower.name: thrower for pairing in typist.table.due_pairings() for thrower in pairing}
    own = [name for name, thrower in throwers.items() if roles.plays(typist.actor, thrower)]
    likely = own or [name for name, thrower in throwers.items() if not thrower.locked]
    name = words.maybe(throwers) or (likely[0] if len(likely) == 1 else None)
    if name is None:
        raise words.misuse(f"Name who is locking: {' or '.join(throwers)}.")
    return Lock(name, _gesture(words, throwers[name]))


def _input(words: Words, typist: Typist) -> SetInput:
    view = typist.table.view()
    names = (*view.characters, *typist.table.throwers(), *(person.name for person in view.people))
    name = words.pick(dict.fromkeys(names), "character")
    method = Input.KEYS if words.take("keyboard") else words.pick(Input, "input")
    styled = method is Input.COMPUTER and words
    return SetInput(name, method, words.pick(Style, "style") if styled else Style.RANDOM)


def _player(words: Words, typist: Typist) -> Intent:
    if not words:
        return ListPeople()
    name = words.new_name(
        "player's name", lambda word: word in ("plays", "colour", "color", "leaves", "renamed")
    )
    if words.take("leaves"):
        return Unseat(name)
    if words.take("renamed"):
        words.take("to")
        return RenamePerson(name, words.new_name("new name"))
    characters: list[str] | None = None
    if words.take("plays"):
        characters, more = [], not words.take("nobody")
        while more:
            characters.append(words.pick(typist.table.view().characters, "character"))
            more = words.take(",") | words.take("and")
    colour = words.pick(Colour, "colour") if words.take("colour", "color") else None
    return SeatPerson(name, None if characters is None else tuple(dict.fromkeys(characters)), colour)


def _stats(words: Words, typist: Typist) -> Stats:
    return Stats(
        words.pick({**typist.table.tallies, **typist.table.view().characters}, "player") if words else ""
    )


def _portrait(words: Words, typist: Typist) -> Intent:
    name = words.pick(typist.table.ruleset.scene(typist.table.state).characters, "character")
    path = words.path("picture's file name")
    return SetPortrait(name, b"") if fold(path) == "none" else do.LoadPortrait(name, path)


def _steps(words: Words, usual: int = 1) -> int:
    return words.number("number of steps", 1, _MOST_STEPS_AT_ONCE) if words else usual


def _redo(words: Words, typist: Typist) -> Intent:
    return do.RecoverSteps(_steps(words, 0)) if words.take("replaced") else do.Redo(_steps(words))


def _correct(words: Words, typist: Typist) -> do.Correct:
    throw = corrections.last_throw(typist.referee.campaign)
    name = words.pick(throw.thrown, "thrower")
    return do.Correct(name, _gesture(words, throw.before.thrower(name)))


def _export(words: Words, typist: Typist) -> do.Export:
    return do.Export(every_night=words.take("all"), path=words.path())


def _campaign(words: Words, typist: Typist) -> Intent:
    if not words:
        return do.ListCampaigns()
    choice, known = words.pick(("open", "new", "restore"), "choice"), typist.referee.campaigns()
    if choice == "new":
        return do.OpenCampaign(words.new_name("campaign's name"), new=True)
    name = words.pick(known, "campaign", "Type campaign to list them.")
    return do.OpenCampaign(name) if choice == "open" else do.RestoreCampaign(str(known[name]))


def _help(words: Words, typist: Typist) -> do.Explain:
    verbs = {name: verb for name, verb in typist.verbs().items() if roles.may_ever(typist.actor, verb.makes)}
    if words:
        verb = verbs[words.pick(verbs, "command", "Type help to list them.")]
        return do.Explain(f"{verb.usage}\n{verb.summary}")
    lines = [f"{verb.name}: {verb.summary}" for verb in verbs.values()]
    return do.Explain("\n".join([*lines, "Type help and a command to see how it is written."]))


def _saw(words: Words, typist: Typist) -> do.Enter:
    return do.Enter(SIDES.index(words.pick(SIDES, "side")), words.pick(Gesture, "shape"))


def _accept(words: Words, typist: Typist) -> Accept:
    now = typist.referee.round
    return Accept(words.pick([*now.guesses, *now.wind_ups], "guess") if words else "")


def _quit(words: Words, typist: Typist) -> Intent:
    """The console and the window take a plain `quit` first. The verb is here for help to list."""
    raise Refusal("To leave, type quit alone at the console itself.")


VERBS: tuple[Verb[Typist], ...] = (
    Verb(
        "game NAME",
        f"Change the game: {listed(GAMES[::-1], 'or')}. Each keeps its own characters.",
        lambda words, _: ChangeGame(words.pick(GAMES, "game")),
    ),
    Verb(
        "throw [SHAPE SHAPE]",
        "Reveal a throw, sides in the order named. Leave out any that is locked.",
        _throw,
    ),
    Verb(
        "lock NAME SHAPE",
        "Choose a throw in secret. It is hidden until the reveal.",
        _lock,
        Lock,
        secret=True,
    ),
    Verb(
        "unlock NAME",
        "Take back a locked throw.",
        lambda words, typist: Unlock(words.pick(typist.table.throwers(), "thrower")),
        Unlock,
    ),
    Verb(
        "input NAME hand|keys|mouse|gamepad|switch|computer [random|optimal|learner]",
        "Say how someone throws.",
        _input,
    ),
    Verb(
        "player [NAME [plays NAME, NAME|nobody] [colour COLOUR] [renamed NEW] [leaves]]",
        "List the people, or say who plays whom. A seat, an input and a colour follow the person.",
        _player,
        Query,
    ),
    Verb("portrait NAME FILE|none", "Give a character a picture, or take it away.", _portrait, SetPortrait),
    *story_grammar.VERBS,
    Verb("stats [NAME]", "Show what each player has thrown, and how it went.", _stats, Query),
    Verb("state", "Read out the characters and whose throw it is.", ReadOut(), Query),
    Verb("undo [STEPS]", "Take back the last step, or several.", lambda words, _: do.Undo(_steps(words))),
    Verb(
        "redo [STEPS] | replaced [NUMBER]",
        "Put back what was undone, even if later steps replaced it.",
        _redo,
    ),
    Verb("correct NAME SHAPE", "Change one side of the throw just revealed, and resolve it again.", _correct),
    Verb("log [LINES]", "Read out the latest events.", lambda words, _: do.ReadLog(_steps(words, 12)), Query),
    Verb(
        "export [all] FILE",
        "Write this night, or all of them: as a page for a .html name, JSON for .json, or else Markdown.",
        _export,
    ),
    Verb("campaign [open|new|restore NAME]", "List the campaigns, open one, or start one.", _campaign),
    Verb("help [COMMAND]", "List the commands, or explain one.", _help, Query),
    Verb("count", "Count down, then reveal if everyone is locked.", do.Count()),
    Verb("go", "Go on: count down if a throw is due, or else take the first offer.", do.Go()),
    Verb("saw left|right SHAPE", "Enter what people saw, for a hand that was not read.", _saw),
    Verb("accept [NAME]", "Accept what an unread hand looked like, or the correction of a wind-up.", _accept),
    *door_grammar.VERBS,
    Verb("quit", "Leave. Every step is saved already.", _quit),
)
