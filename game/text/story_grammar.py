"""The commands for adventures, the recap and the rules."""

from game.core.intents import Intent
from game.core.words import Words
from game.play import guide
from game.play import intents as do
from game.play.adventure import SHIPPED
from game.play.table import Table
from game.referee.intents import Explain, ReadNotes

_MOST = 99


def story(words: Words, table: Table) -> Intent:
    if words.take("end"):
        return do.EndStory()
    if words.take("notes"):
        return do.WriteNotes(words.path()) if words else ReadNotes()
    players = words.number("number of players", 1, 12) if words.take("for") else 0
    usual = table.game if table.game in SHIPPED else SHIPPED[0]
    source, encoding = words.path_and_encoding() if words else (usual, "")
    return do.BeginStory(source, players, encoding)


def scene(words: Words, table: Table) -> Intent:
    return do.OpenScene(0 if words.take("next") else words.number("scene", 1, _MOST))


def step(words: Words, table: Table) -> Intent:
    number = words.number("step", 1, _MOST) if words.at_number() else 0
    return do.TakeStep(number, words.pick(table.heroes(), "hero") if words else "")


def rules(words: Words, table: Table) -> Intent:
    known = guide.topics(table.game)
    topic = known[words.pick(known, "topic") if words else table.ruleset.topic(table.state)]
    return Explain(
        "\n".join((f"{topic.title}.", *topic.text, f"Type rules and a topic for more: {', '.join(known)}."))
    )
