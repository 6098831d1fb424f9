"""Ticking what counts, with the sum in sight, and spending Luck."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from game.core.nodes import Node, Open, Run, Spot, Then, asked, at, button, menu, note, numbered
from game.core.prose import sum_text
from game.core.view import Term
from game.core.words import Words
from game.kit import cast
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import bouts, luck
from game.rulesets.diceless.contests.bouts import Contender
from game.rulesets.diceless.grammar import contests
from game.rulesets.diceless.grammar.parts import difficulty
from game.rulesets.diceless.menus import parts, ticks
from game.rulesets.diceless.rules import action, gear, melee, missiles, totals
from game.rulesets.diceless.rules.sheet import MAX_NUMBER
from game.rulesets.diceless.state import DicelessState


def page(name: str, state: DicelessState) -> Node:
    corners = bouts.corners(state)
    corner, names = corners[name], list(corners)
    boxes = (ticks.checkbox(state, corner, item) for item in ticks.tickables(state, corner))
    items = [ready(state), *numbered(boxes)]
    if len(names) > 1:
        other = names[(names.index(name) + 1) % len(names)]
        items.insert(1, button(f"What counts for {other}", Open(partial(page, other)), key="."))
    items += [*_extras(state, corner), *_setting(state, corner), bid(state, key="/")]
    # A full sheet pushes these off the screen.
    keys = ", ".join(f"[{item.key}] {item.name}" for item in items if item.key in ("+", "-", "=", "*", "/"))
    return menu(
        f"What counts for {name}?", (replace(note(keys), local=True), *items), _sums(state, corner), card=name
    )


def own_page(state: DicelessState, corner: Contender) -> Node:
    """For its player, who is not shown what goes into a rival's sum."""
    name, terms = corner.side.name, bouts.corner_terms(state, corner)
    total = f"Total {totals.total(terms)}" if state.numbers else "Your sum"
    if (level := _difficulty(state, name)) is not None:
        total += f" against Difficulty {level}"
    items = (
        ", ".join(f"{term.label} {term.value:+}" for term in terms)
        if state.numbers
        else totals.in_words(terms)
    )
    summed = at(Spot.DOCK, note(f"{total}: {items}" if items else total))
    arms = wielding(state, name) if name in state.fight.fighters and not state.action else ()
    controls = (
        ticks.luck_row(state, corner),
        *_again(state, corner),
        *arms,
        *ticks.players_rows(state, corner),
    )
    return menu(f"What counts for {name}?", (summed, *controls))


def _difficulty(state: DicelessState, name: str) -> int | None:
    """Of this character's next throw, if it has one that the table may see."""
    if state.veiled or not state.numbers:
        return None
    if deed := state.action:
        return None if deed.opponents else deed.difficulty
    aim = state.fight.aims.get(name)
    return aim.difficulty if aim and aim.shooter is bouts.corners(state)[name].side else None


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
            ticks.tick(name, "luck", n, Then.CLOSE),
            f"Has {corner.sheet.luck}",
            n == corner.side.luck,
        )
        for name, corner in corners
        if not corner.sheet.npc
        for n in (*range(1, luck.MOST_PER_THROW + 1), 0)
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
    lines = [
        f"{name}: {'secret' if corner.sheet.veiled else _sum(state, bouts.corner_terms(state, corner))}"
        for name, corner in corners.items()
    ]
    level = _difficulty(state, shown.side.name)
    return (*lines, *([] if level is None else [f"Difficulty {level}"]))


def _turning(name: str, state: DicelessState) -> Node:
    corner = bouts.corners(state)[name]
    items = (
        replace(turn, name=f"{item.name} {turn.name.lower()}")
        for item in ticks.tickables(state, corner)
        if item.reversible and item.size
        for turn in [ticks.turning(corner, item, Then.BACK)]
    )
    return menu(f"What counts the other way for {name}?", numbered(items), card=name)


def _spending(name: str, state: DicelessState) -> Node:
    corner = bouts.corners(state)[name]
    items = (
        button(f"{n} Luck", ticks.tick(name, "luck", n, Then.BACK), ticked=n == corner.side.luck, key=str(n))
        for n in range(luck.MOST_PER_THROW + 1)
    )
    return menu(f"How much Luck does {name} spend?", items, [ticks.luck_held(state, corner)], card=name)


def _again(state: DicelessState, corner: Contender) -> Iterator[Node]:
    if state.action and (habit := action.remembered(corner.sheet)):
        yield button("As last time", ticks.tick(corner.side.name, "again"), ", ".join(habit), key="*")


def _extras(state: DicelessState, corner: Contender) -> Iterator[Node]:
    name = corner.side.name
    yield from _again(state, corner)
    if not corner.sheet.npc:
        yield button("Spend Luck", Open(partial(_spending, name)), f"{corner.side.luck} so far", key="+")
    yield button(
        "Reverse an item", Open(partial(_turning, name)), "A strength hinders, or a flaw helps", key="-"
    )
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
    for weapon in () if sheet.veiled else gear.melee_weapons(sheet, book):
        run = Run(do.Wield(name, weapon.name), Then.STAY)
        yield button(f"Fight with: {weapon.name}", run, ticked=weapon == gear.weapon(sheet, book))


def _opponents(state: DicelessState) -> Node:
    others = parts.present(state, but=state.action.names if state.action else ())
    return parts.who(
        "Who else resists?",
        state,
        others,
        lambda name: cast.springing(
            [name] if state.sheets[name].hidden else [],
            Run(do.Oppose(do.Declared(name)), partial(page, name)),
        ),
    )
