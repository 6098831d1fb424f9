"""Making characters, and buying, imposing and removing their Characteristics."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.wording import listed, sentence
from game.core.words import Words, find, fold
from game.kit.commands import Verbs
from game.kit.ruleset import Answer, Change, Context, Handler
from game.rulesets.diceless import creation, fight, scene, sheet_files
from game.rulesets.diceless.catalogue import within_limit
from game.rulesets.diceless.creation import Breach
from game.rulesets.diceless.sheet import MAX_NUMBER, Sheet, counted
from game.rulesets.diceless.state import State
from game.rulesets.diceless.verbs import reading
from game.rulesets.diceless.verbs.reading import OVERRULE, told

VERBS: Verbs[Handler[State]] = Verbs()
_AFTER_NAME = ("premade", "with", "total", OVERRULE)


def budget_text(state: State, sheet: Sheet) -> str:
    left = creation.luck_left(sheet.traits, state.book, state.settings)
    luck = f"{left} Luck left" if left >= 0 else f"{-left} Luck over budget"
    limits = f"{creation.FEWEST_AT_CREATION} to {creation.MOST_AT_CREATION}"
    return f"{luck}, with {sum(sheet.traits.values())} chosen. Take {limits}."


def _new_name(state: State, words: Words, at_end: Callable[[], bool]) -> str:
    name = words.new_name("name", lambda word: word in _AFTER_NAME or "/" in word or at_end())
    if "/" in words.peek():
        raise words.misuse("Diceless has no scores. For those, change the game first: game rps.")
    return state.unused_name(name)


def _traits(state: State, words: Words) -> dict[str, int]:
    traits: Counter[str] = Counter()
    for _ in reading.each_listed(words, state.book.traits, (OVERRULE, "total")):
        traits[reading.trait_name(state.book, words)] += reading.count(words)
    return within_limit(traits)


def _premade(state: State, words: Words, sheet: Sheet) -> Sheet:
    book = state.book
    premade = book.premades[words.pick(book.premades, "pre-made character")]
    traits = sheet_files.traits_of(premade.traits, book)
    shown = {
        name: n
        for name, n in traits.items()
        if state.settings.optional_traits or not book.traits[name].optional
    }
    return replace(sheet, traits=shown, gear=sheet_files.gear_of(premade.gear, book))


def _finished(state: State, sheet: Sheet, words: Words) -> Change[State]:
    rules = (sheet.traits, state.book, state.settings)
    overrules = reading.enforced(creation.creation_breaches(*rules), words.take(OVERRULE))
    left = max(0, creation.luck_left(*rules))
    warnings = (warning.text for warning in creation.creation_warnings(*rules))
    text = " ".join((f"{sheet.name} is ready, with {left} Luck to spare.", *warnings))
    after = state.with_sheets(replace(sheet, draft=False, luck=sheet.luck + left))
    return Change(after, [*overrules, Event(Kind.NOTE, text)])


@VERBS.add(
    "hero NAME [premade LABEL | with TRAIT, TRAIT x2] [overrule]",
    "Make a hero. With only a name, build them with buy and then finish.",
)
def _hero(state: State, words: Words, context: Context) -> Change[State]:
    line = fold(words.remainder)

    def at_label() -> bool:
        """As in "Mira healer". "Healer" and "Mira the Healer" are only names."""
        rest = fold(words.remainder)
        return bool(find(rest, state.book.premades)) and not f" the {line}".endswith(f" the {rest}")

    sheet = Sheet(_new_name(state, words, at_label))
    if words.take("premade") or at_label():
        sheet = _premade(state, words, sheet)
        return told(state.with_sheets(sheet), f"{sheet.name} joins: {', '.join(sheet.traits)}.")
    if words.take("with"):
        return _finished(state, replace(sheet, traits=_traits(state, words)), words)
    text = f"{sheet.name} has {state.settings.creation_luck} Luck to buy Characteristics with."
    return told(state.with_sheets(replace(sheet, draft=True)), text)


@VERBS.add(
    "foe NAME [total N] [premade LABEL] [with TRAIT, TRAIT]",
    "Make an NPC, with no budget. A name and a total are enough.",
)
def _foe(state: State, words: Words, context: Context) -> Change[State]:
    # A bare number is a total only at the end of the line, so "Guard 2 total 3" is the second guard.
    name = _new_name(state, words, lambda: words.remainder.lstrip("+-−").isdigit())
    sheet = Sheet(name, npc=True)
    while words:
        if words.take("total") or words.at_number():
            sheet = replace(sheet, total=words.number("total", -MAX_NUMBER, MAX_NUMBER))
        elif words.take("premade"):
            sheet = _premade(state, words, sheet)
        elif words.take("with"):
            sheet = replace(
                sheet, traits=within_limit(Counter(sheet.traits) + Counter(_traits(state, words)))
            )
        else:
            break
    about = [*([] if sheet.total is None else [f"total {sheet.total}"]), *sheet.traits]
    return told(state.with_sheets(sheet), f"{name} is an NPC{': ' * bool(about)}{', '.join(about)}.")


@VERBS.add("finish NAME [overrule]", "Finish building a hero. They keep the Luck that is left.")
def _finish(state: State, words: Words, context: Context) -> Change[State]:
    sheet = reading.character(state, words)
    if not sheet.draft:
        raise Refusal(f"{sheet.name} is finished already. Add to them with buy, between adventures.")
    return _finished(state, sheet, words)


@VERBS.add(
    "buy NAME TRAIT[, TRAIT] [overrule]", "Buy Characteristics with Luck, or take a flaw and its refund."
)
def _buy(state: State, words: Words, context: Context) -> Change[State]:
    sheet, book, settings = reading.character(state, words), state.book, state.settings
    bought = _traits(state, words)
    traits = within_limit(Counter(sheet.traits) + Counter(bought))
    check = creation.draft_breaches if sheet.draft else creation.sheet_breaches
    # What the GM let through earlier does not stand in the way of something else.
    standing = set(check(sheet.traits, book, settings))
    breaches = [
        breach
        for breach in ([] if sheet.npc else check(traits, book, settings))
        if breach not in standing
        or breach.rule in ("too_many", "lifetime_limit")
        or breach.text.startswith(tuple(bought))
    ]
    after, text = replace(sheet, traits=traits), f"{sheet.name} takes {listed(list(bought))}."
    if sheet.draft:
        text += f" {budget_text(state, after)}"
    elif not sheet.npc:
        price = creation.cost(traits, book, settings) - creation.cost(sheet.traits, book, settings)
        if state.adventure:
            breaches.append(Breach("mid_adventure", "Characteristics are bought only between adventures."))
        if price > sheet.luck:
            breaches.append(
                Breach("over_budget", f"That costs {price} Luck, and {sheet.name} has {sheet.luck}.")
            )
        after = replace(after, luck=max(0, sheet.luck - price))
        text += f" {'Cost' if price >= 0 else 'Refund'}: {abs(price)} Luck, leaving {after.luck}."
    odd = [
        each.text
        for each in creation.odd_pairs(traits, book)
        if each not in creation.odd_pairs(sheet.traits, book)
    ]
    overrules = reading.enforced(breaches, words.take(OVERRULE))
    event = Event(Kind.ASIDE if sheet.draft else Kind.NOTE, " ".join((text, *odd)))
    return Change(state.with_sheets(after), [*overrules, event])


@VERBS.add("impose NAME TRAIT", "As the GM, add a Characteristic or a madness, with no cost or refund.")
def _impose(state: State, words: Words, context: Context) -> Change[State]:
    sheet = reading.character(state, words)
    trait = state.book.traits[reading.trait_name(state.book, words)]
    traits = within_limit(counted(sheet.traits, trait.name, sheet.copies(trait.name) + 1))
    after = replace(sheet, traits=traits)
    if creation.madness(trait):
        after = after.with_health(madness=False)
    return told(state.with_sheets(after), f"The GM gives {sheet.name} {trait.name}.", Kind.EDIT)


@VERBS.add("remove NAME [TRAIT]", "As the GM, remove one copy of a Characteristic, or the whole character.")
def _remove(state: State, words: Words, context: Context) -> Change[State]:
    sheet = reading.character(state, words)
    if not words:
        return told(forgotten(state, sheet.name), f"{sheet.name} is removed.", Kind.EDIT)
    name = words.pick(sheet.traits, f"Characteristic of {sheet.name}'s")
    after = replace(sheet, traits=counted(sheet.traits, name, sheet.copies(name) - 1))
    if sheet.draft:
        text = f"{sheet.name} drops {name}. {budget_text(state, after)}"
        return told(state.with_sheets(after), text, Kind.ASIDE)
    return told(state.with_sheets(after), f"The GM removes {name} from {sheet.name}.", Kind.EDIT)


def forgotten(state: State, name: str) -> State:
    state = fight.without(state, name)
    left, right = (tuple(other for other in side if other != name) for side in state.last_sides)
    return replace(
        state,
        sheets={other: sheet for other, sheet in state.sheets.items() if other != name},
        action=None if state.action and name in state.action.names else state.action,
        undecided=tuple(asked for asked in state.undecided if name not in asked.action.names),
        last_sides=(left, right),
    )


@VERBS.add("sheet NAME", "Read out a character's card.")
def _sheet(state: State, words: Words, context: Context) -> Answer:
    sheet = reading.character(state, words)
    card = scene.card(sheet, state.book)
    lines = [", ".join(filter(None, (card.name, card.role)))]
    for row in card.rows:
        lines.append(
            f"{row.label}: " + ", ".join(word.text + " (tripled)" * word.underlined for word in row.words)
        )
    lines += [budget_text(state, sheet) if sheet.draft else f"Luck {sheet.luck}", ", ".join(card.tags)]
    return Answer("\n".join(sentence(line) for line in lines if line))
