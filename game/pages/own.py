"""The first page of a screen that is somebody's own: a player's phone, or the GM's."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.intents import GMS_SCREEN, Actor, Intent
from game.core.nodes import (
    Ask,
    Node,
    Open,
    Role,
    Run,
    Spot,
    Then,
    at,
    button,
    confirming,
    greyed,
    menu,
    note,
)
from game.core.prose import listed, sum_text
from game.core.view import GM, Input, PrivateView, Thrower, View, in_order
from game.core.words import checked_name, find
from game.kit.cast import Show
from game.pages import shared, story
from game.pages.rules import rules_page
from game.play.intents import LeaveTable, Lock, Unlock
from game.referee import intents as do
from game.referee import roles
from game.referee.referee import Referee
from game.referee.round_phases import Phase, RoundView

_LEAVE = button(
    "Leave the table",
    confirming("Leave the table?", "Leave", Run(LeaveTable()), "Your heroes stay, for someone else to play."),
)


def for_player(referee: Referee, viewer: Actor, state: Any) -> Node:
    """A group for each of their characters, then their throws. It is focused if a choice waits."""
    names, locks = sorted(viewer.characters), referee.table.locks
    own = [referee.table.ruleset.for_player(name, state) for name in names]
    groups = (replace(page, role=Role.GROUP, focused=False) for page in own if page.children)
    hands = [
        _locking(f"{each.name} throws", each, locks.get(each.name))
        for each in referee.round.throwers
        if roles.plays(viewer, each)
    ]
    more = at(Spot.ASIDE, _group("", _rules(referee), *story.more_for_player(referee, viewer), _LEAVE))
    telling = (
        at(Spot.BAR, replace(each, name="Add a line")) for each in story.telling_for_player(referee, viewer)
    )
    another = _group("", *_another_hero(referee, viewer))
    children = (*groups, another, *_docked_if_one(hands), *telling, more)
    choosing = any(page.focused for page in own) or bool(another.children)
    return Node(Role.PAGE, listed(names), focused=choosing, children=children)


def _another_hero(referee: Referee, viewer: Actor) -> Iterator[Node]:
    cards = referee.view.characters

    def named(typed: str) -> Open:
        if find(name := checked_name(typed), [*cards, GM]):
            raise Refusal(f"The name {name} is taken. Choose another.")
        return Open(partial(referee.table.ruleset.for_player, name))

    naming = Ask("Your hero's name", named)
    if not (viewer.needs_a_hero and referee.table.ruleset.character):
        return
    if not viewer.characters <= cards.keys():  # they are offered one of their own name already
        yield button("Give your hero another name", naming)
        return
    if not viewer.characters:
        yield note("You have no hero just now. The GM can hand you one, or you can make one.")
    yield replace(button("Make another hero", naming), focused=True)
    yield _LEAVE


def for_gm(referee: Referee, state: Any) -> Node:
    """What the moment calls for comes first, and what grows as the players act comes after it.

    Each group is there even when it is empty, so that a phone knows the others again.
    """
    now, table = referee.round, referee.table
    answers, offers = _group(""), _group("", *table.ruleset.offers(state))
    if referee.view.prompt and not now.pairings:  # the offers answer a question, so they stay in sight
        answers, offers = at(Spot.DOCK, replace(offers, name=referee.view.prompt)), answers
    shortcuts = table.ruleset.shortcuts(state)
    groups = (
        _in_the_bar("Undo", do.Undo(), referee.undoes(GMS_SCREEN)),
        _in_the_bar("Redo", do.Redo(), referee.redoes(GMS_SCREEN)),
        _group("", *_entering(now)),
        at(Spot.DOCK, _group("", *now.offers)),
        _group("", *_throwing(now)),
        _sums(referee),
        answers,
        _group("", *story.next_for_gm(referee)),
        _group("Your notes", *story.notes_for_gm(referee)),
        _group("", *shortcuts) if not now.pairings else _group(""),
        offers,
        _group("", *_second_thoughts(referee)),
        _group("", *story.telling_for_gm(referee)),
        _group("Out of sight", *map(_showing, table.hidden)),
        _group("", *shortcuts) if now.pairings else _group(""),  # the players' ticks, which come and go
        at(Spot.ASIDE, _group("", *_the_evening(referee))),
    )
    return menu(table.ruleset.title, groups)


def _in_the_bar(name: str, intent: Intent, what: str) -> Node:
    return at(Spot.BAR, greyed(button(name, Run(intent, Then.STAY), what), not what))


def _the_evening(referee: Referee) -> tuple[Node, ...]:
    return (
        *story.more_for_gm(referee),
        _rules(referee),
        button("Log", Run(do.ReadLog(200), Then.STAY)),
        button("Everything else", Open(partial(shared.main, referee, do.QuickStart))),
    )


def _second_thoughts(referee: Referee) -> Iterator[Node]:
    if referee.table.thrown() or referee.round.pairings:
        correct = button("Correct the throw", Open(partial(_corrections, referee)))
        yield greyed(correct, not referee.table.thrown())
        yield greyed(button("Lock a throw", Open(partial(_locks, referee))), not referee.round.pairings)


def _showing(name: str) -> Node:
    return button(f"Show {name}", confirming(f"Let the players see {name}?", f"Show {name}", Run(Show(name))))


def sheets(referee: Referee, state: Any) -> Node:
    """For the GM, a button for each character's own page, by their name."""
    ruleset = referee.table.ruleset
    if (character := ruleset.character) is None:
        return menu("Characters", ())
    return menu(
        "Characters",
        (button(name, Open(partial(character, name))) for name in ruleset.scene(state).characters),
    )


