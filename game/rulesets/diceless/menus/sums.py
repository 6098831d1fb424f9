"""Ticking what counts, with the sum in sight, and spending Luck."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from game.core.nodes import Node, Open, Run, Then, asked, button, menu, numbered
from game.core.prose import sum_text
from game.core.view import Term
from game.core.words import Words
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import bouts, luck
from game.rulesets.diceless.contests.bouts import Contender
from game.rulesets.diceless.grammar import contests
from game.rulesets.diceless.grammar.parts import difficulty
from game.rulesets.diceless.menus import parts
from game.rulesets.diceless.rules import action, creation, gear, melee, missiles, totals
from game.rulesets.diceless.rules.sheet import MAX_NUMBER, Handicap
from game.rulesets.diceless.rules.totals import HANDICAPS, HELPS, HINDERS, IGNORED
from game.rulesets.diceless.state import DicelessState

_KEYWORDS: dict[int, do.Keyword] = {HELPS: "plus", HINDERS: "despite", IGNORED: "without"}


def page(name: str, state: DicelessState) -> Node:
    corners = bouts.corners(state)
    corner, names = corners[name], list(corners)
    items = [ready(state), *numbered(_ticks(state, corner))]
    if len(names) > 1:
        other = names[(names.index(name) + 1) % len(names)]
        items.insert(1, button(f"What counts for {other}", Open(partial(page, other)), key="."))
    items += [*_extras(state, corner), *_setting(state, corner), bid(state, key="/")]
    # A full sheet pushes these off the screen.
    keys = ", ".join(f"[{item.key}] {item.name}" for item in items if item.key in ("+", "=", "*", "/"))
    return menu(f"What counts for {name}?", tuple(items), (*_sums(state, corner), keys), card=name)


def own_page(state: DicelessState, corner: Contender) -> Node:
    """For its player, who is not shown the other side's sum."""
    extras = (each for each in _extras(state, corner) if isinstance(each.action, Run))
    arms = (
        wielding(state, corner.side.name)
        if corner.side.name in state.fight.fighters and not state.action
        else ()
    )
    total = _sum(state, bouts.corner_terms(state, corner))
    return menu(
        f"What counts for {corner.side.name}?",
        (*extras, *_ticks(state, corner), *arms),
        [total[0].upper() + total[1:]],
    )


def ready(state: DicelessState) -> Node:
    if state.settings.auto_skip and bouts.skip_offered(state):
        return button("Ready", Run(do.Skip()), "No throw is needed", key="0")
    return button("Ready", parts.CLOSE, key="0")


def luck_page(state: DicelessState) -> Node:
    throwing = [name for bout in bouts.due(state) for name in bout.names]
    corners = sorted(bouts.corners(state).items(), key=lambda entry: entry[0] not in throwing)
    items = (
        button(
            f"{name} spends {n}",
            _tick(name, "luck", n, Then.CLOSE),
            f"Has {corner.sheet.luck}",
            n == corner.side.luck,
        )
        for name, corner in corners
        if not corner.sheet.npc
        for n in (*range(1, luck.MOST_PER_THROW + 1), *([0] if corner.side.luck else []))
    )
    return menu(
        "Spend Luck", numbered(items), ["It is gone whatever happens. An NPC has the GM's bid instead."]
    )


def bid(state: DicelessState, key: str = "") -> Node:
    """Nothing here may look at the bid that stands."""
    due = bouts.due(state)
    backed = list(dict.fromkeys(map(bouts.backed, due)))
    several = f" For several, add names: 1 {backed[0]}, 2 {backed[-1]}" if len(backed) > 1 else ""
    question = f"The GM has {state.gm_luck} Luck. Bid 0, 1 or 2.{several}"
    ask = asked(question, lambda words: contests.bid(words, state))
    return button("GM bids", replace(ask, secret=state.settings.luck_bids == "hidden"), key=key)


def _tick(name: str, keyword: do.Keyword, value: object = None, then: Then = Then.STAY) -> Run:
    return Run(do.Tick(name, (do.Clause(keyword, value),)), then)


def _number(name: str, keyword: do.Keyword, words: Words) -> do.Tick:
    off = keyword == "total" and words.take("off")
    return do.Tick(
        name, (do.Clause(keyword, None if off else words.number(keyword, -MAX_NUMBER, MAX_NUMBER)),)
    )


def _sum(state: DicelessState, terms: Sequence[Term]) -> str:
    return sum_text(terms) if state.numbers else totals.in_words(terms)


