"""What is done to a character once they are made: renaming, describing, hiding, imposing and removing."""

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.prose import sentence
from game.kit import cast, profiles
from game.kit.phrases import NOT_FALLEN, CharacterRevived, FoeHidden, FoeShown
from game.kit.profiles import WriteProfile
from game.kit.ruleset import Answer, Change, Context
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import fight, luck
from game.rulesets.diceless.phrases import results as say
from game.rulesets.diceless.phrases.characters import (
    DetailGiven,
    SheetRemoved,
    TraitImposed,
    TraitLifted,
)
from game.rulesets.diceless.rules import creation
from game.rulesets.diceless.rules.catalogue import within_limit
from game.rulesets.diceless.rules.sheet import Health, counted
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.steps import sheet_files
from game.rulesets.diceless.steps.building import budget_text
from game.rulesets.diceless.views import scene


def _forgotten(state: DicelessState, name: str) -> DicelessState:
    state = fight.without(state, state.sheet(name).name)
    left, right = (tuple(other for other in side if other != name) for side in state.last_sides)
    return replace(
        state,
        sheets={other: sheet for other, sheet in state.sheets.items() if other != name},
        action=None if state.action and name in state.action.names else state.action,
        undecided=tuple(asked for asked in state.undecided if name not in asked.action.names),
        last_sides=(left, right),
    )


def _renamed(state: DicelessState, old: str, new: str) -> Change[DicelessState]:
    if state.action or state.fight.on:
        raise Refusal("A name cannot change during an action or a fight. End it first.")
    room = state.making_way_for([] if state.sheet(old).hidden else [new])
    new = _forgotten(state := room.state, old).unused_name(new)
    sheets = (replace(each, name=new) if each.name == old else each for each in state.sheets.values())
    digits = tuple(new if name == old else name for name in state.digits)
    calm = state if state.sheets[old].hidden else state.at_peace()
    return cast.after(room, Change(replace(calm, sheets={each.name: each for each in sheets}, digits=digits)))


RULES = cast.rules(_renamed, sheet_files.loaded)


@RULES.add(WriteProfile)
def _write_profile(state: DicelessState, wish: WriteProfile, context: Context) -> Change[DicelessState]:
    profile, event = profiles.rewritten((sheet := state.sheet(wish.name)).profile, wish)
    return Change(state.with_sheets(replace(sheet, profile=profile)), [event])


@RULES.add(do.Describe)
def _describe(state: DicelessState, wish: do.Describe, context: Context) -> Change[DicelessState]:
    after = replace(state.sheet(wish.name), **{wish.field: wish.text})
    return Change(state.with_sheets(after), [DetailGiven(wish.name, wish.field, wish.text)])


@RULES.add(cast.Revive)
def _revive(state: DicelessState, wish: cast.Revive, context: Context) -> Change[DicelessState]:
    if not ((sheet := state.sheet(wish.name)).defeated or sheet.health.out):
        raise Refusal(NOT_FALLEN.of(sheet))
    after = state.with_sheets(replace(sheet, health=Health(), defeated=False))
    return Change(after, [CharacterRevived(sheet.name)])


@RULES.add(do.Impose)
def _impose(state: DicelessState, wish: do.Impose, context: Context) -> Change[DicelessState]:
    sheet, trait, added = state.sheet(wish.name), wish.trait, wish.copies > 0
    after = replace(
        sheet, traits=within_limit(counted(sheet.traits, trait, sheet.copies(trait) + wish.copies))
    )
    if added and creation.madness(state.book.traits[trait]):
        after = after.with_health(madness=False)
    return Change(state.with_sheets(after), [(TraitImposed if added else TraitLifted)(wish.name, trait)])


@RULES.add(cast.Remove)
def _remove(state: DicelessState, wish: cast.Remove, context: Context) -> Change[DicelessState]:
    return Change(_forgotten(state, wish.name), [SheetRemoved(wish.name)])


@RULES.add(cast.Hide)
def _hide(state: DicelessState, wish: cast.Hide, context: Context) -> Change[DicelessState]:
    if not (sheet := state.sheet(wish.name)).npc:
        raise Refusal(f"{sheet.name} is a hero, and only an NPC can be hidden.")
    if (state.action and sheet.name in state.action.names) or any(
        sheet.name in side for side in state.fight.sides
    ):
        raise Refusal(say.IN_SIGHT.of(sheet))
    gone = replace(_forgotten(state, sheet.name), sheets=state.sheets)
    if gone.last_sides != state.last_sides:
        gone = replace(gone, verdict="", winner=None)
    return Change(gone.with_sheets(replace(sheet, hidden=True)), [FoeHidden(sheet.name)])


@RULES.add(cast.Show)
def _show(state: DicelessState, wish: cast.Show, context: Context) -> Change[DicelessState]:
    if not (sheet := state.sheet(wish.name)).npc:
        raise Refusal(f"{sheet.name} is a hero, and is always on show.")
    heroes = tuple(each.name for each in luck.players(state))
    npcs = (name for name in (*state.last_sides[1], sheet.name) if state.sheets[name].npc)
    after = replace(
        state.with_sheets(replace(sheet, hidden=False)), last_sides=(heroes, tuple(dict.fromkeys(npcs)))
    )
    return Change(after, [FoeShown(sheet.name)])


@RULES.add(cast.ReadSheet)
def _read_sheet(state: DicelessState, wish: cast.ReadSheet, context: Context) -> Answer:
    card = scene.card(sheet := state.sheet(wish.name), state.book)
    lines = [", ".join(filter(None, (card.name, card.role)))]
    for row in card.rows:
        words = (f"{word.text} (tripled)" if word.underlined else word.text for word in row.words)
        lines.append(f"{row.label}: {', '.join(words)}")
    lines += [budget_text(state, sheet) if sheet.draft else f"Luck {sheet.luck}", ", ".join(card.tags)]
    lines += sheet.profile.lines()
    return Answer("\n".join(sentence(line) for line in lines if line))
