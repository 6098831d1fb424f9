"""The pages that all games share. Each is a place once it is given its first arguments."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.core.nodes import Node, Open, Run, Then, asked, button, menu, numbered
from game.core.view import Input, Thrower
from game.play.computer import Style
from game.play.intents import ChangeGame, Narrate, SetInput, Stats
from game.referee import intents as do
from game.referee.referee import Referee
from game.rulesets.games import RULESETS

NARRATE = asked(
    "What happened? It goes in the chronicle", lambda words: Narrate(words.rest("text")), "", Then.CLOSE
)
_WAYS = {
    (Input.HAND, None): "At the camera",
    (Input.KEYS, None): "Three keys, hidden until the reveal",
    (Input.MOUSE, None): "Left button, wheel, right button",
    (Input.GAMEPAD, None): "Pad left, up, right, or the first three buttons",
    (Input.SWITCH, None): "One, two or three presses",
    (Input.COMPUTER, Style.RANDOM): "Any live throw",
    (Input.COMPUTER, Style.OPTIMAL): "The best chances, without stalling",
    (Input.COMPUTER, Style.LEARNER): "Learns the rival's habits",
}


def main(referee: Referee, quick_start: Callable[[str], do.QuickStart], state: Any) -> Node:
    ruleset = referee.table.ruleset
    own = ruleset.menu(state).controls
    offers = (offer for offer in ruleset.offers(state) if all(offer.name != each.name for each in own))
    shared = (
        button(
            "How each player throws", Open(partial(inputs, referee)), "Hand, keys, switch or the computer"
        ),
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


def inputs(referee: Referee, state: Any) -> Node:
    table, throwers = referee.table, referee.table.throwers()
    buttons = []
    for name in {**throwers, **table.ruleset.scene(state).characters}:
        thrower = throwers.get(name) or Thrower(name)
        method = table.input_of(thrower)
        way = (method, table.style_of(thrower) if method is Input.COMPUTER else None)
        buttons.append(button(name, Open(partial(_ways, name, way)), " ".join(filter(None, way))))
    return menu("How each player throws", buttons)


def _ways(name: str, now: tuple[Input, Style | None], state: object) -> Node:
    buttons = (
        button(
            ": ".join(filter(None, way)).capitalize(),
            Run(SetInput(name, way[0], way[1] or Style.RANDOM)),
            how,
            way == now,
        )
        for way, how in _WAYS.items()
    )
    return menu(f"{name} throws by", numbered(buttons))