def _sums(state: DicelessState, shown: Contender) -> tuple[str, ...]:
    """Theirs, and their own rival's, who need not be the first to throw."""
    due, name = bouts.due(state), shown.side.name
    first = next((bout for bout in due if name in bout.names), due[0])
    corners = bouts.corners(state) if state.action and not state.action.others else {}
    for corner in filter(
        None, (shown, first.first, first.second) if shown.side.name in first.names else [shown]
    ):
        corners.setdefault(corner.side.name, corner)
    sums = ((name, bouts.corner_terms(state, corner)) for name, corner in corners.items())
    lines = [f"{name}: {_sum(state, terms)}" for name, terms in sums]
    fixed = shown.side.name in first.names and not (first.second or state.veiled) and state.numbers
    return (*lines, *([f"Difficulty {first.difficulty}"] if fixed else []))


def _ticks(state: DicelessState, corner: Contender) -> Iterator[Node]:
    """Skills come first. Choosing an item again turns it round, and then off."""
    sheet, book = corner.sheet, state.book
    signs = totals.counting(sheet, corner.side, corner.reckoning)
    skills = [name for name in sheet.traits if book.traits[name].skill]
    for name in dict.fromkeys((*skills, *corner.reckoning.sizes)):
        size, sign = corner.reckoning.sizes.get(name), signs.get(name, IGNORED)
        tickable = name in (*sheet.traits, *sheet.gear, *HANDICAPS) or name in book.gear
        if not size or not tickable:
            continue
        if name in skills:
            ring = [IGNORED, HELPS]
        elif name in HANDICAPS and name != Handicap.BRUISED:
            ring = [IGNORED, HINDERS]
        elif name in HANDICAPS or creation.flaw(sheet.traits, name, book):
            ring = [IGNORED, HINDERS, HELPS]
        else:
            ring = [IGNORED, HELPS, HINDERS]
        following = ring[(ring.index(sign) + 1) % len(ring)] if sign in ring else IGNORED
        using = name in skills and following and state.action
        effect = book.traits[name].effect if name in sheet.traits else ""
        detail = ("Helps" if sign > 0 else "Hinders") if sign else effect
        detail += f": {sign * size:+}" if sign and state.numbers else ""
        yield button(
            name, _tick(sheet.name, "using" if using else _KEYWORDS[following], name), detail, bool(sign)
        )


def _extras(state: DicelessState, corner: Contender) -> Iterator[Node]:
    sheet, side, name = corner.sheet, corner.side, corner.side.name
    if state.action and (habit := action.remembered(sheet)):
        yield button("As last time", _tick(name, "again"), ", ".join(habit), key="*")
    if not sheet.npc:
        unpaid = not (state.adventure or sheet.luck or side.luck)
        held = "None until the adventure starts" if unpaid else f"{side.luck} of {sheet.luck}"
        yield button("Spend Luck", _tick(name, "luck", side.luck + 1), held, key="+")
        if side.luck > side.paid:
            yield button("Take Luck back", _tick(name, "luck", side.luck - 1), key="-")
    total = asked("The total before Handicaps and Luck, or off", partial(_number, name, "total"))
    yield button("Type a total", total, key="=")
    shift = asked("From -2 to 2", partial(_number, name, "shift"))
    yield button("GM's shift", shift, "For numbers, help or the ground")


def _setting(state: DicelessState, corner: Contender) -> Iterator[Node]:
    name, first = corner.side.name, bouts.due(state)[0]
    if not first.second and (state.action or name in first.names):
        level = asked("From 0 to 10", lambda words: do.SetDifficulty(difficulty(words)))
        yield button("Difficulty", level, "Secret" if state.veiled else str(first.difficulty))
    if deed := state.action:
        matters = partial(do.SetSituation, "important")
        yield parts.switch("It matters", matters, deed.important, "For Strong Willed and Weak Willed")
        if not (deed.target or deed.others):
            yield button("Add an opponent", Open(_opponents), key=",")
    elif (aim := state.fight.aims.get(name)) and aim.shooter is corner.side:
        for distance in missiles.RANGES:
            shoot = do.Shoot(do.Declared(name), aim.target, range=distance)
            yield button(f"{distance.title()} range", Run(shoot, Then.STAY), ticked=distance == aim.range)
    else:
        for situation, label in melee.SITUATIONS.items():
            yield parts.switch(
                label, partial(do.SetSituation, situation), situation in state.fight.situations
            )
        yield from wielding(state, name)


def wielding(state: DicelessState, name: str) -> Iterator[Node]:
    sheet, book = state.sheets[name], state.book
    for weapon in gear.melee_weapons(sheet, book):
        run = Run(do.Wield(name, weapon.name), Then.STAY)
        yield button(f"Fight with: {weapon.name}", run, ticked=weapon == gear.weapon(sheet, book))


def _opponents(state: DicelessState) -> Node:
    others = parts.present(state, but=state.action.names if state.action else ())
    return parts.who(
        "Who else resists?",
        state,
        others,
        lambda name: Run(do.Oppose(do.Declared(name)), partial(page, name)),
    )
