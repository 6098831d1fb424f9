"""Whom each key stands for: one person in one campaign, by ids that no rename changes."""

from contextlib import suppress

from game.core.errors import Forbidden, Refusal
from game.core.intents import PUBLIC, Actor
from game.core.view import GM
from game.core.words import Words, find, fold, quote
from game.play.people import GM_ID
from game.referee import door as do
from game.referee.referee import Referee
from game.referee.reply import Reply
from ui.web.phones.keys import Keyring, file_for, first_formats_file, read_holders


class Invitations:
    def __init__(self, referee: Referee, *, stored: bool = True) -> None:
        """For the campaign that is open now. Raises a Refusal if its keys cannot be read."""
        info, self._referee = referee.info, referee
        self.campaign = info.id
        path = file_for(info.id) if stored and info.path else None
        self._keyring = Keyring(path)
        if path and info.path and info.was_upgraded and not path.exists():
            self._adopt(read_holders(older := first_formats_file(info.path)))
            with suppress(OSError):  # set aside, so that no other campaign at that path takes them up
                older.replace(older.with_suffix(".format-1.json"))
        self.look_again()

    def look_again(self) -> None:
        """A key rests while its person is not at the table, as after they leave."""
        guests, holders = self._referee.guests, self._keyring.holders
        present = {person for person in {*holders.values()} if guests.actor_for(person)}
        # It is replaced and never changed, so the server's thread may read it.
        self.holders = {digest: person for digest, person in holders.items() if person in present}

    def actor(self, digest: str) -> Actor:
        return self._referee.guests.actor_for(self.holders.get(digest, "")) or PUBLIC

    def issue(self, person: str) -> str:
        self._referee.guests.invite(person)
        key = self._keyring.issue(person)
        self.look_again()
        return key

    def note_use_of(self, digest: str) -> None:
        with suppress(Refusal):  # only the order in which keys give way is at stake
            self._keyring.renew(digest)

    def end(self, typed: str) -> str:
        """Ends every key of the person named, and says so."""
        person = self.named(typed)
        known = self._referee.guests.people.get(person)
        name, heroes = (known.name, known.characters) if known else (typed, ())
        if len(heroes) > 1 and not self._referee.guests.called(typed) and (hero := find(typed, heroes)):
            raise Refusal(f"{hero} is only one of {name}'s heroes. To end {name}'s links, uninvite {name}.")
        self._keyring.end(person)
        self._referee.guests.uninvite(person)
        self.look_again()
        if person == GM_ID:
            self._referee.gm_screen = False
        return f"{'The GM' if person == GM_ID else name}'s links no longer work"

    def named(self, typed: str, cure: str = "") -> str:
        """The id of the person of that name or, failing that, of the player of that hero."""
        guests = self._referee.guests
        if person := guests.called(typed):
            return person
        players = {key: each for key, each in guests.people.items() if key != GM_ID}
        ids = {hero: key for key, each in players.items() for hero in each.characters}
        ids |= {each.name: key for key, each in players.items()}
        return ids[Words(quote(typed)).pick(ids, "hero", cure)]

    def _adopt(self, names: dict[str, str]) -> None:
        """Keys of format 1, which each held a person's or a hero's name."""
        people = {name: self._adopted(name) for name in dict.fromkeys(names.values())}
        for person in filter(None, people.values()):
            self._referee.guests.invite(person)
        self._keyring.keep({digest: who for digest, name in names.items() if (who := people[name])})
        if GM in people:
            self._referee.gm_screen = True

    def _adopted(self, name: str) -> str | None:
        guests = self._referee.guests
        if person := guests.called(name):
            return person if (person == GM_ID) == (name == GM) else None
        for key, each in guests.people.items():
            # One who has a hero of their own name was only minding this one.
            if key != GM_ID and name in each.characters and fold(each.name) not in map(fold, each.characters):
                return key
        with suppress(Refusal):  # the table is full
            return guests.welcome(name)
        return None


def check_may_invite(actor: Actor) -> None:
    if not (actor.local or actor.private):  # the overlay's token must not buy a key, or learn the code
        raise Forbidden("Invitations are not made through the overlay. Use the window or the console.")


def with_phones_off(referee: Referee, actor: Actor, intent: do.AtTheDoor) -> Reply:
    """Keys can still be ended, which is also how the GM gives up their screen."""
    if not isinstance(intent, do.Uninvite):
        return do.shut(actor, intent)
    check_may_invite(actor)
    return Reply(f"{Invitations(referee).end(intent.name)}.", referee.view)
