"""Starting an action, a melee or a shot."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event
from game.core.words import quote
from game.kit import cast
from game.kit.phrases import IS_AWAY
from game.kit.ruleset import Change, Context, Rules
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import bouts, fight, records, throwing
from game.rulesets.diceless.contests.bouts import Matchup
from game.rulesets.diceless.phrases import results as say
from game.rulesets.diceless.phrases.contests import (
    ActionBegan,
    Aimed,
    JoinedFight,
    MeleeBegan,
    MeleeChanged,
    PowerUsed,
    RitualBegan,
    ShootingBegan,
    TableCleared,
)
from game.rulesets.diceless.phrases.sums import NumbersSet, SumsTold
from game.rulesets.diceless.rules import action, gear, melee, totals
from game.rulesets.diceless.rules.action import Action
from game.rulesets.diceless.rules.creation import Breach
from game.rulesets.diceless.rules.missiles import Aim
from game.rulesets.diceless.rules.sheet import Sheet
from game.rulesets.diceless.rules.totals import HELPS, Side
from game.rulesets.diceless.state import ACTION, FIGHT, DicelessState, Pair
from game.rulesets.diceless.steps.clauses import Declarations, enforced

RULES: Rules[DicelessState] = Rules()


def sums(state: DicelessState, of: Matchup | None = None) -> list[Event]:
    """Of this throw, or else of the next, if one is due."""
    for bout in [of] if of else bouts.due(state)[:1]:
        (terms, against), (first, second) = bouts.sums(state, bout), bout.names
        return [SumsTold(first, second if bout.second else "", terms, against, totals.total(against))]
    return []


def _dead(state: DicelessState, names: Sequence[str]) -> list[Breach]:
    return [Breach("dead", f"{name} is dead.") for name in names if state.sheet(name).health.dead]


def _here(sheet: Sheet) -> Sheet:
    if sheet.away:
        raise Refusal(IS_AWAY.of(sheet, typed=quote(sheet.name)))
    return sheet


def _able(sheet: Sheet) -> Sheet:
    if _here(sheet).health.out:
        raise Refusal(say.OUT_OF_THE_FIGHT.of(sheet, why=sheet.health.out))
    return sheet


def _begin(
    state: DicelessState,
    deed: Action,
    declared: Declarations,
    began: Event,
    wish: do.BeginAction | do.UsePower,
) -> Change[DicelessState]:
    names = [_here(state.sheet(side.name)).name for side in deed.sides]
    overrules = enforced((*declared.breaches, *_dead(state, names)), wish)
    held = wish.hold or bool(deed.others)
    state = replace(state, action=replace(deed, important=deed.important or declared.willed, held=held))
    if state.settings.auto_skip and not wish.hold and bouts.skip_offered(state):
        skipped = throwing.skip(state)
        return Change(skipped.state, [began, *overrules, *skipped.events], skipped.results)
    return Change(state, [began, *overrules, *([] if deed.others else sums(state))])


def _party(state: DicelessState) -> list[str]:
    if not state.party:
        raise Refusal("No hero is here and able to act. Make one, or bring one back.")
    return state.party


@RULES.add(do.BeginAction)
def _act(state: DicelessState, wish: do.BeginAction, context: Context) -> Change[DicelessState]:
    declared = Declarations(state := state.afresh())
    party = [do.Declared(name) for name in _party(state)] if wish.party else []
    if party and len(wish.sides) > 1:
        raise Refusal("The party throws against one rival. Name one, or give a Difficulty.")
    sides = [declared.applied(Side(name), clauses) for name, clauses in (*party, *wish.sides)]
    (actor, *others), opponents = sides[: len(party) or 1], sides[len(party) or 1 :]
    if len({side.name for side in sides}) < len(sides):
        raise Refusal("Nobody can be in one action twice. Name each character once.")
    if bool(opponents) == (wish.difficulty is not None):
        raise Refusal("Give either a Difficulty or an opponent, as in: act Garth difficulty 4 with Tall")
    deed = Action(actor, wish.difficulty or 0, tuple(opponents), wish.important, others=tuple(others))
    name = say.THE_PARTY if others else actor.name
    began = ActionBegan(name, deed.difficulty, sides=records.sides_of(deed), key=ACTION)
    return _begin(state, deed, declared, began, wish)


@RULES.add(do.UsePower)
def _use_power(state: DicelessState, wish: do.UsePower, context: Context) -> Change[DicelessState]:
    declared, power = Declarations(state := state.afresh()), wish.power
    user, target = _here(state.sheet(wish.user.name)), state.sheet(wish.target)
    if not user.copies(power) and user.total is None:
        declared.breaches.append(Breach("unskilled", f"{power} is not on {user.name}'s sheet."))
    declared.breaches += _dead(state, [target.name])
    usual = action.power_difficulty(target if power == action.HEAL else None)
    deed = Action(
        declared.applied(
            Side(user.name, action.suggested(user, power, state.book) | {power: HELPS}), wish.user.clauses
        ),
        usual if wish.difficulty is None else wish.difficulty,
        important=wish.important,
        target=target.name,
        beside=tuple(name for name in wish.beside if name != target.name),
        cure=wish.of,
    )
    if power == action.LIGHTNING and state.fight.on:
        last = state.fight.round + action.RITUAL_ROUNDS - 1
        others = (ritual for ritual in state.fight.rituals if ritual.actor.name != user.name)
        after = state.with_fight(rituals=(*others, replace(deed, after_round=last, important=True)))
        return Change(after, [RitualBegan(user.name, target.name, last), *enforced(declared.breaches, wish)])
    began = PowerUsed(
        user.name, power, target.name, deed.difficulty, sides=records.sides_of(deed), key=ACTION
    )
    return _begin(state, deed, declared, began, wish)


def _paired(before: DicelessState, after: DicelessState, pairs: Sequence[Pair]) -> Event:
    told = tuple(say.PAIR.format(first=first, second=second) for first, second in pairs)
    if records.goes_on(before, after):
        return MeleeChanged(told, tuple(after.fight.fighters))
    return MeleeBegan(told, sides=after.fight.sides, key=FIGHT)


@RULES.add(do.Melee)
def _melee(state: DicelessState, wish: do.Melee, context: Context) -> Change[DicelessState]:
    groups = [[each.name for each in group] for group in wish.groups]
    if any(len(set(group)) < max(2, len(group)) for group in groups):
        raise Refusal("A melee needs two different fighters, as in: melee Garth vs Wisp")
    pairs = [
        *{frozenset((first, other)): (first, other) for first, *others in groups for other in others}.values()
    ]
    for name in (name for pair in pairs for name in pair):
        _able(state.sheet(name))
    before, state = (
        state,
        fight.engage(
            replace(state.afresh(), bids={} if state.action else state.bids), pairs, joining=wish.joining
        ),
    )
    declared, fighters = Declarations(state, gear.melee_weapons), dict(state.fight.fighters)
    for name, clauses in (each for group in wish.groups for each in group):
        fighters[name] = declared.applied(fighters[name], clauses)
    situations = tuple(
        each for each in melee.SITUATIONS if each in (*wish.situations, *state.fight.situations)
    )
    armed = (replace(state.sheets[name], wields=weapon) for name, weapon in declared.weapons.items())
    after = state.with_sheets(*armed).with_fight(fighters=fighters, situations=situations)
    began = _paired(before, after, pairs)
    named = Matchup(bouts.melee_corner(after, pairs[0][0]), bouts.melee_corner(after, pairs[0][1]))
    return Change(after, [began, *enforced(declared.breaches, wish), *sums(after, of=named)])


@RULES.add(do.Brawl)
def _brawl(state: DicelessState, wish: do.Brawl, context: Context) -> Change[DicelessState]:
    foes = [name for name in wish.foes if not _here(state.sheet(name)).health.out]
    heroes = [name for name in _party(state) if name not in foes]
    if not (foes and heroes):
        raise Refusal("There is nobody standing for the party to fight. Name another foe.")
    pairs = [(heroes[n % len(heroes)], foes[n % len(foes)]) for n in range(max(len(heroes), len(foes)))]
    after = fight.engage(state.at_peace(), pairs, joining=False).with_fight(brawl=True)
    after = replace(after, rounds_fought=state.rounds_fought) if state.fight.on else after
    return Change(after, [_paired(state, after, pairs)])


@RULES.add(cast.WindUp)
def _wind_up(state: DicelessState, wish: cast.WindUp, context: Context) -> Change[DicelessState]:
    return Change(state.at_peace(), [TableCleared()])


@RULES.add(cast.Join)
def _join(state: DicelessState, wish: cast.Join, context: Context) -> Change[DicelessState]:
    """They take on whichever of the other side has the fewest enemies, and their ally's before the rest."""
    now, sheet = state.fight, _able(state.sheet(wish.name))
    if not now.on:
        raise Refusal("No fight is under way. Start one first, with melee or shoot.")
    if wish.name in (*fight.busy(state), *now.aims):
        raise Refusal(say.IN_ALREADY.of(sheet))
    if wish.ally == wish.name or not any(wish.ally in side for side in now.sides):
        raise Refusal(say.NOT_IN.of(state.sheet(wish.ally)))
    left, right = ([name for name in side if name != wish.name] for side in now.sides)
    (left if (first := wish.ally in left) else right).append(wish.name)
    state = state.with_fight(sides=(tuple(left), tuple(right)))
    enemies = [name for name in (right if first else left) if not state.sheets[name].health.out]
    if not enemies:
        raise Refusal("That side has no enemy left standing. Wait for the round to end.")
    engaged = [name for pair in now.pairs for name in pair]
    own = [name for pair in now.pairs if wish.ally in pair for name in pair]
    enemy = min(enemies, key=lambda name: (engaged.count(name), name not in own))
    after = fight.engage(state, [(wish.name, enemy) if first else (enemy, wish.name)], joining=True)
    event = JoinedFight(wish.name, enemy)
    return Change(after.with_fight(aims=now.aims), [event])


