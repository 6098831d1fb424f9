"""What Diceless keeps from the public: bids, hidden NPCs, sheets, private notes, and perhaps the numbers."""

from msgspec.structs import replace

from game.core.events import Event, Withheld
from game.kit.ruleset import Sight
from game.rulesets.diceless.contests import fight
from game.rulesets.diceless.phrases import contests, sums, upkeep
from game.rulesets.diceless.rules import missiles, totals
from game.rulesets.diceless.rules.action import Action
from game.rulesets.diceless.rules.catalogue import Catalogue
from game.rulesets.diceless.rules.sheet import Sheet
from game.rulesets.diceless.rules.totals import Side
from game.rulesets.diceless.state import DicelessState


def public(state: DicelessState, sight: Sight) -> DicelessState:
    sheets = {
        name: replace(sheet, profile=sheet.profile.seen(by_their_player=name in sight.own))
        for name, sheet in state.sheets.items()
        if not sheet.hidden
    }
    sealed = state.settings.luck_bids == "hidden" and bool(state.bids or state.sealed)
    state = replace(state, sheets=sheets, sealed=sealed, bids={} if sealed else state.bids)
    state = _without_npc_sheets(state) if sight.gm_screen else state
    state = _without_unseen_entries(state) if state.unseen else state
    if not state.secret_difficulty:
        return state
    return replace(
        state, veiled=True, action=state.action and replace(state.action, difficulty=0)
    ).with_fight(
        aims={name: replace(aim, difficulty=0) for name, aim in state.fight.aims.items()},
        rituals=tuple(replace(ritual, difficulty=0) for ritual in state.fight.rituals),
    )


def screened(state: DicelessState, event: Event) -> Event:
    """Withholds an event that gives a secret Difficulty, or a number to a table that sees none."""
    veiled = state.secret_difficulty or not state.numbers
    match event:
        case contests.ActionBegan(name) if veiled and not event.sides[1]:
            return Withheld(event, contests.VeiledActionBegan(name, sides=event.sides, key=event.key))
        case contests.PowerUsed(name, power, target) if veiled:
            return Withheld(
                event, contests.VeiledPowerUsed(name, power, target, sides=event.sides, key=event.key)
            )
        case contests.Aimed(name, target, weapon, distance) if veiled:
            return Withheld(event, contests.VeiledAim(name, target, weapon, distance))
        case sums.DifficultySet() | sums.SumsTold(second="") if veiled:
            return Withheld(event)
        case sums.SumsTold() if not state.numbers:
            return Withheld(event)
        case sums.Ticked(name, terms) if not state.numbers:
            return Withheld(event, sums.TickedInWords(name, totals.in_words(terms)))
        case upkeep.ClockStarted() | upkeep.HourBegan() if not state.numbers:
            return Withheld(event, upkeep.LuckPaid())
    return event


def on_stage(state: DicelessState) -> DicelessState:
    """Whoever is named in an action or a fight is hidden no longer."""
    deeds = (*state.fight.rituals, *filter(None, [state.action]))
    named = {
        name for names in (*state.fight.sides, *state.last_sides, *(d.names for d in deeds)) for name in names
    }
    sprung = (sheet for sheet in state.sheets.values() if sheet.hidden and sheet.name in named)
    return state.with_sheets(*(replace(sheet, hidden=False) for sheet in sprung))


def _without_npc_sheets(state: DicelessState) -> DicelessState:
    """An NPC keeps their name and their hurts, and the table learns their sum at the reveal."""

    def bare(side: Side) -> Side:
        powers = {name: sign for name, sign in side.ticks.items() if name in totals.POWERS}
        return Side(side.name, powers) if state.sheets[side.name].npc else side

    def deed(action: Action) -> Action:
        return replace(action, actor=bare(action.actor), opponents=tuple(map(bare, action.opponents)))

    now = state.fight
    aims = {name: replace(aim, shooter=bare(aim.shooter)) for name, aim in now.aims.items()}
    npcs = (_veiled(state, sheet) for sheet in state.sheets.values() if sheet.npc)
    return replace(state.with_sheets(*npcs), action=state.action and deed(state.action)).with_fight(
        fighters={name: bare(side) for name, side in now.fighters.items()},
        aims=aims,
        rituals=tuple(map(deed, now.rituals)),
    )


def _veiled(state: DicelessState, npc: Sheet) -> Sheet:
    """A shooter keeps their weapon and their wits, since the table hears the firing order."""
    bare = Sheet(npc.name, True, defeated=npc.defeated, plural=npc.plural, veiled=True, health=npc.health)
    if not ((aim := state.fight.aims.get(npc.name)) and fight.weapon_of(state, aim)):
        return bare
    wits = {name: copies for name, copies in npc.traits.items() if name in missiles.WITS}
    return replace(bare, traits=wits, total=0, gear={aim.weapon: 1} if aim.weapon in npc.gear else {})


def _without_unseen_entries(state: DicelessState) -> DicelessState:
    """What came into the catalogue in secret stays out of it until a sheet on show has it."""
    secret = set(state.unseen).difference(*((*each.traits, *each.gear) for each in state.sheets.values()))
    own = state.own
    traits = {name: each for name, each in own.traits.items() if name not in secret}
    gear = {name: each for name, each in own.gear.items() if name not in secret}
    return replace(state, own=Catalogue(traits, gear, own.premades), unseen=())
