"""Commands that start a contest, and those that come between that and its throw."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from game.core.errors import Refusal
from game.core.intents import Query
from game.core.words import Words
from game.kit import cast
from game.kit.cast import is_on
from game.kit.verbs import Verb
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import bouts
from game.rulesets.diceless.grammar.clauses import USAGE, ContestLine
from game.rulesets.diceless.grammar.parts import OVERRULE, character, difficulty, each_listed
from game.rulesets.diceless.rules import action, gear, melee, missiles
from game.rulesets.diceless.rules.catalogue import spellings
from game.rulesets.diceless.rules.sheet import MAX_NUMBER
from game.rulesets.diceless.state import DicelessState

_PARTY = ("party", "heroes", "everyone", "all")


def _action_line(words: Words, state: DicelessState, **extras: Callable[[], object]) -> ContestLine:
    extras |= {"difficulty": lambda: difficulty(words), "important": lambda: True, "hold": lambda: True}
    return ContestLine(words, state, **extras)


def _at_party(words: Words, state: DicelessState) -> bool:
    """A character who has such a word in their name comes first."""
    (ahead := Words(words.remainder)).take("the")
    if ahead.peek() not in _PARTY or ahead.maybe(state.sheets):
        return False
    if not state.party:
        raise Refusal("No hero is here and able to act. Make one, or bring one back.")
    words.take("the")
    return words.take(*_PARTY)


def _act(words: Words, state: DicelessState) -> do.BeginAction:
    line = _action_line(words, state)
    party = _at_party(words, state)
    name = state.party[0] if party else line.name()
    line.bare_difficulty()
    sides = [line.declared(name)]
    if party and sides.pop().clauses:
        raise Refusal("Each hero has a sum of their own. Start the action, then use tick and luck for each.")
    while words:
        sides.append(line.declared(line.name()))
    return do.BeginAction(tuple(sides), party=party, **line.found)


def _power(power: str, words: Words, state: DicelessState) -> do.UsePower:
    def beside() -> tuple[str, ...]:
        names = [character(words, state)]
        while words.take(",", "and"):
            names.append(character(words, state))
        return tuple(dict.fromkeys(names))

    user = character(words, state)
    words.take("on", "at")
    target = character(words, state)
    cure = partial(words.pick, get_args(action.Cure), "cure")
    line = _action_line(words, state, **({"of": cure} if power == action.HEAL else {"beside": beside}))
    return do.UsePower(power, line.only(user), target, **line.found)


def _alike(words: Words, state: DicelessState) -> list[str]:
    """One character, or for "Thug" or "Thugs" every numbered Thug who has not been defeated."""
    kinds: dict[str, list[str]] = {}
    for name, sheet in state.sheets.items():
        kind, _, number = name.rpartition(" ")
        if sheet.npc and kind and number.isdigit() and not sheet.defeated:
            kinds.setdefault(kind, []).append(name)
    # Those in hiding come out only if they are all there is.
    kinds = {k: [n for n in names if not state.sheets[n].hidden] or names for k, names in kinds.items()}
    kinds |= {f"{kind}s": names for kind, names in kinds.items()}
    if not Words(words.remainder).maybe(state.sheets) and (found := words.maybe(kinds)):
        return kinds[found]
    return [character(words, state)]


def _melee(words: Words, state: DicelessState) -> do.Melee | do.Brawl:
    if _at_party(words, state):
        words.take("vs", "against")
        foes = (name for _ in each_listed(words, state.sheets, ()) for name in _alike(words, state))
        return do.Brawl(tuple(dict.fromkeys(foes)))
    joining, groups = words.take("also"), [list[do.Declared]()]
    extras = dict.fromkeys(map(str, melee.SITUATIONS), lambda: words.take("quarters", "light", "odds"))
    line = ContestLine(words, state, **extras, also=lambda: groups.append([]))
    while words or not groups[0]:
        groups[-1].append(line.declared(line.name()))
    situations = tuple(each for each in melee.SITUATIONS if each in line.found)
    return do.Melee(tuple(map(tuple, groups)), joining, situations, overrule=OVERRULE in line.found)


def _shoot(words: Words, state: DicelessState) -> do.Shoot:
    def ranged(distance: str) -> None:
        line.found["range"] = distance
        words.take("range")

    name = character(words, state)
    words.take("at", "vs")
    target, book = character(words, state), state.book
    weapons = spellings(book.gear, (each.name for each in gear.missile_weapons(state.sheets[name], book)))
    line = ContestLine(
        words,
        state,
        difficulty=lambda: difficulty(words),
        range=lambda: words.pick(missiles.RANGES, "range"),
        weapon=lambda: weapons[
            words.pick(weapons, f"weapon of {name}'s", "" if weapons else f"Hand one over: give {name} bow")
        ],
        **{each: partial(ranged, each) for each in missiles.RANGES},
    )
    line.bare_difficulty()
    return do.Shoot(
        line.only(name), target, **{key: each for key, each in line.found.items() if each is not None}
    )


def _ticker(words: Words, state: DicelessState) -> str:
    bouts.under_way(state)
    return bouts.corner(state, character(words, state)).side.name


def _tick(words: Words, state: DicelessState) -> do.Tick:
    line = ContestLine(words, state)
    return do.Tick(*line.only(_ticker(words, state)), **line.found)


def _oppose(words: Words, state: DicelessState) -> do.Oppose:
    line = ContestLine(words, state)
    return do.Oppose(line.only(character(words, state)), **line.found)


def _luck(words: Words, state: DicelessState) -> do.Tick:
    name, amount = _ticker(words, state), words.number("Luck", 0, MAX_NUMBER)
    return do.Tick(name, (do.Clause("luck", amount),), overrule=words.take(OVERRULE))


def _difficulty(words: Words, state: DicelessState) -> do.SetDifficulty | do.HideDifficulty:
    veil = words.maybe(("hidden", "shown"))
    return do.HideDifficulty(veil == "hidden") if veil else do.SetDifficulty(difficulty(words))


def bid(words: Words, state: DicelessState) -> do.Bid:
    due, bids = bouts.under_way(state), dict[str, int]()
    while not bids or words.take(","):
        amount = words.number("bid", 0, MAX_NUMBER)
        words.take("for")
        bids[words.maybe(name for bout in due for name in bout.names) or bouts.backed(due[0])] = amount
    return do.Bid(bids, overrule=words.take(OVERRULE))


VERBS: tuple[Verb[DicelessState], ...] = (
    Verb(
        f"act NAME|party difficulty N|vs NAME [important] [hold] {USAGE}",
        "Try something, against a Difficulty or against others. What follows a name is that character's.",
        _act,
    ),
    Verb(
        f"heal HEALER on PATIENT [of wound|sickness|aches] [difficulty N] {USAGE}",
        "Use Heal. It leaves the healer Drained, whatever happens.",
        partial(_power, action.HEAL),
    ),
    Verb(
        f"lightning CASTER on TARGET [beside NAME, NAME] [difficulty N] {USAGE}",
        "Use Call Lightning. In a fight it takes two rounds. It leaves the caster Sleepy.",
        partial(_power, action.LIGHTNING),
    ),
    Verb(
        f"melee [also] NAME|party vs NAME[, NAME] [also NAME vs NAME] [close] [dim] [hopeless] {USAGE}",
        "Fight hand to hand, round after round. The same pair again continues; also adds to the fight.",
        _melee,
    ),
    Verb(
        f"shoot NAME at TARGET difficulty N [range close|medium|long] [weapon WEAPON] {USAGE}",
        "Take aim. Name every shooter, then throw: the firing order is worked out, round after round.",
        _shoot,
    ),
    Verb(f"tick NAME {USAGE}", "Change what counts for someone in the throw that is due.", _tick, do.Tick),
    Verb(
        f"oppose NAME {USAGE}",
        "Add an opponent to the action that is due. Their total is the Difficulty.",
        _oppose,
    ),
    Verb(
        "luck NAME N [overrule]", "Spend up to 2 of a hero's Luck on the throw that is due.", _luck, do.Tick
    ),
    Verb(
        "bid N [NAME][, N NAME] [overrule]",
        "Spend up to 2 of the GM's Luck on a Difficulty or an NPC. It is hidden until the reveal.",
        bid,
        secret=True,
    ),
    Verb(
        "difficulty N|hidden|shown",
        "Change the Difficulty of the action or shot that is due.",
        _difficulty,
    ),
    Verb(
        "situation important|close|dim|hopeless [on|off]",
        "Say that an action matters, for the Willed Traits, or how a melee is fought.",
        lambda words, _: do.SetSituation(
            words.pick(("important", *melee.SITUATIONS), "situation"), is_on(words)
        ),
    ),
    Verb("skip", "Do without the throw that is due: it counts 0.", do.Skip()),
    Verb(
        "decide success|failure|neither",
        "Say what happens at a margin of zero.",
        lambda words, _: do.Decide(words.pick(get_args(do.Decision), "outcome")),
    ),
    Verb("order", "Read out the throws that are left in this round of the fight.", do.ReadOrder(), Query),
    Verb("odds", "The first side's chances in the throw that is due, before any hidden bid.", cast.AskOdds()),
    *cast.coming_and_going(character),
    Verb(
        "numbers on|off",
        "Show the sums, or tell each result in words alone.",
        lambda w, _: do.ShowNumbers(is_on(w)),
    ),
    Verb("end", "Call off the action that is due, or else end the fight or put its result away.", cast.End()),
)
