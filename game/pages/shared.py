"""The pages that all games share. Each is a place once it is given its first arguments."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from game.core.intents import PUBLIC
from game.core.nodes import Node, Open, Role, Run, Then, button, menu, numbered
from game.pages import adventures, story
from game.pages import people as people_pages
from game.pages.rules import rules_page
from game.play.intents import ChangeGame, Stats
from game.referee import intents as do
from game.referee.referee import Referee
from game.rulesets.games import GAMES, ruleset_of
from game.story.offers import offers as story_offers

_GROUP_ORDER = ("Play", "Characters", "Story", "Players", "Rules and genre", "History")


def main(
    referee: Referee, quick_start: Callable[[str], do.QuickStart], state: Any, more: Iterable[Node] = ()
) -> Node:
    """Everything, in a few groups. The ruleset's and a surface's `more` join those of the same name."""
    ruleset = referee.table.ruleset
    own = ruleset.menu(state)
    offers = (
        offer
        for offer in ruleset.offers(state)
        if all(offer.name != each.name and offer.action != each.action for each in own.controls)
    )
    inputs = Open(partial(people_pages.inputs, referee))
    groups = (
        group("Play", *story_offers(referee.table), *offers),
        *(each if each.role is Role.GROUP else group("Play", each) for each in own.children),
        group("Story", *story.in_the_menu(referee)),
        group(
            "Players",
            button("How each player throws", inputs, "Hand, keys, switch or the computer"),
            button(
                "People", Open(partial(people_pages.people, referee)), "Who plays whom, and in what colour"
            ),
        ),
        group(
            "Rules and genre",
            button("The rules", Open(partial(rules_page, referee)), "Opens at what is happening now"),
            button("Change game", Open(partial(games, referee, quick_start)), ruleset.title),
        ),
        group(
            "History",
            button("Undo", Run(do.Undo(), Then.STAY)),
            button("Redo", Run(do.Redo(), Then.STAY)),
            *(
                [
                    button(
                        "Replaced steps",
                        Open(partial(_replaced, referee)),
                        "Bring back what was undone and played over",
                    )
                ]
                if referee.ledger.replaced(PUBLIC)
                else []
            ),
            button("Log", Run(do.ReadLog(200), Then.STAY), "What has happened"),
            button("Statistics", Run(Stats(), Then.STAY), "What each player throws"),
        ),
        *more,
    )
    merged: dict[str, list[Node]] = {name: [] for name in _GROUP_ORDER}
    for each in groups:
        merged.setdefault(each.name, []).extend(each.controls)
    return menu(ruleset.title, (group(name, *entries) for name, entries in merged.items() if entries))


def _replaced(referee: Referee, state: object) -> Node:
    runs = enumerate(referee.ledger.replaced(PUBLIC), 1)
    choices = numbered(button(label, Run(do.RecoverSteps(number))) for number, label in runs)
    return menu("Replaced steps", choices, ["The steps that they replace in turn will be listed here."])


def group(name: str, *entries: Node) -> Node:
    return Node(Role.GROUP, name, children=entries)


def games(referee: Referee, quick_start: Callable[[str], do.QuickStart], state: object) -> Node:
    def game(name: str, state: object) -> Node:
        items = [
            *adventures.lesson(referee, name),
            button("Quick start", Run(quick_start(name)), "Straight to a throw"),
            button("With your own characters", Run(ChangeGame(name))),
        ]
        return menu(known[name].title, numbered(items), [known[name].about])

    known = {name: ruleset_of(name) for name in reversed(GAMES)}
    buttons = numbered(
        button(each.title, Open(partial(game, name)), each.about) for name, each in known.items()
    )
    return menu("Games", buttons, ["Each game keeps its own characters, so changing loses nothing."])
