"""The pages that all games share. Each is a place once it is given its first arguments."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.core.gestures import Gesture
from game.core.intents import Actor, Intent
from game.core.nodes import Node, Open, Role, Run, Then, asked, button, menu, note, numbered
from game.core.view import Input, PrivateView, Thrower
from game.core.wording import listed
from game.play import story_pages
from game.play.adventure import SHIPPED
from game.play.intents import ChangeGame, Jot, Lock, Narrate, Stats
from game.referee import intents as do
from game.referee import people_pages, roles
from game.referee.guide import rules_page
from game.referee.referee import Referee
from game.rulesets.games import RULESETS

NARRATE = asked(
    "What happened? It goes in the chronicle", lambda words: Narrate(words.rest("text")), "", Then.CLOSE
)
_JOT = asked("A note that only you will see", lambda words: Jot(words.rest("text")), "", Then.CLOSE)


def main(referee: Referee, quick_start: Callable[[str], do.QuickStart], state: Any) -> Node:
    ruleset = referee.table.ruleset
    own = ruleset.menu(state).controls
    offers = (offer for offer in ruleset.offers(state) if all(offer.name != each.name for each in own))
    story = referee.view.story
    shared = (
        button("Story", Open(partial(adventure, referee)), story.scene if story else "Play an adventure"),
        button("The rules", Open(partial(rules_page, referee)), "Opens at what is happening now"),
        button("Recap", Run(do.Recap(), Then.STAY), "Who is here, and what happened last"),
        button(
            "How each player throws",
            Open(partial(people_pages.inputs, referee)),
            "Hand, keys, switch or the computer",
        ),
        button("People", Open(partial(people_pages.people, referee)), "Who plays whom, and in what colour"),
        button("Add to the story", NARRATE),
        button("Undo", Run(do.Undo(), Then.STAY)),
        button("Redo", Run(do.Redo(), Then.STAY)),
        button("Log", Run(do.ReadLog(200), Then.STAY), "What has happened"),
        button("Statistics", Run(Stats(), Then.STAY), "What each player throws"),
        button("Change game", Open(partial(games, referee, quick_start)), ruleset.title),
    )
    return menu(ruleset.title, (*story_pages.offers(referee.table), *offers, *own, *shared))


def for_player(referee: Referee, viewer: Actor, state: Any) -> Node:
    """Their throws, then a group for each of their characters."""
    own = (referee.table.ruleset.for_player(name, state) for name in sorted(viewer.characters))
    throwers = (each for each in referee.round.throwers if roles.plays(viewer, each))
    locks = view.locks if isinstance(view := referee.view_for(viewer), PrivateView) else {}
    hands = (
        _hands(f"{each.name} throws", each, partial(Lock, each.name), locks.get(each.name))
        for each in throwers
    )
    rules = button("The rules", Open(partial(rules_page, referee)))
    groups = (replace(page, role=Role.GROUP) for page in own if page.children)
    return Node(Role.PAGE, listed(sorted(viewer.characters)), children=(*hands, *groups, rules))


def for_gm(referee: Referee, state: Any) -> Node:
    """What the moment calls for comes first."""
    now, ruleset = referee.round, referee.table.ruleset
    if now.busy:
        return menu("The count is on", [button("Cancel", Run(do.Cancel()))])
    count = (
        [button("Throw again" if now.under_way else "Count down", Run(do.Count()))] if now.pairings else []
    )
    unread = [(side, each) for side in (0, 1) for each in now.throwers if each.name == now.unread_on(side)]
    entering = (_hands(f"What {each.name} threw", each, partial(do.Enter, side)) for side, each in unread)
    rest = (
        *([button("Lock a throw", Open(partial(_locks, referee)))] if now.pairings and not unread else []),
        *(
            [button("Correct the throw", Open(partial(_corrections, referee)))]
            if referee.table.thrown()
            else []
        ),
        button("Undo", Run(do.Undo())),
        button("Story", Open(partial(adventure, referee, secrets=True))),
        button("A note to myself", _JOT, "It is in your log, and nobody else's"),
        button("Log", Run(do.ReadLog(200), Then.STAY)),
        button("Everything else", Open(partial(main, referee, do.QuickStart))),
    )
    story, onward = referee.table.under_way, story_pages.offers(referee.table)
    notes = tuple(map(note, story.scene.notes)) if story else ()
    own = (*ruleset.shortcuts(state), *ruleset.offers(state))
    return menu(ruleset.title, (*entering, *count, *onward, *(() if now.pairings else notes), *own, *rest))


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


def games(referee: Referee, quick_start: Callable[[str], do.QuickStart], state: object) -> Node:
    def game(name: str, state: object) -> Node:
        learn = story_pages.offer(referee.table, name, "Learn it by playing") if name in SHIPPED else None
        items = (
            *(
                [replace(learn, value="An adventure, whose first scene teaches and can be skipped")]
                if learn
                else []
            ),
            button("Quick start", Run(quick_start(name)), "Straight to a throw"),
            button("With your own characters", Run(ChangeGame(name))),
        )
        return menu(RULESETS[name].title, numbered(items), [RULESETS[name].about])

    buttons = (
        button(each.title, Open(partial(game, name)), each.about) for name, each in reversed(RULESETS.items())
    )
    return menu(
        "Games", numbered(buttons), ["Each game keeps its own characters, so changing loses nothing."]
    )


def adventure(referee: Referee, state: object, secrets: bool = False) -> Node:
    return story_pages.page(referee.table, secrets=secrets)
