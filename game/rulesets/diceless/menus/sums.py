"""Ticking what counts, with the sum in sight, and spending Luck."""

from collections.abc import Iterator
from functools import partial

from game.core.wording import sum_text
from game.core.words import quote
from game.kit.menus import Ask, Item, Menu, Open, Run, Then, numbered
from game.rulesets.diceless import action, bouts, creation, gear, luck, melee, missiles, totals
from game.rulesets.diceless.bouts import Corner
from game.rulesets.diceless.menus import parts
from game.rulesets.diceless.sheet import Handicap
from game.rulesets.diceless.state import State
from game.rulesets.diceless.totals import HANDICAPS, HELPS, HINDERS, IGNORED

_KEYWORDS = {HELPS: "plus", HINDERS: "despite", IGNORED: "without"}


def page(name: str, state: State) -> Menu:
    corners = bouts.corners(state)
    corner, names = corners[name], list(corners)
    items = [ready(state), *numbered(_ticks(state, corner))]
    if len(names) > 1:
        other = names[(names.index(name) + 1) % len(names)]
        items.insert(1, Item(f"What counts for {other}", Open(partial(page, other)), key="."))
    items += [*_extras(state, corner), *_setting(state, corner), bid(state, key="/")]
    # A full sheet pushes these off the screen.
    keys = ", ".join(f"[{item.key}] {item.label}" for item in items if item.key in ("+", "=", "*", "/"))
    return Menu(f"What counts for {name}?", tuple(items), (*_sums(state, corner), keys), card=name)


def ready(state: State) -> Item:
    if state.settings.auto_skip and bouts.skip_offered(state):
        return Item("Ready", Run("skip"), "No throw is needed", key="0")
    return Item("Ready", parts.CLOSE, key="0")


def luck_page(state: State) -> Menu:
    throwing = [name for bout in bouts.due(state) for name in bout.names]
    corners = sorted(bouts.corners(state).items(), key=lambda entry: entry[0] not in throwing)
    items = (
        Item(
            f"{name} spends {amount}",
            _spend(name, amount, Then.CLOSE),
            f"Has {corner.sheet.luck}",
            amount == corner.side.luck,
        )
        for name, corner in corners
        if not corner.sheet.npc
        for amount in (*range(1, luck.MOST_PER_THROW + 1), *([0] if corner.side.luck else []))
    )
    return Menu(
        "Spend Luck",
        numbered(items),
        ("It is gone whatever happens. An NPC has the GM's bid instead.",),
    )


def bid(state: State, key: str = "") -> Item:
    """Nothing here may look at the bid that stands."""
    due = bouts.due(state)
    backed = [bouts.backed(bout) for bout in due]
    several = f" For several, add names: 1 {backed[0]}, 2 {backed[-1]}" if len(due) > 1 else ""
    question = f"The GM has {state.gm_luck} Luck. Bid 0, 1 or 2.{several}"
    ask = Ask(question, lambda text: parts.ruled(f"bid {text}"), secret=state.settings.luck_bids == "hidden")
    return Item("GM bids", ask, "", key=key)


def _spend(name: str, amount: int, then: Then) -> Run:
    return parts.ruled(f"luck {quote(name)} {amount}", then)


def _sums(state: State, shown: Corner) -> tuple[str, ...]:
    first = bouts.due(state)[0]
    corners = bouts.corners(state) if state.action else {}
    for corner in filter(
        None, (shown, *((first.first, first.second) if shown.side.name in first.names else ()))
    ):
        corners.setdefault(corner.side.name, corner)
    sums = ((name, bouts.corner_terms(state, corner)) for name, corner in corners.items())
    lines = [f"{name}: {sum_text(terms, totals.total(terms))}" for name, terms in sums]
    return (
        *lines,
        *([f"Difficulty {first.difficulty}"] if shown.side.name in first.names and not first.second else []),
    )


