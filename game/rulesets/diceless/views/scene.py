"""The public view: index cards in words, the sums before a throw, and any question for the GM."""

from itertools import groupby

from msgspec.structs import replace

from game.core.looks import LookSpec
from game.core.prose import listed
from game.core.view import Card, Pairing, Row, Scene, Term, Thrower, Word
from game.rulesets.diceless.contests import bouts, fight, telling
from game.rulesets.diceless.contests.bouts import Contender
from game.rulesets.diceless.phrases import results as say
from game.rulesets.diceless.phrases.health import in_words
from game.rulesets.diceless.rules import action, gear, recovery, totals
from game.rulesets.diceless.rules.catalogue import TRAIT_KINDS, Catalogue
from game.rulesets.diceless.rules.sheet import ENCUMBERED, GM, Handicap, Sheet
from game.rulesets.diceless.state import MELEE_STAGE, DicelessState

_STAGES = ("Shot", "Second shot", "Melee")
_FATES = {"mortally wounded": "Dying", "incapacitated": "Down"}


def rows(sheet: Sheet, book: Catalogue) -> tuple[Row, ...]:
    written = {
        kind.title(): [
            Word(name.upper() if copies > 1 else name, underlined=copies > 2)
            for name, copies in sheet.traits.items()
            if book.traits[name].kind == kind
        ]
        for kind in TRAIT_KINDS
    }
    written["Equipment"] = [
        Word(name if count == 1 else f"{name} ({in_words(count)})") for name, count in sheet.gear.items()
    ]
    return tuple(Row(label, tuple(words)) for label, words in written.items() if words)


def tags(sheet: Sheet, book: Catalogue) -> tuple[str, ...]:
    health = sheet.health
    if health.dead:
        return ("Dead",)
    levels = {handicap.value: sheet.level(handicap) for handicap in Handicap}
    levels[ENCUMBERED] = 0 if sheet.veiled else gear.encumbered(sheet, book)
    times = {1: "", 2: " twice"}
    handicaps = [
        name + times.get(level, f" {in_words(level)} times") for name, level in levels.items() if level
    ]
    states = {
        health.out.capitalize(): bool(health.out),
        f"Past mortal by {in_words(health.excess_wounds)}": (health.excess_wounds > 0),
        "First aid": health.first_aid,
        "In hospital": health.hospital,
        "Aches eased": health.eased,
        "Away": sheet.away,
        "Unfinished": sheet.draft,
    }
    return (*handicaps, *(tag for tag, holds in states.items() if holds))


def card(sheet: Sheet, book: Catalogue, numbers: bool = True) -> Card:
    npc = "NPC" if sheet.total is None or sheet.veiled or not numbers else f"NPC, total {sheet.total}"
    npc += ", unarmed" if sheet.wields == gear.BARE_HANDS else ""
    luck = [] if numbers or not sheet.luck else [f"{in_words(sheet.luck).title()} Luck"]
    return Card(
        sheet.name,
        role=", ".join(filter(None, (npc if sheet.npc else "", sheet.gender, sheet.age))),
        rows=() if sheet.veiled else rows(sheet, book),
        luck=sheet.luck if numbers and not sheet.veiled else None,
        tags=(*tags(sheet, book), *luck),
        out=bool(sheet.health.out) or sheet.defeated,
        handicaps={handicap.value: level for handicap, level in sheet.health.levels.items()},
        fate=_FATES.get(
            sheet.health.out, sheet.health.out.capitalize() or ("Defeated" if sheet.defeated else "")
        ),
        hero=not sheet.npc,
        dead=sheet.health.dead,
        away=sheet.away,
        plural=sheet.plural,
        concept=sheet.profile.concept,
    )


def pairings(state: DicelessState) -> list[Pairing]:
    def thrower(corner: Contender | None, terms: tuple[Term, ...]) -> Thrower:
        bare = Thrower(corner.sheet.name, plural=corner.sheet.plural) if corner else Thrower(GM)
        if not state.numbers or (corner.sheet.veiled if corner else state.veiled):
            return bare
        return replace(bare, terms=terms, total=totals.total(terms))

    found = ((bout, bouts.sums(state, bout)) for bout in bouts.due(state))
    return [(thrower(bout.first, first), thrower(bout.second, second)) for bout, (first, second) in found]


def maddened(state: DicelessState) -> str | None:
    return next(
        (name for name, each in state.sheets.items() if each.health.madness and not each.health.dead), None
    )


def lost(state: DicelessState) -> str | None:
    return next((name for name, sheet in state.sheets.items() if recovery.past_saving(sheet)), None)


