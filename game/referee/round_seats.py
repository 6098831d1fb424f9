"""Sitting down: a name, a hero and a seat in one action. The host's usher keeps the seats themselves."""

from collections.abc import Callable

from game.core.errors import Refusal
from game.core.events import Event
from game.core.intents import Intent
from game.core.observations import Room
from game.core.view import GM, Input, Person
from game.core.words import checked_name, find
from game.play.intents import SeatPerson, SetInput
from game.referee import round_events as events
from game.referee.ledger import Ledger
from game.referee.reply import Reply
from game.referee.round_intents import AtTheSeats, GiveSeat, SitDown, StayAway

Ushering = Callable[[AtTheSeats], None]


def _no_usher(wish: AtTheSeats) -> None:
    raise Refusal("Seats are places in a webcam's picture, and the console has none. Play in the window.")


class RoomSeats:
    def __init__(
        self, ledger: Ledger, submit: Callable[[Intent], Reply], announce: Callable[[Event], Reply]
    ) -> None:
        self.room = Room()
        self.usher: Ushering = _no_usher
        self._ledger, self._submit, self._announce = ledger, submit, announce

    def carry_out(self, wish: AtTheSeats | SitDown | StayAway) -> Reply:
        if isinstance(wish, SitDown):
            return self._sit_down(wish)
        if isinstance(wish, StayAway):
            if not (person := self._named(wish.person)):
                raise Refusal(f"{wish.person} is not at this table.")
            return self._mark(person, away=True) or self._ledger.answer("")
        self.usher(wish)
        if isinstance(wish, GiveSeat) and wish.hand:
            return self._announce(self._outcome(wish.person))
        return self._ledger.answer("")

    def observe(self, room: Room) -> None:
        before, self.room = self.room, room
        if room.seeking and room.seeking != before.seeking:
            self._announce(events.SeatSought(room.seeking))
        elif before.seeking and not room.seeking:
            self._announce(self._outcome(before.seeking))

    def _outcome(self, name: str) -> Event:
        where = self.room.seats.get(name)
        return events.SeatGiven(name, where) if where else events.NoSeatFound(name)

    def _sit_down(self, wish: SitDown) -> Reply:
        if wish.hand and wish.hand not in (each.number for each in self.room.free_hands):
            raise Refusal("That hand is no longer up. Hold it up again.")
        name, reply = checked_name(wish.person), self._ledger.answer("")
        person = self._named(name)
        if not (person and (person.characters or person.name == GM)):
            reply = self._submit(SeatPerson(name, self._free_hero()))
            person = self._named(name)
        assert person
        reply = self._mark(person, away=False) or reply
        if wish.hand:
            if person.input is not Input.HAND:
                self._submit(SetInput(person.name, Input.HAND))
            return self.carry_out(GiveSeat(person.name, wish.hand))
        return reply

    def _mark(self, person: Person, *, away: bool) -> Reply | None:
        set_away, reply = self._ledger.table.ruleset.set_away, None
        for card in [self._ledger.view.characters[name] for name in person.characters]:
            if set_away and card.hero and card.away != away:
                reply = self._submit(set_away(card.name, away))
        return reply

    def _named(self, name: str) -> Person | None:
        """By their own name, or a hero's."""
        people, cards = self._ledger.view.people, self._ledger.view.characters
        known = {hero: each for each in people for hero in each.characters if cards[hero].hero}
        known |= {each.name: each for each in people}
        return known.get(find(name, known) or "")

    def _free_hero(self) -> tuple[str, ...]:
        """One of the adventure's party whom nobody has played, or else the next ready-made one."""
        table, cards = self._ledger.table, self._ledger.view.characters
        for name, card in cards.items() if self._ledger.view.story else ():
            player = table.members[table.player_of[name]]
            taken = player.named or player.invited or player.name in self.room.seats or name in table.tallies
            if card.hero and not (taken or card.away or card.out):
                return (name,)
        if wish := table.ruleset.ready_hero(table.state):
            self._submit(wish)
        return tuple(name for name in self._ledger.view.characters if name not in cards)