def _ticks(state: State, corner: Corner) -> Iterator[Item]:
    """Skills come first. Choosing an item again turns it round, and then off."""
    sheet, book, line = corner.sheet, state.book, f"tick {quote(corner.side.name)}"
    signs = totals.counting(sheet, corner.side, corner.reckoning)
    skills = [name for name in sheet.traits if book.traits[name].skill]
    for name in dict.fromkeys((*skills, *corner.reckoning.sizes)):
        size, sign = corner.reckoning.sizes.get(name), signs.get(name, IGNORED)
        tickable = name in (*sheet.traits, *sheet.gear, *HANDICAPS) or name in book.gear
        if not size or not tickable:
            continue
        trait = book.traits[name] if name in sheet.traits else None
        if name in skills:
            ring = [IGNORED, HELPS]
        elif name in HANDICAPS and name != Handicap.BRUISED:
            ring = [IGNORED, HINDERS]
        elif name in HANDICAPS or creation.flaw(sheet.traits, name, book):
            ring = [IGNORED, HINDERS, HELPS]
        else:
            ring = [IGNORED, HELPS, HINDERS]
        following = ring[(ring.index(sign) + 1) % len(ring)] if sign in ring else IGNORED
        keyword = "using" if name in skills and following and state.action else _KEYWORDS[following]
        detail = (
            f"{'Helps' if sign > 0 else 'Hinders'}: {sign * size:+}"
            if sign
            else trait.effect
            if trait
            else ""
        )
        yield Item(name, Run(f"{line} {keyword} {quote(name)}", Then.STAY), detail, bool(sign))


def _extras(state: State, corner: Corner) -> Iterator[Item]:
    sheet, side, line = corner.sheet, corner.side, f"tick {quote(corner.side.name)}"
    if state.action and (habit := action.remembered(sheet)):
        yield Item("As last time", Run(f"{line} again", Then.STAY), ", ".join(habit), key="*")
    if not sheet.npc:
        yield Item(
            "Spend Luck", _spend(side.name, side.luck + 1, Then.STAY), f"{side.luck} of {sheet.luck}", key="+"
        )
        if side.luck > side.paid:
            yield Item("Take Luck back", _spend(side.name, side.luck - 1, Then.STAY), key="-")
    yield Item(
        "Type a total", parts.asked("The total before Handicaps and Luck, or off", f"{line} total"), key="="
    )
    shift = Ask("From -2 to 2", lambda text: parts.ruled(f"{line} shift {text}"))
    yield Item("GM's shift", shift, "For numbers, help or the ground")


def _setting(state: State, corner: Corner) -> Iterator[Item]:
    name, first = corner.side.name, bouts.due(state)[0]
    if not first.second and name in first.names:
        yield Item("Difficulty", parts.asked("From 0 to 10", "difficulty"), str(first.difficulty))
    if deed := state.action:
        yield parts.switch(
            "It matters", "situation important", deed.important, "For Strong Willed and Weak Willed"
        )
        if not deed.target:
            yield Item("Add an opponent", Open(_opponents), key=",")
    elif (aim := state.fight.aims.get(name)) and aim.shooter is corner.side:
        for distance in missiles.RANGES:
            line = f"shoot {quote(name)} at {quote(aim.target)} range {distance}"
            yield Item(f"{distance.title()} range", Run(line, Then.STAY), ticked=distance == aim.range)
    else:
        for situation, label in melee.SITUATIONS.items():
            yield parts.switch(label, f"situation {situation}", situation in state.fight.situations)
        yield from wielding(state, name)


def wielding(state: State, name: str) -> Iterator[Item]:
    sheet, book = state.sheets[name], state.book
    for weapon in gear.melee_weapons(sheet, book):
        run = Run(f"wield {quote(name)} {quote(weapon.name)}", Then.STAY)
        yield Item(f"Fight with: {weapon.name}", run, ticked=weapon == gear.weapon(sheet, book))


def _opponents(state: State) -> Menu:
    others = parts.living(state, but=state.action.names if state.action else ())
    return parts.who(
        "Who else resists?", state, others, lambda name: Run(f"oppose {quote(name)}", partial(page, name))
    )
