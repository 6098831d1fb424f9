"""The pages that all games share. Each is a place once it is given its first arguments."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.core.nodes import Node, Open, Run, Then, asked, button, menu
from game.play.intents import ChangeGame, Narrate, Stats
from game.referee import intents as do
from game.referee import people_pages
from game.referee.referee import Referee
from game.rulesets.games import RULESETS

NARRATE = asked(
    "What happened? It goes in the chronicle", lambda words: Narrate(words.rest("text")), "", Then.CLOSE
)


def main(referee: Referee, quick_start: Callable[[str], do.QuickStart], state: Any) -> Node:
    ruleset = referee.table.ruleset
    own = ruleset.menu(state).controls
    offers = (offer for offer in ruleset.offers(state) if all(offer.name != each.name for each in own))
    shared = (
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
        button("Change game", Open(partial(games, quick_start)), ruleset.title),
    )
    return menu(ruleset.title, (*offers, *own, *shared))


def games(quick_start: Callable[[str], do.QuickStart], state: object) -> Node:
    buttons = []
    for name, ruleset in reversed(RULESETS.items()):
        buttons.append(button(ruleset.title, Run(ChangeGame(name)), "With your own characters"))
        buttons.append(button(f"{ruleset.title}: quick start", Run(quick_start(name)), "Ready-made"))
    return menu("Games", buttons, ["Each game keeps its own characters, so changing loses nothing."])
