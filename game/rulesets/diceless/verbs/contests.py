"""Starting an action, a melee or a shot."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.wording import listed, sum_text
from game.core.words import Words, find
from game.kit.commands import Verbs
from game.kit.ruleset import Change, Context, Handler
from game.rulesets.diceless import action, bouts, fight, gear, melee, missiles, throwing, totals
from game.rulesets.diceless.action import Action, Cure
from game.rulesets.diceless.catalogue import spellings
from game.rulesets.diceless.missiles import Aim
from game.rulesets.diceless.sheet import Sheet
from game.rulesets.diceless.state import Pair, State
from game.rulesets.diceless.totals import HELPS, Side
from game.rulesets.diceless.verbs import reading
from game.rulesets.diceless.verbs.clauses import USAGE, Clauses

VERBS: Verbs[Handler[State]] = Verbs()


def difficulty(words: Words) -> int:
    if words.at_number() or not words or words.peek()[:1].isdigit():
        return words.number("Difficulty", 0, action.MOST_DIFFICULT)
    return action.DIFFICULTIES[words.pick(action.DIFFICULTIES, "Difficulty")]


def _bare_difficulty(words: Words) -> dict[str, Any]:
    """Straight after the names, a Difficulty needs no keyword."""
    bare = words.at_number() or find(words.peek(), action.DIFFICULTIES)
    return {"difficulty": difficulty(words)} if bare else {}


def sums_text(state: State) -> str:
    """Of the next throw."""
    for bout in bouts.due(state)[:1]:
        first, second = bouts.sums(state, bout)
        texts = [f"{bout.names[0]}: {sum_text(first, totals.total(first))}."]
        if bout.second:
            return " ".join((*texts, f"{bout.names[1]}: {sum_text(second, totals.total(second))}."))
        return " ".join((*texts, f"To beat: {totals.total(second)}."))
    return ""


def _noting(found: dict[str, Any], **readers: Callable[[], object]) -> dict[str, Callable[[], object]]:
    """Clauses that each put one value in `found`."""

    def note(keyword: str) -> None:
        found[keyword] = readers[keyword]()

    return {keyword: partial(note, keyword) for keyword in readers}


def _begun(state: State, text: str, overrules: Sequence[Event]) -> Change[State]:
    events = [Event(Kind.CONTEST, text), *overrules]
    return Change(state, [*events, Event(Kind.ASIDE, sums)] if (sums := sums_text(state)) else events)


def _begin_action(state: State, deed: Action, clauses: Clauses, text: str, held: bool) -> Change[State]:
    for side in (deed.actor, *deed.opponents):
        if state.sheets[side.name].health.dead:
            clauses.breach("dead", f"{side.name} is dead.")
    overrules = clauses.enforced()
    deed = replace(deed, important=deed.important or clauses.willed)
    begun = _begun(replace(state, action=deed), text, overrules)
    if state.settings.auto_skip and not held and bouts.skip_offered(begun.state):
        skipped = throwing.skip(begun.state)
        return Change(skipped.state, [*overrules, *skipped.events], skipped.results)
    return begun


@VERBS.add(
    f"act NAME difficulty N|vs NAME [important] [hold] {USAGE}",
    "Try something, against a Difficulty or against others. What follows a name is that character's.",
)
def _act(state: State, words: Words, context: Context) -> Change[State]:
    state, found = state.afresh(), dict[str, Any]()
    extras = _noting(found, difficulty=lambda: difficulty(words), important=lambda: True, hold=lambda: True)
    clauses = Clauses(state, words, extras)
    name = clauses.name()
    found |= _bare_difficulty(words)
    sides = [clauses.side(Side(name))]
    while words:
        sides.append(clauses.side(Side(clauses.name())))
    actor, *opponents = sides
    if len({side.name for side in sides}) < len(sides):
        raise Refusal("Nobody can be in one action twice. Name each character once.")
    if bool(opponents) == ("difficulty" in found):
        raise Refusal("Give either a Difficulty or an opponent, as in: act Garth difficulty 4 with Tall")
    deed = Action(actor, found.get("difficulty", 0), tuple(opponents), "important" in found)
    against = f"against {listed(deed.names[1:])}" if opponents else f"at Difficulty {deed.difficulty}"
    return _begin_action(state, deed, clauses, f"{actor.name} acts {against}.", "hold" in found)


def _power(state: State, words: Words, power: str, **readers: Callable[[], object]) -> Change[State]:
    state, found = state.afresh(), dict[str, Any]()
    user = reading.character(state, words)
    words.take("on", "at")
    target = reading.character(state, words)
    readers |= {"difficulty": lambda: difficulty(words), "important": lambda: True, "hold": lambda: True}
    clauses = Clauses(state, words, _noting(found, **readers))
    if not user.copies(power) and user.total is None:
        clauses.breach("unskilled", f"{power} is not on {user.name}'s sheet.")
    if target.health.dead:
        clauses.breach("dead", f"{target.name} is dead.")
    deed = Action(
        clauses.side(Side(user.name, action.suggested(user, power, state.book) | {power: HELPS})),
        found.get("difficulty", action.power_difficulty(target if power == action.HEAL else None)),
        important="important" in found,
        target=target.name,
        beside=tuple(name for name in found.get("beside", ()) if name != target.name),
        cure=found.get("of", "wound"),
    )
    if power == action.LIGHTNING and state.fight.on:
        last = state.fight.round + action.RITUAL_ROUNDS - 1
        others = (ritual for ritual in state.fight.rituals if ritual.actor.name != user.name)
        after = state.with_fight(rituals=(*others, replace(deed, after_round=last, important=True)))
        text = f"{user.name} begins to call lightning on {target.name}. It falls as round {last} ends."
        return Change(after, [Event(Kind.NOTE, text), *clauses.enforced()])
    text = f"{user.name} uses {power} on {target.name}, at Difficulty {deed.difficulty}."
    return _begin_action(state, deed, clauses, text, "hold" in found)


@VERBS.add(
    f"heal HEALER on PATIENT [of wound|sickness|aches] [difficulty N] {USAGE}",
    "Use Heal. It leaves the healer Drained, whatever happens.",
)
def _heal(state: State, words: Words, context: Context) -> Change[State]:
    return _power(state, words, action.HEAL, of=lambda: words.pick(get_args(Cure), "cure"))


@VERBS.add(
    f"lightning CASTER on TARGET [beside NAME, NAME] [difficulty N] {USAGE}",
    "Use Call Lightning. In a fight it takes two rounds. It leaves the caster Sleepy.",
)
def _lightning(state: State, words: Words, context: Context) -> Change[State]:
    def beside() -> list[str]:
        names = [reading.character(state, words).name]
        while words.take(",", "and"):
            names.append(reading.character(state, words).name)
        return list(dict.fromkeys(names))

    return _power(state, words, action.LIGHTNING, beside=beside)


def _able(sheet: Sheet) -> None:
    if sheet.health.out:
        raise Refusal(
            f"{sheet.name} is {sheet.health.out}, and out of the fight. The GM can change that with set."
        )


@VERBS.add(
    f"melee [also] NAME vs NAME[, NAME] [also NAME vs NAME] [close] [dim] [hopeless] {USAGE}",
    "Fight hand to hand, round after round. The same pair again continues; also adds to the fight.",
)
def _melee(state: State, words: Words, context: Context) -> Change[State]:
    joining = words.take("also")
    going_on = replace(state.afresh(), bids={} if state.action else state.bids)
    line = words.remainder
    pairs, _, _ = _read_melee(going_on, words)
    for name in (name for pair in pairs for name in pair):
        _able(state.sheets[name])
    engaged = fight.engage(going_on, pairs, joining=joining)
    # Read again, now that it is known whose ticks and Luck stand from earlier in the fight.
    _, after, clauses = _read_melee(engaged, Words(line))
    against = "; ".join(f"{first} against {second}" for first, second in pairs)
    return _begun(after, f"Melee: {against}.", clauses.enforced())


def _read_melee(state: State, words: Words) -> tuple[list[Pair], State, Clauses]:
    groups: list[list[str]] = [[]]
    found: dict[str, Any] = {}
    extras = _noting(
        found, **dict.fromkeys(map(str, melee.SITUATIONS), lambda: words.take("quarters", "light", "odds"))
    )
    clauses = Clauses(state, words, {**extras, "also": lambda: groups.append([])}, gear.melee_weapons)
    fighters = dict(state.fight.fighters)
    while words or not groups[0]:
        groups[-1].append(name := clauses.name())
        fighters[name] = clauses.side(fighters.get(name, Side(name)))
    if any(len(set(group)) < max(2, len(group)) for group in groups):
        raise Refusal("A melee needs two different fighters, as in: melee Garth vs Wisp")
    pairs = {frozenset((first, other)): (first, other) for first, *others in groups for other in others}
    situations = tuple(each for each in melee.SITUATIONS if each in found or each in state.fight.situations)
    armed = state.with_sheets(
        *(replace(state.sheets[name], wields=each) for name, each in clauses.weapons.items())
    )
    return list(pairs.values()), armed.with_fight(fighters=fighters, situations=situations), clauses


@VERBS.add(
    f"shoot NAME at TARGET difficulty N [range close|medium|long] [weapon WEAPON] {USAGE}",
    "Take aim. Name every shooter, then throw: the firing order is worked out, round after round.",
)
def _shoot(state: State, words: Words, context: Context) -> Change[State]:
    state, found = state.afresh(), dict[str, Any]()
    shooter = reading.character(state, words)
    words.take("at", "vs")
    target = reading.character(state, words)
    _able(shooter)
    _able(target)
    if shooter is target:
        raise Refusal(f"{shooter.name} needs someone else to shoot at. Name another target.")
    weapons = spellings(state.book.gear, (each.name for each in gear.missile_weapons(shooter, state.book)))
    if not weapons:
        raise Refusal(f"{shooter.name} has nothing to shoot or throw. Hand it over: give {shooter.name} bow")
    readers: dict[str, Callable[[], object]] = {
        "difficulty": lambda: difficulty(words),
        "range": lambda: words.pick(missiles.RANGES, "range"),
        "weapon": lambda: weapons[words.pick(weapons, f"weapon of {shooter.name}'s")],
    }

    def ranged(distance: str) -> None:
        found["range"] = distance
        words.take("range")

    found |= _bare_difficulty(words)
    extras = _noting(found, **readers) | {each: partial(ranged, each) for each in missiles.RANGES}
    clauses = Clauses(state, words, extras, gear.missile_weapons)
    old = state.fight.aims.get(shooter.name)
    side = clauses.side(old.shooter if old else Side(shooter.name))
    overrules = clauses.enforced()
    if shooter.name in clauses.weapons:
        found["weapon"] = clauses.weapons[shooter.name]
    if not old and "difficulty" not in found:
        raise Refusal(
            "Give the shot a Difficulty: 0 for a sitting target, 3 at dusk, 7 for one far and running."
        )
    first_weapon = gear.missile_weapons(shooter, state.book)[0].name
    aim = replace(old or Aim(side, target.name, first_weapon, 0), shooter=side, target=target.name, **found)
    if aim.weapon not in weapons:
        aim = replace(aim, weapon=first_weapon)
    joined = fight.enlisted(state.fight, shooter.name, target.name)
    after = replace(state, fight=replace(joined, aims={**joined.aims, shooter.name: aim}))
    text = (
        f"{shooter.name} aims at {target.name}: {aim.weapon}, {aim.range} range, Difficulty {aim.difficulty}."
    )
    return Change(after, [Event(Kind.CONTEST, text), *overrules])
