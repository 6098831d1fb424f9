"""The pages that look back: the recap and the journal."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.core.intents import GMS_SCREEN, PUBLIC, Actor
from game.core.nodes import Ask, Node, Open, Role, Run, Then, asked, button, menu, note
from game.core.story import Picture
from game.core.words import printable
from game.play.intents import Jot
from game.referee import chronicle
from game.referee.referee import Referee
from game.story import offers
from game.story.intents import NoteAbout
from game.story.journal import Acquaintance
from game.story.tale import Chapter


def previously(referee: Referee, state: object, viewer: Actor = PUBLIC) -> Node:
    chapters = [
        Node(Role.GROUP, each.title, children=tuple(_told(each)))
        for each in chronicle.so_far(referee.ledger, viewer)
    ]
    now = Node(Role.GROUP, "And now", children=tuple(map(note, chronicle.as_things_stand(referee.view))))
    return menu("Previously…", (*chapters, now), [] if chapters else ["Nothing has happened yet."])


def journal(referee: Referee, viewer: Actor, state: object) -> Node:
    found = chronicle.journal_for(referee.ledger, viewer)
    people = (_noting(each) if viewer.sees_all else note(each.text()) for each in found.people)
    handouts = (
        replace(button(each.caption, Open(partial(_looking, each))), subject=each)
        for each in found.handouts[::-1]
    )
    jot = button("Add a note", asked("A note that only you will see", lambda words: Jot(words.rest("text"))))
    own = (jot, *map(note, found.notes[::-1])) if viewer.sees_all else ()
    parts = [("Handouts", tuple(handouts)), ("People", tuple(people)), ("Your notes", own)]
    groups = [Node(Role.GROUP, name, children=children) for name, children in parts if children]
    return menu("Journal", (*groups, *_at_the_laptop(referee, viewer)), [] if groups else [found.text()])


def _told(chapter: Chapter) -> Iterator[Node]:
    if chapter.picture:
        yield Node(Role.NOTE, "", subject=Picture(chapter.picture, chapter.title))
    for each in chapter.passages:
        yield Node(Role.NOTE, each.spoken, subject=Picture(each.picture, each.text) if each.picture else None)


def _looking(picture: Picture, state: object) -> Node:
    return menu(picture.caption, [Node(Role.NOTE, "", subject=picture)])


def _noting(person: Acquaintance) -> Node:
    def answer(text: str) -> Run:
        return Run(NoteAbout(person.name, printable(" ".join(text.split()))), Then.STAY)

    detail = ". ".join(filter(None, (person.standing, person.note)))
    return button(person.name, Ask(f"Your note on {person.name}", answer, person.note), detail)


def _at_the_laptop(referee: Referee, viewer: Actor) -> list[Node]:
    if viewer.private:
        return []
    showing = Open(partial(journal, referee, GMS_SCREEN), instead=True)
    return [replace(button("With the GM's notes", Open(lambda state: offers.look_away(showing))), local=True)]
