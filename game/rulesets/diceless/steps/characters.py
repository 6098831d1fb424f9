"""Making characters, and buying, imposing and removing their Characteristics."""

from collections import Counter
from itertools import count, islice

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.intents import Intent
from game.core.prose import listed, sentence
from game.core.words import find
from game.kit import cast
from game.kit.ruleset import Answer, Change, Context
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import fight, luck
from game.rulesets.diceless.phrases import say
from game.rulesets.diceless.rules import creation, gear
from game.rulesets.diceless.rules.catalogue import within_limit
from game.rulesets.diceless.rules.creation import Breach
from game.rulesets.diceless.rules.sheet import Health, Sheet, counted
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.steps import sheet_files
from game.rulesets.diceless.steps.clauses import enforced
from game.rulesets.diceless.views import scene

MOST_ALIKE = 20


def budget_text(state: DicelessState, sheet: Sheet) -> str:
    left = creation.luck_left(sheet.traits, state.book, state.settings)
    spare = f"{left} Luck left" if left >= 0 else f"{-left} Luck over budget"
    limits = f"{creation.FEWEST_AT_CREATION} to {creation.MOST_AT_CREATION}"
    return f"{spare}, with {sum(sheet.traits.values())} chosen. Take {limits}."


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


def _renamed(state: DicelessState, old: str, new: str) -> DicelessState:
    if state.action or state.fight.on:
        raise Refusal("A name cannot change during an action or a fight. End it first.")
    new = _forgotten(state, old).unused_name(new)
    sheets = (replace(each, name=new) if each.name == old else each for each in state.sheets.values())
    return replace(state.at_peace(), sheets={each.name: each for each in sheets})


def _finished(state: DicelessState, sheet: Sheet, wish: Intent) -> Change[DicelessState]:
    rules = (sheet.traits, state.book, state.settings)
    overrules, left = enforced(creation.creation_breaches(*rules), wish), max(0, creation.luck_left(*rules))
    warnings = [warning.text for warning in creation.creation_warnings(*rules)]
    after = state.with_sheets(replace(sheet, draft=False, luck=sheet.luck + left))
    return Change(after, [*overrules, say("finished", name=sheet.name, luck=left, warnings=warnings)])


RULES = cast.rules(_renamed, sheet_files.loaded)


def _npcs(state: DicelessState, sheet: Sheet, who: do.Newcomer, about: list[str]) -> Change[DicelessState]:
    """Several are numbered on from any who are here already."""
    if who.copies > MOST_ALIKE:
        raise Refusal(f"One line makes {MOST_ALIKE} NPCs at most. Lower the number after the x.")
    numbered = (name for n in count(1) if not find(name := f"{sheet.name} {n}", state.sheets))
    names = list(islice(numbered, who.copies)) if who.copies > 1 else [sheet.name]
    for name in names:
        state = state.with_sheets(replace(sheet, name=state.unused_name(name)))
    several, about = who.copies > 1, [*about, *(["unarmed"] if who.unarmed else [])]
    event = say(
        "npc", name=listed(names), names=names, about=about, several=several, plural=several or sheet.plural
    )
    return Change(state, [event])


@RULES.add(cast.Introduce)
def _introduce(
    state: DicelessState, wish: cast.Introduce[do.Newcomer], context: Context
) -> Change[DicelessState]:
    who, book, traits, things = wish.character, state.book, Counter[str](), {}
    if premade := book.premades.get(who.premade):
        written, offered = (
            sheet_files.traits_of(premade.traits, book),
            creation.on_offer(book, state.settings),
        )
        traits.update({name: copies for name, copies in written.items() if book.traits[name] in offered})
        things = sheet_files.gear_of(premade.gear, book)
    name, chosen = (
        state.unused_name(who.name) if who.copies == 1 else who.name,
        within_limit(traits + Counter(who.traits)),
    )
    sheet = Sheet(
        name, who.npc, traits=chosen, gear=things, total=who.total, hidden=who.hidden, plural=who.plural
    )
    if who.npc:
        about = [*([] if who.total is None else [f"total {who.total}"]), *chosen]
        return _npcs(state, replace(sheet, wields=gear.BARE_HANDS if who.unarmed else ""), who, about)
    if premade:
        return Change(state.with_sheets(sheet), [say("joined", name=name, traits=[*chosen])])
    if chosen:
        return _finished(state, sheet, wish)
    drafted = say("drafted", name=name, luck=state.settings.creation_luck)
    return Change(state.with_sheets(replace(sheet, draft=True)), [drafted])


@RULES.add(do.Finish)
def _finish(state: DicelessState, wish: do.Finish, context: Context) -> Change[DicelessState]:
    if not state.sheet(wish.name).draft:
        raise Refusal(f"{wish.name} is finished already. Add to them with buy, between adventures.")
    return _finished(state, state.sheets[wish.name], wish)


