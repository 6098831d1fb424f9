"""A campaign's journal: everyone met, the handouts shown, and for the GM their notes."""

from collections.abc import Iterable

from msgspec import Struct

from game.core.events import Entry
from game.core.intents import PUBLIC
from game.core.prose import sentence
from game.core.story import Picture
from game.play.table import Table


class Acquaintance(Struct, frozen=True):
    name: str
    standing: str  # how they are, in a word, if that is worth saying
    note: str = ""  # the GM's

    def text(self) -> str:
        who = f"{self.name} ({self.standing.lower()})" if self.standing else self.name
        return f"{who}: {self.note}" if self.note else who


class Journal(Struct, frozen=True):
    people: tuple[Acquaintance, ...]
    handouts: tuple[Picture, ...]
    notes: tuple[str, ...] = ()  # the oldest first

    def text(self) -> str:
        people = (each.text() for each in self.people)
        parts = (
            ("People", [*people]),
            ("Handouts", [each.caption for each in self.handouts]),
            ("The GM's notes", self.notes),
        )
        lines = [
            line for title, entries in parts if entries for line in (f"{title}:", *map(sentence, entries))
        ]
        return "\n".join(lines) or "The journal is empty. It gathers everyone met and every handout shown."


def for_everyone(table: Table) -> Journal:
    cards = table.view(viewer=PUBLIC).characters
    foes = (name for name, hero in table.is_hero.items() if not hero and name in cards)
    met = (name for name in foes if cards[name].out or table.id_of(name) in table.lore.met)
    return Journal(tuple(Acquaintance(name, cards[name].fate) for name in met), table.lore.shown)


def for_the_gm(table: Table, jotted: Iterable[Entry], *, with_hidden: bool) -> Journal:
    """`jotted` is the newest first."""
    about, cards = table.lore.about, table.scene.characters
    people = tuple(
        Acquaintance(
            name, "Hidden" if name in table.hidden else cards[name].fate, about.get(table.id_of(name), "")
        )
        for name, hero in table.is_hero.items()
        if (not hero or table.id_of(name) in about) and (with_hidden or name not in table.hidden)
    )
    notes = [entry.facts.get("text") or entry.text.removeprefix("GM's note: ") for entry in jotted]
    return Journal(people, table.lore.shown, tuple(notes[::-1]))
