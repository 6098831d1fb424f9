"""The people whom keys stand for. A key holds a person's id, and what it may do is looked up afresh."""

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.intents import PUBLIC, Actor
from game.core.view import Person
from game.core.words import checked_name
from game.play import people
from game.play.people import GM_ID
from game.referee import roles
from game.referee.ledger import Ledger


class GuestList:
    """Nothing here is a step, so undo neither ends an invitation nor brings one back."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    @property
    def people(self) -> dict[str, Person]:
        """By id: those of the public view, and anyone who is invited but has no character in this game."""
        table = self._ledger.table.seen_by(PUBLIC)
        idle = (key for key, each in table.members.items() if each.invited and key not in table.people)
        waiting = {key: Person(e.name, e.colour, e.input) for key in idle for e in [table.members[key]]}
        return (
            {key: each for key, each in table.people.items() if key != GM_ID}
            | waiting
            | {GM_ID: table.people[GM_ID]}
        )

    def actor_for(self, person_id: str) -> Actor | None:
        """None, once they have left the table."""
        return roles.actor_for(self._ledger.table, person_id)

    def called(self, name: str) -> str | None:
        """The id of the person of that name, in whichever game they play."""
        return people.called(name, self._ledger.table.members)

    def invite(self, person_id: str) -> None:
        """From now on they are remembered, with or without a character."""
        if person_id != GM_ID:
            self._keep(self._guests | {person_id: self._ledger.table.members[person_id].name})

    def welcome(self, name: str) -> str:
        """Someone new, who has yet to make a hero. Returns their id."""
        if self.called(name := checked_name(name)):
            raise Refusal(f"Somebody is called {name} already. Choose another name.")
        if len(self.people) > people.MOST_PEOPLE:
            raise Refusal(f"A table seats {people.MOST_PEOPLE} people at most. Remove someone first.")
        self._keep(self._guests | {(key := people.new_id()): name})
        return key

    def uninvite(self, person_id: str) -> None:
        self._keep({key: name for key, name in self._guests.items() if key != person_id})

    @property
    def _guests(self) -> dict[str, str]:
        return self._ledger.table.standing.guests

    def _keep(self, guests: dict[str, str]) -> None:
        if guests != self._guests:
            self._ledger.stand(replace(self._ledger.table.standing, guests=guests))
