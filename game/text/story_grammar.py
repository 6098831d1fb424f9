"""The commands for adventures and for telling the story."""

from typing import Any, Protocol

from game.adventure.filing import SHIPPED
from game.core.errors import Refusal
from game.core.intents import Actor, Intent, Query
from game.core.story import Picture
from game.core.words import Words, find, fold
from game.kit.verbs import Verb
from game.pages.story import speaker
from game.play import guide
from game.play.intents import Jot, Narrate
from game.play.table import Table
from game.referee.intents import Explain, ReadNotes, Recap
from game.referee.referee import Referee
from game.story import intents as do

_MOST = 99


class Typing(Protocol):
    """What these commands use of `grammar.Typist`."""

    @property
    def referee(self) -> Referee: ...

    @property
    def actor(self) -> Actor: ...

    @property
    def table(self) -> Table: ...


def _story(words: Words, typist: Typing) -> Intent:
    if words.take("end"):
        return do.EndStory()
    if words.take("notes"):
        return do.WriteNotes(words.path()) if words else ReadNotes()
    if words.take("save"):
        return do.SaveAdventure(words.path())
    players = words.number("number of players", 1, 12) if words.take("for") else 0
    table = typist.table
    drafts = {draft.adventure.name: key for key, draft in table.drafts.items()}
    if title := find(words.remainder.strip('"“”'), drafts):
        words.rest("title")
        return do.BeginStory(draft=drafts[title], players=players)
    usual = table.game if table.game in SHIPPED else SHIPPED[0]
    source, encoding = words.path_and_encoding() if words else (usual, "")
    return do.BeginStory(source, players, encoding)


def _scene(words: Words, typist: Typing) -> Intent:
    if words.take("new"):
        return do.ImproviseScene(words.rest("scene's name"))
    return do.OpenScene(0 if words.take("next") else words.number("scene", 1, _MOST))


def _step(words: Words, typist: Typing) -> Intent:
    number = words.number("step", 1, _MOST) if words.at_number() else 0
    heroes = [name for name, is_hero in typist.table.is_hero.items() if is_hero]
    return do.TakeStep(number, words.pick(heroes, "hero") if words else "")


def _stakes(words: Words, typist: Typing) -> Intent:
    text = " ".join(words.rest("text").split())
    return do.SetStakes("" if fold(text) == "none" else text)


def _handout(words: Words, typist: Typing) -> Intent:
    table, path = typist.table, words.path("picture's file name")
    planned = table.bookmark.scene.handout if table.bookmark else ()
    known = {each.caption: each for each in table.lore.shown}
    known |= {each.name: Picture(each.picture, each.name) for each in planned if each.picture}
    if title := find(path, known):
        return do.ShowHandout(known[title])
    return do.ShowHandout() if fold(path) == "none" else do.LoadHandout(path)


def _say(words: Words, typist: Typing) -> Intent:
    if typist.actor.gm:
        return Narrate(words.rest("text"))
    if not (name := speaker(typist.referee, typist.actor)):
        raise Refusal("A line goes under your hero's name. Make a hero first.")
    return do.AddLine(name, words.rest("text"))


def _lines(words: Words, typist: Typing) -> Intent:
    words.take("stream")
    return do.StreamLines(words.pick(("on", "off"), "setting") == "on")


def _journal(words: Words, typist: Typing) -> Intent:
    if not words:
        return do.ReadJournal()
    name, text = words.pick(typist.table.is_hero, "character"), words.rest("note")
    return do.NoteAbout(name, "" if fold(text) == "none" else text)


def _rules(words: Words, typist: Typing) -> Intent:
    table = typist.table
    known = guide.topics(table.game)
    topic = known[words.pick(known, "topic") if words else table.ruleset.topic(table.state)]
    return Explain(
        "\n".join((f"{topic.title}.", *topic.text, f"Type rules and a topic for more: {', '.join(known)}."))
    )


VERBS: tuple[Verb[Any], ...] = (
    Verb(
        "story [for PLAYERS] [rps|diceless|TITLE|FILE [encoding NAME]] | notes [FILE] | save FILE | end",
        "Begin this game's adventure, or your own; write out its notes; save it as a zip; or stop.",
        _story,
    ),
    Verb("scene next|NUMBER|new NAME", "Start a scene of the adventure, or add one and start it.", _scene),
    Verb("step [NUMBER] [HERO]", "Take the scene's next step, or another.", _step),
    Verb("stakes TEXT|none", "Say what the present contest is about, as in: stakes pick the lock", _stakes),
    Verb("handout FILE|TITLE|none", "Show everyone a picture, or put it away.", _handout),
    Verb("say TEXT", "Add a line to the story. A player's goes under their hero's name.", _say, do.AddLine),
    Verb("strike", "Strike the latest line from the story.", do.StrikeLine()),
    Verb("lines stream on|off", "Put players' lines on the stream, or keep them off it.", _lines),
    Verb(
        "note TEXT",
        "Keep a note in the GM's part of the journal.",
        lambda words, _: Jot(words.rest("text")),
        secret=True,
    ),
    Verb(
        "journal [NAME NOTE|none]",
        "Read who has been met and what has been shown. The GM can keep a note on each person.",
        _journal,
        Query,
        secret=True,
    ),
    Verb("recap", "Tell the story so far, and who is here.", Recap(), Query),
    Verb("rules [TOPIC]", "Explain the rule in play, or another.", _rules, Query),
)
