"""Gear, the group's own additions to the catalogue, and files."""

from pathlib import PurePath

from msgspec.structs import replace
from rapidfuzz import process

from game.core.errors import Refusal
from game.core.events import Event, Withheld
from game.core.words import find, fold
from game.kit.ruleset import Answer, Change, Context, Rules
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.phrases.characters import (
    GearDropped,
    GearGiven,
    GearInvented,
    KeptUnseen,
    TraitInvented,
    WeaponChosen,
)
from game.rulesets.diceless.rules import creation, gear
from game.rulesets.diceless.rules.catalogue import (
    TRAIT_KINDS,
    Catalogue,
    CatalogueFile,
    Gear,
    described,
    within_limit,
)
from game.rulesets.diceless.rules.sheet import MAX_NUMBER, Sheet, counted
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.steps import sheet_export, sheet_files
from game.rulesets.diceless.views import index_cards, scene

RULES: Rules[DicelessState] = Rules()
# Out of 100. "swrod" scores 80 against sword and "rusty sword" 90; "rope" scores under 70 against everything.
_NEAR_MISS_FROM = 80


def load_text(state: DicelessState, sheet: Sheet) -> str:
    level = gear.encumbered(sheet, state.book)
    burden = f"Encumbered {level}" if level else "not Encumbered"
    return f"Load {max(0, gear.load(sheet, state.book))}: {burden}."


def _near_miss(name: str, book: Catalogue) -> str:
    """A misspelt sword would otherwise be found out only when it adds nothing to a fight."""
    near = process.extractOne(name, list(book.gear), processor=fold, score_cutoff=_NEAR_MISS_FROM)
    return f", not the catalogue's {near[0]}" if near and name not in book.gear else ""


@RULES.add(do.Give)
def _give(state: DicelessState, wish: do.Give, context: Context) -> Change[DicelessState]:
    sheet, book, given = state.sheet(wish.name), state.book, []
    for thing, count in wish.things:
        name = book.gear_name(thing, sheet.gear)
        sheet = replace(sheet, gear=within_limit(counted(sheet.gear, name, sheet.gear.get(name, 0) + count)))
        given.append(f"{name} ({described(book.item(name))}{_near_miss(name, book)})")
    return Change(state.with_sheets(sheet), [GearGiven(wish.name, tuple(given), load_text(state, sheet))])


@RULES.add(do.Drop)
def _drop(state: DicelessState, wish: do.Drop, context: Context) -> Change[DicelessState]:
    sheet = state.sheet(wish.name)
    after = replace(sheet, gear=counted(sheet.gear, wish.thing, sheet.gear.get(wish.thing, 0) - wish.count))
    event = GearDropped(wish.name, wish.thing, load_text(state, after))
    return Change(state.with_sheets(after), [event])


@RULES.add(do.Pack)
def _pack(state: DicelessState, wish: do.Pack, context: Context) -> Change[DicelessState] | Answer:
    if not state.sheet(wish.name).draft:
        raise Refusal(f"{wish.name} is finished, so gear now comes from the GM. Ask them.")
    if wish.on:
        return _give(state, do.Give(wish.name, ((wish.thing, 1),)), context)
    return _drop(state, do.Drop(wish.name, wish.thing, MAX_NUMBER), context)


@RULES.add(do.Wield)
def _wield(state: DicelessState, wish: do.Wield, context: Context) -> Change[DicelessState]:
    after = replace(state.sheet(wish.name), wields=wish.weapon)
    idle = bool(gear.carried(after, state.book, "shield")) and not gear.shield(after, state.book)
    return Change(state.with_sheets(after), [WeaponChosen(wish.name, wish.weapon, idle)])


@RULES.add(do.Invent)
def _invent(state: DicelessState, wish: do.Invent, context: Context) -> Change[DicelessState]:
    """What the GM makes on their own screen may be meant for a foe whom the party has yet to meet."""
    if isinstance(entry := wish.entry, Gear):
        known, file = find(entry.name, state.book.gear), CatalogueFile(gear=(entry,))
        event: Event = GearInvented(entry.name, described(entry))
    else:
        known, file = find(entry.name, state.book.traits), CatalogueFile(trait=(entry,))
        event = TraitInvented(entry.name, known is not None)
    after, others = sheet_files.learned(state, file), tuple(name for name in state.unseen if name != known)
    if context.viewer.sees_all and not wish.for_heroes and (not known or known in state.unseen):
        return Change(replace(after, unseen=(*others, known or entry.name)), [Withheld(event), KeptUnseen()])
    return Change(replace(after, unseen=others), [event])


@RULES.add(do.ReadCatalogue)
def _read_catalogue(state: DicelessState, wish: do.ReadCatalogue, context: Context) -> Answer:
    book, traits = state.book, creation.on_offer(state.book, state.settings)
    if not wish.word:
        lists = {kind.title(): [trait.name for trait in traits if trait.kind == kind] for kind in TRAIT_KINDS}
        lists |= {"Gear": list(book.gear), "Pre-made": list(book.premades)}
        return Answer("\n".join(f"{label}: {', '.join(names)}." for label, names in lists.items()))
    lines = [f"{trait.name}: {creation.described(trait, 1, state.settings)}." for trait in traits]
    lines += [f"{name}: {described(thing)}." for name, thing in book.gear.items()]
    return Answer(
        "\n".join(line for line in lines if fold(wish.word) in fold(line)) or "Nothing matches that."
    )


@RULES.add(do.Save)
def _save(state: DicelessState, wish: do.Save, context: Context) -> Answer:
    sheets, name = (
        [state.sheet(wish.name)] if wish.name else [*state.sheets.values()],
        PurePath(wish.path).name,
    )
    if wish.as_cards:
        context.files.write(
            wish.path,
            index_cards.as_html(
                [scene.card(sheet, state.book) for sheet in sheets if wish.name or not sheet.hidden]
            ),
        )
        return Answer(f"Written to {name}. Open it in a browser and print at full size.")
    context.files.write(wish.path, sheet_export.as_toml(state, sheets))
    return Answer(f"Written to {name}.")
