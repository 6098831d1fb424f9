"""The story's buttons on everyone's first page and in the menu, and the pages for pictures and lines."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from game.adventure.filing import SHIPPED
from game.core.events import Kind
from game.core.intents import GMS_SCREEN, PUBLIC, Actor
from game.core.nodes import Ask, Node, Open, Role, Run, Then, asked, button, file_button, greyed, menu, note
from game.core.story import Picture, Transfer
from game.core.words import printable
from game.kit import pictures
from game.pages import adventures, memories
from game.play.intents import Jot, Narrate
from game.referee.intents import Export
from game.referee.referee import Referee
from game.story import intents as do
from game.story import offers
from game.story.events import Narrated

NARRATE = asked(
    "What happened? It goes in the chronicle", lambda words: Narrate(words.rest("text")), "", Then.CLOSE
)
_JOT = asked("A note that only you will see", lambda words: Jot(words.rest("text")), "", Then.CLOSE)
_UPLOAD = Node(Role.NOTE, "Show a picture", subject=Transfer("/editor/handout", "image/*,.heic,.heif,.avif"))
_DOWNLOAD = Node(Role.NOTE, "Save the night as a page", subject=Transfer("/editor/night"))
_FROM_A_FILE = file_button(
    "From a file",
    asked("The picture's file", lambda words: do.LoadHandout(words.path()), then=Then.CLOSE),
    "Or drop one on this window",
    opens=pictures.SUFFIXES,
)
_EXPORT = file_button(
    "Save the night as a page",
    asked("Write to this file", lambda words: Export(words.path()), "~/night.html"),
    "To send to the group",
    opens=(".html",),
)
_LINES_LISTED, _ENTRIES_SEARCHED = 9, 100


def in_the_menu(referee: Referee) -> list[Node]:
    """For a screen that the table can see."""
    story = referee.view.story
    return [
        button("Adventure", Open(partial(adventures.page, referee)), story.scene if story else "Play one"),
        button("Add to the story", NARRATE),
        _stakes(referee),
        button("Show a picture", Open(partial(handouts, referee, False)), "A map, a letter, a face"),
        button("Players' lines", Open(partial(_lines, referee)), "Strike one, or keep them off the stream"),
        button("Journal", Open(partial(memories.journal, referee, PUBLIC)), "Everyone met, and the handouts"),
        _recap(referee, PUBLIC),
        _EXPORT,
    ]


def notes(referee: Referee, state: object) -> Node:
    """The scene's, at the laptop."""
    if referee.gm_screen:
        return menu("The GM's notes", (), ["They are on the GM's page."])
    match offers.peek(referee.table):
        case [Node(action=Open(place))]:
            return place(state)
    return menu("The GM's notes", (), ["This scene has none."])


def next_for_gm(referee: Referee) -> list[Node]:
    table = referee.table
    if not table.is_hero and table.game in SHIPPED:
        choosing = Open(partial(adventures.page, referee, secrets=True))
        return [button("Play an adventure", choosing, "Its first scene teaches the game"), adventures.EDITOR]
    handouts = () if table.pairings else _of_the_scene(referee)
    return [*offers.offers(table, secrets=True), *handouts, *([_DOWNLOAD] if table.lore.ending else [])]


def notes_for_gm(referee: Referee) -> list[Node]:
    here = referee.table.bookmark
    return [*map(note, here.scene.notes if here else ())]


def telling_for_gm(referee: Referee) -> list[Node]:
    """Between contests the scene's handouts are beside its steps instead."""
    put_away = greyed(button("Put the picture away", Run(do.ShowHandout())), not referee.view.handout)
    return [*(_of_the_scene(referee) if referee.table.pairings else ()), _UPLOAD, put_away, _stakes(referee)]


def more_for_gm(referee: Referee) -> list[Node]:
    return [
        button("Story", Open(partial(adventures.page, referee, secrets=True))),
        button("Journal", Open(partial(memories.journal, referee, GMS_SCREEN))),
        _recap(referee, PUBLIC),  # it is for reading aloud
        button("Show a picture again", Open(partial(handouts, referee, True))),
        button("Add to the story", NARRATE),
        button("Players' lines", Open(partial(_lines, referee))),
        button("A note to myself", _JOT),
        adventures.EDITOR,
        _DOWNLOAD,
    ]


def telling_for_player(referee: Referee, viewer: Actor) -> list[Node]:
    if not (name := speaker(referee, viewer)):
        return []
    asking = asked(
        f"What does {name} do or say?", lambda words: do.AddLine(name, words.rest("line")), "", Then.CLOSE
    )
    return [button("Add a line to the story", asking)]


def more_for_player(referee: Referee, viewer: Actor) -> list[Node]:
    return [button("Journal", Open(partial(memories.journal, referee, viewer))), _recap(referee, viewer)]


def speaker(referee: Referee, viewer: Actor) -> str:
    """Which of a player's heroes their line goes under: the one whose turn it is, or else a living one."""
    view = referee.view
    cards = [card for name, card in view.characters.items() if name in viewer.characters]
    turn = view.describer.name if view.describer else ""
    return min(cards, key=lambda card: (card.name != turn, card.dead, not card.hero)).name if cards else ""


def handouts(referee: Referee, secrets: bool, state: object) -> Node:
    table = referee.table
    again = (_showing(each, each.caption, pictured=True) for each in table.lore.shown[::-1])
    planned = _of_the_scene(referee, pictured=secrets) if offers.may_show_plans(table, secrets) else ()
    unshown = [
        each
        for each in planned
        if each.name.removeprefix("Show: ") not in {p.caption for p in table.lore.shown}
    ]
    put_away = [button("Put the picture away", Run(do.ShowHandout()))] if table.lore.handout else []
    return menu("Show a picture", (*put_away, *unshown, _UPLOAD if secrets else _FROM_A_FILE, *again))


def _of_the_scene(referee: Referee, *, pictured: bool = True) -> Iterator[Node]:
    here = referee.table.bookmark
    for each in here.scene.handout if here else ():
        if each.picture:
            yield _showing(Picture(each.picture, each.name), f"Show: {each.name}", pictured=pictured)


def _showing(picture: Picture, label: str, *, pictured: bool) -> Node:
    return replace(button(label, Run(do.ShowHandout(picture))), subject=picture if pictured else None)


def _stakes(referee: Referee) -> Node:
    def answer(text: str) -> Run:
        return Run(do.SetStakes(printable(" ".join(text.split()))))

    return button("What is at stake", Ask("They try to… (as in: pick the lock)", answer, referee.view.stakes))


def _recap(referee: Referee, viewer: Actor) -> Node:
    return button("Recap", Open(partial(memories.previously, referee, viewer=viewer)))


def _lines(referee: Referee, state: object) -> Node:
    latest = islice(referee.ledger.history(PUBLIC, (Kind.STORY,)), _ENTRIES_SEARCHED)
    said = ((entry, line) for entry in latest if (line := entry.read(Narrated)))
    strikes = [
        button(f"Strike: {entry.text}", Run(do.StrikeLine(line.number), Then.BACK))
        for entry, line in islice(said, _LINES_LISTED)
    ]
    on = referee.view.lines_on_stream
    streaming = button("Players' lines go on the stream", Run(do.StreamLines(not on), Then.STAY), ticked=on)
    return menu("Players' lines", (streaming, *strikes), [] if strikes else ["Nobody has added a line yet."])
