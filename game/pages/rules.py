"""The rules as pages, opening at what is happening now."""

from functools import partial
from typing import Any

from game.core.nodes import Node, Open, button, menu, numbered
from game.play.guide import topics
from game.referee.referee import Referee


def rules_page(referee: Referee, state: Any, key: str = "") -> Node:
    known = topics(referee.table.game)
    shown = known[key or referee.table.ruleset.topic(state)]
    others = (
        button(topic.title, Open(partial(rules_page, referee, key=other)))
        for other, topic in known.items()
        if topic is not shown
    )
    return menu(f"The rules: {shown.title}", numbered(others), shown.text)
