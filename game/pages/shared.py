"""The pages that all games share. Each is a place once it is given its first arguments."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.core.nodes import Node, Open, Run, Then, asked, button, menu, numbered
from game.pages import people as people_pages
from game.pages.rules import rules_page
from game.play import story_pages
from game.play.adventure import SHIPPED, shipped
from game.play.intents import ChangeGame, Narrate, Stats
from game.referee import intents as do
from game.referee.referee import Referee
from game.rulesets.games import GAMES, ruleset_of

NARRATE = asked(
    "What happened? It goes in the chronicle", lambda words: Narrate(words.rest("text")), "", Then.CLOSE
)


def main(referee: Referee, quick_start: Callable[[str], do.QuickStart], state: Any) -> Node:
    ruleset = referee.table.ruleset
    own = ruleset.menu(state).controls
    offers = (
        offer
        for offer in ruleset.offers(state)
        if all(offer.name != each.name and offer.action != each.action for each in own)
    )
    story = referee.view.story
    in_every_game = (
        button("Story", Open(partial(adventure, referee)), story.scene if story else "Play an adventure"),
        button("The rules", Open(partial(rules_page, referee)), "Opens at what is happening now"),
        button("Recap", Run(do.Recap(), Then.STAY), "What happened last, and who is here"),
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
    return menu(ruleset.title, (*story_pages.offers(referee.table), *offers, *own, *in_every_game))


def games(referee: Referee, quick_start: Callable[[str], do.QuickStart], state: object) -> Node:
    def game(name: str, state: object) -> Node:
        items = [
            button("Quick start", Run(quick_start(name)), "Straight to a throw"),
            button("With your own characters", Run(ChangeGame(name))),
        ]
        if name in SHIPPED:
            learn = Open(partial(story_pages.how_many, referee.table, name))
            items.insert(0, button("Learn it by playing", learn, shipped(name).name))
        return menu(known[name].title, numbered(items), [known[name].about])

    known = {name: ruleset_of(name) for name in reversed(GAMES)}
    buttons = numbered(
        button(each.title, Open(partial(game, name)), each.about) for name, each in known.items()
    )
    return menu("Games", buttons, ["Each game keeps its own characters, so changing loses nothing."])


def adventure(referee: Referee, state: object, secrets: bool = False) -> Node:
    return story_pages.page(referee.table, secrets=secrets)
