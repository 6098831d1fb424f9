"""Making a character, and buying their Characteristics."""

from collections import Counter
from itertools import count, islice

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event
from game.core.intents import Intent
from game.core.words import find
from game.kit import cast
from game.kit.phrases import IS_DEAD
from game.kit.ruleset import Change, Context, Rules
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.phrases.characters import (
    HeroDrafted,
    HeroFinished,
    NpcsMade,
    NpcTookTraits,
    PremadeJoined,
    TraitPutBack,
    TraitsBought,
    TraitsPicked,
)
from game.rulesets.diceless.rules import creation, gear
from game.rulesets.diceless.rules.catalogue import within_limit
from game.rulesets.diceless.rules.creation import Breach
from game.rulesets.diceless.rules.sheet import Sheet, counted
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.steps import sheet_files
from game.rulesets.diceless.steps.clauses import enforced

RULES: Rules[DicelessState] = Rules()
MOST_ALIKE = 20


def budget_text(state: DicelessState, sheet: Sheet) -> str:
    left = creation.luck_left(sheet.traits, state.book, state.settings)
    spare = f"{left} Luck left" if left >= 0 else f"{-left} Luck over budget"
    limits = f"{creation.FEWEST_AT_CREATION} to {creation.MOST_AT_CREATION}"
    return f"{spare}, with {sum(sheet.traits.values())} chosen. Take {limits}."


def _finished(state: DicelessState, sheet: Sheet, wish: Intent) -> Change[DicelessState]:
    rules = (sheet.traits, state.book, state.settings)
    overrules, left = enforced(creation.creation_breaches(*rules), wish), max(0, creation.luck_left(*rules))
    warnings = [warning.text for warning in creation.creation_warnings(*rules)]
    after = state.with_sheets(replace(sheet, draft=False, luck=sheet.luck + left))
    return Change(after, [*overrules, HeroFinished(sheet.name, left, tuple(warnings))])


def _names_for(state: DicelessState, who: do.Newcomer) -> list[str]:
    """Several are numbered on from any who are here already. Those on show take no account of the hidden."""
    if who.copies > MOST_ALIKE:
        raise Refusal(f"One line makes {MOST_ALIKE} NPCs at most. Lower the number after the x.")
    known = [name for name, each in state.sheets.items() if who.hidden or not each.hidden]
    numbered = (name for n in count(1) if not find(name := f"{who.name} {n}", known))
    return list(islice(numbered, who.copies)) if who.copies > 1 else [who.name]


@RULES.add(cast.Introduce)
def _introduce(
    state: DicelessState, wish: cast.Introduce[do.Newcomer], context: Context
) -> Change[DicelessState]:
    who, names = wish.character, _names_for(state, wish.character)
    room = state.making_way_for([] if who.hidden else names)
    state, sheet = room.state, _new_sheet(state, who)
    if not who.npc:
        return cast.after(room, _new_hero(state, replace(sheet, name=state.unused_name(who.name)), wish))
    for name in names:
        state = state.with_sheets(replace(sheet, name=state.unused_name(name)))
    about = [] if who.total is None else [f"total {who.total}"]
    about += [*sheet.traits, *(["unarmed"] if who.unarmed else [])]
    return cast.after(room, Change(state, [NpcsMade(tuple(names), tuple(about), several=len(names) > 1)]))


def _new_sheet(state: DicelessState, who: do.Newcomer) -> Sheet:
    book, traits, things = state.book, Counter[str](), {}
    if premade := book.premades.get(who.premade):
        offered = creation.on_offer(book, state.settings)
        written = sheet_files.traits_of(premade.traits, book)
        traits.update({name: copies for name, copies in written.items() if book.traits[name] in offered})
        things = sheet_files.gear_of(premade.gear, book)
    return Sheet(
        who.name,
        who.npc,
        traits=within_limit(traits + Counter(who.traits)),
        gear=things,
        wields=gear.BARE_HANDS if who.unarmed else "",
        total=who.total,
        hidden=who.hidden,
        plural=who.plural,
    )


def _new_hero(state: DicelessState, sheet: Sheet, wish: cast.Introduce[do.Newcomer]) -> Change[DicelessState]:
    if wish.character.premade:
        return Change(state.with_sheets(sheet), [PremadeJoined(sheet.name, tuple(sheet.traits))])
    if sheet.traits:
        return _finished(state, sheet, wish)
    return Change(
        state.with_sheets(replace(sheet, draft=True)), [HeroDrafted(sheet.name, state.settings.creation_luck)]
    )


@RULES.add(do.Finish)
def _finish(state: DicelessState, wish: do.Finish, context: Context) -> Change[DicelessState]:
    if not state.sheet(wish.name).draft:
        raise Refusal(f"{wish.name} is finished already. Add to them with buy, between adventures.")
    return _finished(state, state.sheets[wish.name], wish)


@RULES.add(do.Buy)
def _buy(state: DicelessState, wish: do.Buy, context: Context) -> Change[DicelessState]:
    sheet, book, settings = state.sheet(wish.name), state.book, state.settings
    if sheet.health.dead:
        raise Refusal(IS_DEAD.of(sheet))
    after = replace(sheet, traits=within_limit(Counter(sheet.traits) + Counter(wish.traits)))
    check = creation.draft_breaches if sheet.draft else creation.sheet_breaches
    # What the GM let through earlier stands in the way only of a purchase that adds to it.
    found = () if sheet.npc else check(after.traits, book, settings)
    breaches = [breach for breach in found if not breach.traits.isdisjoint(wish.traits)]
    odd = [each.text for each in creation.odd_pairs(after.traits, book) if not each.traits <= {*sheet.traits}]
    price = creation.cost(after.traits, book, settings) - creation.cost(sheet.traits, book, settings)
    if not (sheet.draft or sheet.npc):
        if state.adventure:
            breaches.append(Breach("mid_adventure", "Characteristics are bought only between adventures."))
        if price > sheet.luck:
            breaches.append(
                Breach("over_budget", f"That costs {price} Luck, and {sheet.name} has {sheet.luck}.")
            )
        after = replace(after, luck=max(0, sheet.luck - price))
    if sheet.draft:
        event: Event = TraitsPicked(sheet.name, tuple(wish.traits), budget_text(state, after), tuple(odd))
    elif sheet.npc:
        event = NpcTookTraits(sheet.name, tuple(wish.traits))
    else:
        event = TraitsBought(sheet.name, tuple(wish.traits), abs(price), price < 0, after.luck, tuple(odd))
    return Change(state.with_sheets(after), [*enforced(breaches, wish), event])


@RULES.add(do.PutBack)
def _put_back(state: DicelessState, wish: do.PutBack, context: Context) -> Change[DicelessState]:
    if not (sheet := state.sheet(wish.name)).draft:
        raise Refusal(f"{wish.name} is finished, so only the GM can remove a Characteristic. Ask them.")
    after = replace(sheet, traits=counted(sheet.traits, wish.trait, sheet.copies(wish.trait) - 1))
    event = TraitPutBack(wish.name, wish.trait, budget_text(state, after))
    return Change(state.with_sheets(after), [event])