def prompt(state: DicelessState) -> str:
    if state.undecided:
        asked = state.undecided[0]
        question = say.SUCCESS_OR_NOT if asked.rival == GM else say.SUCCESS_AGAINST
        return question.of(state.sheets[asked.action.actor.name], rival=asked.rival)
    if bouts.skip_offered(state) and not bouts.is_held(state):
        return say.SKIP
    if state.action or state.fight.on:
        return ""
    if name := lost(state):
        return say.PAST_SAVING.of(state.sheets[name])
    name = maddened(state)
    return say.MADDENED.of(state.sheets[name]) if name else ""


def doing(state: DicelessState) -> str:
    """The throw that is due, in a few words."""
    if deed := state.action:
        actor = Sheet(say.THE_PARTY) if deed.others else state.sheets[deed.actor.name]
        if deed.opponents:
            return say.ACTS_AGAINST.of(actor, rival=deed.opponents[0].name)
        level = "a secret Difficulty" if state.veiled else f"Difficulty {deed.difficulty}"
        named = [name for name, n in action.DIFFICULTIES.items() if n <= deed.difficulty][-1]
        level = level if state.numbers or state.veiled else f"{named} difficulty"
        if deed.powers and deed.target:
            return say.USES.of(actor, power=deed.powers[0], target=deed.target, level=level)
        return say.ACTS_AT.of(actor, level=level)
    for turn in fight.turns(state)[:1]:
        if turn.stage != MELEE_STAGE:
            shot = say.NEXT_SECOND_SHOT if turn.stage > 1 else say.NEXT_SHOT
            return shot.of(
                state.sheets[turn.first], target=fight.target_of(state, turn), round=state.fight.round
            )
        melee = say.NEXT_PAIR if _outnumbered(state) and len(bouts.due(state)) == 1 else say.NEXT_MELEE
        return melee.format(round=state.fight.round, first=turn.first, second=turn.second)
    return ""


def _outnumbered(state: DicelessState) -> bool:
    return len(state.fight.fighters) < 2 * len(state.fight.pairs)


def topic(state: DicelessState) -> str:
    """The part of the rules that is in play."""
    turns, sheets = fight.turns(state), state.sheets.values()
    holds = {
        "building": not sheets or any(each.draft for each in sheets),
        "even": state.undecided,
        "party": state.action and state.action.others,
        "actions": state.action,
        "melee": turns and turns[0].stage == MELEE_STAGE,
        "missiles": turns,
        "harm": any(each.health.levels and not each.npc for each in sheets),
    }
    return next((name for name, now in holds.items() if now), "basics")


def order(state: DicelessState) -> list[str]:
    """The rest of the round, a line for each moment."""
    lines = []
    for (stage, _), together in groupby(fight.turns(state), key=lambda turn: turn.moment):
        throws = [
            f"{turn.first} against {turn.second}"
            if turn.second
            else f"{turn.first} at {fight.target_of(state, turn)}"
            for turn in together
        ]
        lines.append(f"{_STAGES[stage - 1]}: {listed(throws)}{', at once' if len(throws) > 1 else ''}.")
    return lines + [
        f"Lightning on {each.target} after round {each.after_round}." for each in state.fight.rituals
    ]


def scene(state: DicelessState) -> Scene:
    clock = ""
    if state.adventure and state.adventure.since_s is None:
        clock = "Clock paused"
    elif state.adventure and not (state.action or state.fight.on):
        clock = f"Hour {state.adventure.hours_paid}"
    pool = f"GM's Luck {state.gm_luck}" if state.numbers and (state.adventure or state.gm_luck) else ""
    idle = "Adventure not started" if any(state.last_sides) else "Between adventures"
    book = state.book
    return Scene(
        look=LookSpec("diceless"),
        title=" · ".join(filter(None, (doing(state), clock, pool))) or idle,
        characters={name: card(sheet, book, state.numbers) for name, sheet in state.sheets.items()},
        sides=_sides(state),
        prompt=prompt(state),
        verdict=state.verdict,
        winner=state.winner,
        margin=state.margin if state.numbers else None,
        verdict_tone=telling.verdict_tone(state),
        numbers=state.numbers,
    )


def _sides(state: DicelessState) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if deed := state.action:
        actors = tuple(side.name for side in (deed.actor, *deed.others))
        return actors, tuple(name for name in dict.fromkeys(deed.names) if name not in actors)
    for turn in fight.turns(state)[:1]:
        left, right = state.fight.sides
        return (right, left) if turn.second and turn.first in right else (left, right)
    if any(state.last_sides):
        return state.last_sides
    if name := lost(state) or maddened(state):
        return (name,), ()
    heroes = tuple(name for name, sheet in state.sheets.items() if not sheet.npc and not sheet.away)
    half = (len(heroes) + 1) // 2
    return heroes[:half], heroes[half:]
