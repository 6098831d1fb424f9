"""The public view: index cards in words, the sums before a throw, and any question for the GM."""

from itertools import groupby

from msgspec.structs import replace

from game.core.looks import LookSpec
from game.core.prose import agreeing, listed
from game.core.view import Card, Pairing, Row, Scene, Thrower, Tone, Word
from game.rulesets.diceless.contests import bouts, fight
from game.rulesets.diceless.phrases import in_words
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
    levels[ENCUMBERED] = gear.encumbered(sheet, book)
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
    npc = "NPC" if sheet.total is None or not numbers else f"NPC, total {sheet.total}"
    npc += ", unarmed" if sheet.wields == gear.BARE_HANDS else ""
    luck = [] if numbers or not sheet.luck else [f"{in_words(sheet.luck).title()} Luck"]
    return Card(
        sheet.name,
        role=", ".join(filter(None, (npc if sheet.npc else "", sheet.gender, sheet.age))),
        rows=rows(sheet, book),
        luck=sheet.luck if numbers else None,
        tags=(*tags(sheet, book), *luck),
        out=bool(sheet.health.out) or sheet.defeated,
        handicaps={handicap.value: level for handicap, level in sheet.health.levels.items()},
        fate=_FATES.get(
            sheet.health.out, sheet.health.out.capitalize() or ("Defeated" if sheet.defeated else "")
        ),
        hero=not sheet.npc,
    )


def pairings(state: DicelessState) -> list[Pairing]:
    found = []
    for bout in bouts.due(state):
        first, second = (
            Thrower(name, terms=terms, total=totals.total(terms)) if state.numbers else Thrower(name)
            for name, terms in zip(bout.names, bouts.sums(state, bout), strict=True)
        )
        second = (
            replace(second, plural=bout.second.sheet.plural)
            if bout.second
            else Thrower(GM)
            if state.veiled
            else second
        )
        found.append((replace(first, plural=bout.first.sheet.plural), second))
    return found


def maddened(state: DicelessState) -> str | None:
    return next(
        (name for name, each in state.sheets.items() if each.health.madness and not each.health.dead), None
    )


def lost(state: DicelessState) -> str | None:
    return next((name for name, sheet in state.sheets.items() if recovery.past_saving(sheet)), None)


def prompt(state: DicelessState) -> str:
    if state.undecided:
        asked = state.undecided[0]
        against = "" if asked.rival == GM else f" against {asked.rival}"
        actor = state.sheets[asked.action.actor.name]
        return f"GM, {'do' if actor.plural else 'does'} {actor.name} succeed{against}?"
    if bouts.skip_offered(state) and not bouts.is_held(state):
        return "No throw can change these sums. Skip it?"
    if state.action or state.fight.on:
        return ""
    if name := lost(state):
        return f"{state.sheets[name].does('has')} lain too long without a hospital. GM, is this the end?"
    if name := maddened(state):
        return f"{state.sheets[name].does('is')} drained to madness. GM, which one?"
    return ""


def doing(state: DicelessState) -> str:
    """The throw that is due, in a few words."""
    if deed := state.action:
        level = "a secret Difficulty" if state.veiled else f"Difficulty {deed.difficulty}"
        named = [name for name, n in action.DIFFICULTIES.items() if n <= deed.difficulty][-1]
        level = level if state.numbers or state.veiled else f"{named} difficulty"
        against = f"against {deed.opponents[0].name}" if deed.opponents else f"at {level}"
        what = f"uses {deed.powers[0]} on {deed.target}" if deed.powers and deed.target else ""
        what = what or agreeing("acts", state.sheets[deed.actor.name].plural)
        who = "The party acts" if deed.others else f"{deed.actor.name} {what}"
        return f"{who} {against}"
    for turn in fight.turns(state)[:1]:
        if turn.stage == MELEE_STAGE:
            pair = (
                f", {turn.first} against {turn.second}"
                if _outnumbered(state) and len(bouts.due(state)) == 1
                else ""
            )
            return f"Next: melee, round {state.fight.round}{pair}"
        again = " again" if turn.stage > 1 else ""
        shoots = state.sheets[turn.first].does("shoots")
        return f"Next: {shoots}{again} at {fight.target_of(state, turn)}, round {state.fight.round}"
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
        verdict_tone=_tone(state),
        numbers=state.numbers,
    )


def _tone(state: DicelessState) -> Tone:
    heroic = {
        not state.sheets[name].npc for side in state.last_sides for name in side if name in state.sheets
    }
    if not (state.verdict and state.winner and True in heroic):
        return Tone.EVEN
    if state.winner not in state.sheets or state.sheets[state.winner].npc:
        return Tone.BAD
    return Tone.GOOD if False in heroic or not state.last_sides[1] else Tone.EVEN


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