@RULES.add(do.ShowNumbers)
def _show_numbers(state: DicelessState, wish: do.ShowNumbers, context: Context) -> Change[DicelessState]:
    return Change(replace(state, numbers=wish.on), [NumbersSet(wish.on)])


@RULES.add(do.Shoot)
def _shoot(state: DicelessState, wish: do.Shoot, context: Context) -> Change[DicelessState]:
    declared, (name, clauses) = Declarations(state := state.afresh(), gear.missile_weapons), wish.shooter
    if _able(state.sheet(name)) is _able(state.sheet(wish.target)):
        raise Refusal("A shooter needs someone else to shoot at. Name another target.")
    if not (weapons := [each.name for each in gear.missile_weapons(state.sheets[name], state.book)]):
        raise Refusal(say.UNARMED.of(state.sheets[name]))
    old = state.fight.aims.get(name) or Aim(Side(name), wish.target, weapons[0], 0)
    side = declared.applied(old.shooter, clauses)
    overrules = enforced(declared.breaches, wish)
    if name not in state.fight.aims and wish.difficulty is None:
        raise Refusal(
            "Give the shot a Difficulty: 0 for a sitting target, 3 at dusk, 7 for one far and running."
        )
    weapon = declared.weapons.get(name) or wish.weapon or old.weapon
    difficulty = old.difficulty if wish.difficulty is None else wish.difficulty
    aim = Aim(
        side, wish.target, weapon if weapon in weapons else weapons[0], difficulty, wish.range or old.range
    )
    joined = fight.enlisted(state.fight, name, aim.target)
    began = [] if state.fight.on else [ShootingBegan(name, aim.target, sides=joined.sides, key=FIGHT)]
    aimed = Aimed(name, aim.target, aim.weapon, aim.range, difficulty)
    return Change(
        replace(state, fight=replace(joined, aims={**joined.aims, name: aim})), [*began, aimed, *overrules]
    )