def _sums(referee: Referee) -> Node:
    view = referee.view_for(GMS_SCREEN)
    sums = (note(f"{each.name}: {sum_text(each.terms)}") for each in in_order(view.pairings) if each.terms)
    return _group("", *map(note, filter(None, [own_bid(view)])), *sums)


def own_bid(view: View) -> str:
    """The GM's, which only their view has."""
    bids = view.bids if isinstance(view, PrivateView) else {}
    return f"Your bid: {listed([f'{luck} on {name}' for name, luck in bids.items()])}" if bids else ""


def _rules(referee: Referee) -> Node:
    return button("The rules", Open(partial(rules_page, referee)))


def _group(name: str, *children: Node) -> Node:
    return Node(Role.GROUP, name, children=children)


def _entering(now: RoundView) -> Iterator[Node]:
    for side in (0, 1):
        for each in now.throwers:
            if each.name == now.unread_on(side):
                yield _hands(f"What {each.name} threw", each, partial(do.Enter, side))


def _throwing(now: RoundView) -> list[Node]:
    """The GM's hands, and the count. With one throw to make, the two share the dock."""
    if not now.pairings:
        return []
    count = button("Throw again" if now.under_way else "Count down", Run(do.Count()))
    count = button("Cancel", Run(do.Cancel())) if now.busy else replace(count, focused=True)
    hands = list(_gms_hands(now))
    if len(hands) == 1:
        return [at(Spot.DOCK, replace(hands[0], children=(*hands[0].children, count)))]
    return [*hands, at(Spot.DOCK, count)]


def _gms_hands(now: RoundView) -> Iterator[Node]:
    """Those that the camera will not call. The GM sits among the players, so their choice is not shown."""
    last = len(now.waiting_for) == 1 and not now.busy
    for each in now.throwers if now.phase is not Phase.UNREAD else ():
        by_tap = each.name not in now.watched and len(each.live) > 1
        if (
            each.person == GM
            and each.input is not Input.COMPUTER
            and (by_tap or each.locked or each.name in now.waiting_for)
        ):
            title = "Your throw" if each.name == GM else f"Your throw, for {each.name}"
            hands = _hands(title, each, partial(do.LockAndCount, each.name))
            yield replace(hands, value="Locked in" if each.locked else "It starts the count" if last else "")


def _docked_if_one(hands: list[Node]) -> list[Node]:
    return [at(Spot.DOCK, hands[0])] if len(hands) == 1 else hands


def _locking(title: str, thrower: Thrower, chosen: Gesture | None = None) -> Node:
    hands = _hands(title, thrower, partial(Lock, thrower.name), chosen)
    back = greyed(button("Take back", Run(Unlock(thrower.name), Then.STAY)), not thrower.locked)
    return replace(hands, children=(*hands.children, back))


def _locks(referee: Referee, state: object) -> Node:
    people = (each for each in referee.round.throwers if each.input is not Input.COMPUTER)
    return menu("Lock a throw", (_locking(each.name, each) for each in people))


def _corrections(referee: Referee, state: object) -> Node:
    thrown = referee.table.thrown().items()
    return menu(
        "What was really thrown?", (_hands(n, Thrower(n), partial(do.Correct, n), was) for n, was in thrown)
    )


def _hands(
    title: str, thrower: Thrower, intent: Callable[[Gesture], Intent], chosen: Gesture | None = None
) -> Node:
    """A group whose subject is a thrower, which a surface may draw as three hands."""
    shapes = (
        button(thrower.labels[each.position], Run(intent(each)), each, each is chosen)
        for each in thrower.live
    )
    return Node(Role.GROUP, title, children=tuple(shapes), subject=thrower)