@RULES.add(do.Buy)
def _buy(state: DicelessState, wish: do.Buy, context: Context) -> Change[DicelessState]:
    sheet, book, settings = state.sheet(wish.name), state.book, state.settings
    if sheet.health.dead:
        raise Refusal(
            f"{sheet.name} is dead, and the dead gain nothing. The GM can bring them back with revive."
        )
    after = replace(sheet, traits=within_limit(Counter(sheet.traits) + Counter(wish.traits)))
    check = creation.draft_breaches if sheet.draft else creation.sheet_breaches
    # What the GM let through earlier stands in the way only of a purchase that adds to it.
    found = () if sheet.npc else check(after.traits, book, settings)
    breaches = [breach for breach in found if not breach.traits.isdisjoint(wish.traits)]
    odd = [each.text for each in creation.odd_pairs(after.traits, book) if not each.traits <= {*sheet.traits}]
    facts = {"name": sheet.name, "traits": [*wish.traits], "warnings": odd}
    price = creation.cost(after.traits, book, settings) - creation.cost(sheet.traits, book, settings)
    if paid := not (sheet.draft or sheet.npc):
        if state.adventure:
            breaches.append(Breach("mid_adventure", "Characteristics are bought only between adventures."))
        if price > sheet.luck:
            breaches.append(
                Breach("over_budget", f"That costs {price} Luck, and {sheet.name} has {sheet.luck}.")
            )
        after = replace(after, luck=max(0, sheet.luck - price))
    if sheet.draft:
        event = say("picked", budget=budget_text(state, after), **facts)
    else:
        event = say("bought", paid=paid, price=abs(price), refund=price < 0, luck=after.luck, **facts)
    return Change(state.with_sheets(after), [*enforced(breaches, wish), event])


@RULES.add(do.PutBack)
def _put_back(state: DicelessState, wish: do.PutBack, context: Context) -> Change[DicelessState]:
    if not (sheet := state.sheet(wish.name)).draft:
        raise Refusal(f"{wish.name} is finished, so only the GM can remove a Characteristic. Ask them.")
    after = replace(sheet, traits=counted(sheet.traits, wish.trait, sheet.copies(wish.trait) - 1))
    event = say("put_back", name=wish.name, trait=wish.trait, budget=budget_text(state, after))
    return Change(state.with_sheets(after), [event])


@RULES.add(do.Describe)
def _describe(state: DicelessState, wish: do.Describe, context: Context) -> Change[DicelessState]:
    after = replace(state.sheet(wish.name), **{wish.field: wish.text})
    return Change(
        state.with_sheets(after), [say("described", name=wish.name, field=wish.field, text=wish.text)]
    )


@RULES.add(cast.Revive)
def _revive(state: DicelessState, wish: cast.Revive, context: Context) -> Change[DicelessState]:
    if not ((sheet := state.sheet(wish.name)).defeated or sheet.health.out):
        raise Refusal(f"{sheet.name} is not out of the story, so there is nobody to bring back.")
    after = state.with_sheets(replace(sheet, health=Health(), defeated=False))
    return Change(after, [say("revived", name=sheet.name)])


@RULES.add(do.Impose)
def _impose(state: DicelessState, wish: do.Impose, context: Context) -> Change[DicelessState]:
    sheet, trait, added = state.sheet(wish.name), wish.trait, wish.copies > 0
    after = replace(
        sheet, traits=within_limit(counted(sheet.traits, trait, sheet.copies(trait) + wish.copies))
    )
    if added and creation.madness(state.book.traits[trait]):
        after = after.with_health(madness=False)
    return Change(
        state.with_sheets(after), [say("imposed" if added else "lifted", name=wish.name, trait=trait)]
    )


@RULES.add(cast.Remove)
def _remove(state: DicelessState, wish: cast.Remove, context: Context) -> Change[DicelessState]:
    return Change(_forgotten(state, wish.name), [say("removed", name=wish.name)])


@RULES.add(cast.Hide)
def _hide(state: DicelessState, wish: cast.Hide, context: Context) -> Change[DicelessState]:
    if not (sheet := state.sheet(wish.name)).npc:
        raise Refusal(f"{sheet.name} is a hero, and only an NPC can be hidden.")
    if (state.action and sheet.name in state.action.names) or any(
        sheet.name in side for side in state.fight.sides
    ):
        raise Refusal(f"{sheet.name} is in the action or the fight. End it first.")
    gone = replace(_forgotten(state, sheet.name), sheets=state.sheets, verdict="", winner=None)
    return Change(gone.with_sheets(replace(sheet, hidden=True)), [cast.say("hidden", name=sheet.name)])


@RULES.add(cast.Show)
def _show(state: DicelessState, wish: cast.Show, context: Context) -> Change[DicelessState]:
    if not (sheet := state.sheet(wish.name)).npc:
        raise Refusal(f"{sheet.name} is a hero, and is always on show.")
    heroes = tuple(each.name for each in luck.players(state))
    npcs = (name for name in (*state.last_sides[1], sheet.name) if state.sheets[name].npc)
    after = replace(
        state.with_sheets(replace(sheet, hidden=False)), last_sides=(heroes, tuple(dict.fromkeys(npcs)))
    )
    return Change(after, [cast.say("shown", name=sheet.name)])


@RULES.add(cast.ReadSheet)
def _read_sheet(state: DicelessState, wish: cast.ReadSheet, context: Context) -> Answer:
    card = scene.card(sheet := state.sheet(wish.name), state.book)
    lines = [", ".join(filter(None, (card.name, card.role)))]
    for row in card.rows:
        words = (f"{word.text} (tripled)" if word.underlined else word.text for word in row.words)
        lines.append(f"{row.label}: {', '.join(words)}")
    lines += [budget_text(state, sheet) if sheet.draft else f"Luck {sheet.luck}", ", ".join(card.tags)]
    return Answer("\n".join(sentence(line) for line in lines if line))
