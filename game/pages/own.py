"""The first page of a screen that is somebody's own: a player's phone, or the GM's."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from game.core.gestures import Gesture
from game.core.intents import Actor, Intent
from game.core.nodes import Node, Open, Role, Run, Then, asked, button, menu, note
from game.core.prose import listed, sum_text
from game.core.view import GM, Input, Thrower, in_order
from game.kit.cast import Show
from game.pages import shared
from game.pages.rules import rules_page
from game.play import story_pages
from game.play.adventure import SHIPPED
from game.play.intents import Jot, Lock
from game.referee import intents as do
from game.referee import roles
from game.referee.referee import Referee
from game.referee.round_phases import Phase, RoundView

_JOT = asked("A note that only you will see", lambda words: Jot(words.rest("text")), "", Then.CLOSE)
_RECAP = button("Recap", Run(do.Recap(), Then.STAY))
_GM = Actor(gm=True, private=True)


def for_player(referee: Referee, viewer: Actor, state: Any) -> Node:
    """Their throws, then a group for each of their characters."""
    table, names = referee.table, sorted(viewer.characters)
    hands = (
        _hands(f"{each.name} throws", each, partial(Lock, each.name), table.locks.get(each.name))
        for each in referee.round.throwers
        if roles.plays(viewer, each)
    )
    own = (table.ruleset.for_player(name, state) for name in names)
    groups = (replace(page, role=Role.GROUP) for page in own if page.children)
    return Node(Role.PAGE, listed(names), children=(*hands, *groups, _group("", _rules(referee), _RECAP)))


def for_gm(referee: Referee, state: Any) -> Node:
    """What the moment calls for comes first."""
    now, ruleset = referee.round, referee.table.ruleset
    if now.busy:
        return menu("The count is on", (*_gms_hands(now), button("Cancel", Run(do.Cancel()))))
    count = button("Throw again" if now.under_way else "Count down", Run(do.Count()))
    throwing = (
        (*_entering(now), *_gms_hands(now), replace(count, focused=True), _sums(referee))
        if now.pairings
        else ()
    )
    more = [button("Undo", Run(do.Undo()))]
    if referee.table.thrown():
        more.append(button("Correct the throw", Open(partial(_corrections, referee))))
    if now.pairings:
        more.append(button("Lock a throw", Open(partial(_locks, referee))))
    adventure = Open(partial(shared.adventure, referee, secrets=True))
    more += [
        button("Story", adventure),
        _rules(referee),
        _RECAP,
        button("Log", Run(do.ReadLog(200), Then.STAY)),
        button("A note to myself", _JOT),
        button("Everything else", Open(partial(shared.main, referee, do.QuickStart))),
    ]
    answers, offers = _group(""), _group("", *ruleset.offers(state))
    if referee.view.prompt and not now.pairings:  # the offers answer a question, so they come first
        answers, offers = offers, answers
    story, onward = referee.table.under_way, _group("", *story_pages.offers(referee.table))
    if not ruleset.is_hero(state) and referee.table.game in SHIPPED:
        onward = _group("", button("Play an adventure", adventure, "Its first scene teaches the game"))
    notes = _group("Your notes", *map(note, story.scene.notes if story else ()))
    groups = (
        *throwing,
        answers,
        onward,
        notes,
        *ruleset.shortcuts(state),
        offers,
        _group("Out of sight", *(button(f"Show {name}", Run(Show(name))) for name in referee.table.hidden)),
        _group("The evening", *more),
    )
    return menu(ruleset.title, (each for each in groups if each.children or each.role is not Role.GROUP))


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
    due = in_order(referee.view_for(_GM).pairings)
    return _group("", *(note(f"{each.name}: {sum_text(each.terms)}") for each in due if each.terms))


def _rules(referee: Referee) -> Node:
    return button("The rules", Open(partial(rules_page, referee)))


def _group(name: str, *children: Node) -> Node:
    return Node(Role.GROUP, name, children=children)


def _entering(now: RoundView) -> Iterator[Node]:
    for side in (0, 1):
        for each in now.throwers:
            if each.name == now.unread_on(side):
                yield _hands(f"What {each.name} threw", each, partial(do.Enter, side))


def _gms_hands(now: RoundView) -> Iterator[Node]:
    """Those that the camera will not call. The GM sits among the players, so their choice is not shown."""
    for each in now.throwers if now.phase in (Phase.IDLE, Phase.WAITING, Phase.COUNTING) else ():
        if each.person == GM and each.name in now.waiting_for:
            title = "Your throw" if each.name == GM else f"Your throw, for {each.name}"
            hands = _hands(title, each, partial(do.LockAndCount, each.name))
            yield replace(
                hands, value="It starts the count" if len(now.waiting_for) == 1 and not now.busy else ""
            )


def _locks(referee: Referee, state: object) -> Node:
    people = (each for each in referee.round.throwers if each.input is not Input.COMPUTER)
    return menu("Lock a throw", (_hands(each.name, each, partial(Lock, each.name)) for each in people))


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
