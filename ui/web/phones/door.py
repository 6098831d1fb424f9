"""Lets phones in and shows them out: the lobby's knocks, personal links and the tunnel."""

from collections.abc import Callable, Sequence

from game.core.errors import Refusal
from game.core.intents import Actor
from game.core.prose import listed
from game.core.view import GM, Person
from game.core.words import checked_name, find
from game.play.people import GM_ID
from game.referee import door as do
from game.referee.referee import Referee
from game.referee.reply import Reply
from ui.web.phones.address import Reach
from ui.web.phones.invitations import Invitations, check_may_invite
from ui.web.phones.keys import digest_of
from ui.web.phones.lobby import Knock, Lobby
from ui.web.phones.tunnel import Tunnel
from ui.web.phones.visits import Visit, Visits

_WARNING = " Their browser will say once that the connection is not private: choose to go on."


class Door:
    def __init__(self, referee: Referee, reach: Reach, announce: Callable[[str], None]) -> None:
        self.referee, self.reach, self._announce = referee, reach, announce
        self.address, self.tunnel = reach.address, Tunnel(reach.here)
        self.visits = Visits()
        self.lobby = Lobby(self.visits)
        self.throws_at_first = referee.view.throws
        self._invitations = Invitations(referee)

    @property
    def lobby_link(self) -> str:
        """For the QR code. A browser keeps what follows the # to itself."""
        return f"{self.reach.welcome}/#{self.lobby.code}"

    @property
    def typed_address(self) -> str:
        return self.reach.welcome.removeprefix("http://")

    @property
    def directions(self) -> str:
        return f"Phones: open {self.reach.welcome} and type the code {self.lobby.code}."

    def link_here(self, link: str) -> str:
        """The same link for this computer's own browser, which need not meet the certificate's warning."""
        return f"{self.reach.here}/#{link.partition('#')[2]}"

    def gms_link_here(self, path: str = "/") -> str:
        """Opens the GM's page, or another of theirs such as /editor/, in this computer's browser."""
        return f"{self.reach.here}{path}#{self._invitations.issue(GM_ID)}"

    def origins(self) -> list[str]:
        """Any thread may ask."""
        return [*self.reach.origins, *filter(None, [self.tunnel.address])]

    @property
    def people(self) -> dict[str, Person]:
        """The players by id, with those who were let in and have yet to make a hero."""
        return {key: each for key, each in self.referee.guests.people.items() if key != GM_ID}

    @property
    def players(self) -> list[str]:
        return [each.name for each in self.people.values()]

    @property
    def state(self) -> object:
        """It differs whenever a page of the lobby's would."""
        present = [(visit.digest, visit.line.is_open) for visit in self.visits]
        return self._invitations.holders, self.lobby.code, self.lobby.knocks, present, self.tunnel.state

    def holder(self, digest: str) -> str:
        """The id of the person whom that key stands for, or "". Any thread may ask."""
        return self._invitations.holders.get(digest, "")

    def is_gm(self, digest: str) -> bool:
        return self.holder(digest) == GM_ID

    def actor(self, digest: str) -> Actor:
        return self._invitations.actor(digest)

    def note_use_of(self, digest: str) -> None:
        """In play, as against in the editor. The GM then has a screen, even asleep, until uninvited."""
        self._invitations.note_use_of(digest)
        if self.is_gm(digest):
            self.referee.gm_screen = True

    def is_invited(self, name: str) -> bool:
        return self.referee.guests.called(name) in self._invitations.holders.values()

    def is_here(self, name: str) -> bool:
        person = self.referee.guests.called(name)
        return any(visit.line.is_open and self.holder(visit.digest) == person for visit in self.visits)

    def carry_out(self, actor: Actor, intent: do.AtTheDoor) -> Reply:
        check_may_invite(actor)
        link = ""
        match intent:
            case do.Invite():
                text, link = self._invite(intent)
            case do.Uninvite(typed):
                text = self._uninvite(typed)
            case do.Admit(numbers):
                text = self._admit([self.lobby.numbered(number) for number in dict.fromkeys(numbers)])
            case do.TurnAway(number):
                visit = self.lobby.numbered(number).visit
                self.lobby.withdraw(visit)
                visit.tell("The GM did not let you in. Ask them, or choose again.", bad=True)
                text = f"Guest {number} is turned away."
            case do.StartTunnel():
                text = self.tunnel.start()
            case do.StopTunnel():
                self.tunnel.stop()
                text = "The tunnel is closed, and its links no longer work."
            case do.ReadTunnel() if address := self.tunnel.address:
                link = f"{address}/#{self.lobby.code}"
                text = "Send this link to your guest. They choose who they are, and you let them in."
            case do.ReadTunnel():
                text = "\n".join(self.tunnel.about("Type tunnel start to open it."))
            case _:
                waiting = (f"{knock.asking}." for knock in self.lobby.knocks)
                text = "\n".join(filter(None, (self.directions, self.reach.shut_in, *waiting)))
        return Reply(text, self.referee.view, link=link)

    def knock(self, visit: Visit, person: str) -> None:
        """To be someone who is at the table already."""
        self._announce(f"{self.lobby.knock(visit, self.referee.guests.people[person].name, person).asking}.")

    def knock_as_new(self, visit: Visit, name: str) -> None:
        self._check_free(
            name := checked_name(name), "Choose another, or go back and tap that name if it is you."
        )
        self._announce(f"{self.lobby.knock(visit, name).asking}.")

    def watch_the_tunnel(self) -> None:
        if news := self.tunnel.news():
            self._announce(news)

    def follow(self) -> None:
        """Call it after every step. Keys belong to one campaign, and rest while their person is gone."""
        if self._invitations.campaign != self.referee.info.id:
            self._invitations = Invitations(self.referee, stored=False)  # in case the next cannot be read
            for visit in self.visits:
                self._show_out(visit, "")
                visit.look_for_another_key()
            self._invitations = Invitations(self.referee)
        self._invitations.look_again()
        for visit in self.visits:
            if visit.digest and not self.holder(digest := visit.digest):
                self._show_out(visit, "You have left the table. To come back, join again.")
                visit.resting = digest
            elif not visit.digest and self.holder(visit.resting):  # their leaving was undone
                self._show_in(visit, visit.resting)

    def _invite(self, wish: do.Invite) -> tuple[str, str]:
        address = self.tunnel.require() if wish.far else self.address
        person = self._invitations.named(
            wish.name, "Make the hero first, or let their player do it from the lobby."
        )
        link = f"{address}/#{self._invitations.issue(person)}"
        name = "the GM" if person == GM_ID else self.people[person].name
        warned = self.reach.https and not (wish.far or self.reach.asked.public_url)
        return f"Whoever opens this link is {name}. Keep it private.{_WARNING if warned else ''}", link

    def _check_free(self, name: str, cure: str, also_taken: Sequence[str] = ()) -> None:
        """Only public names count, so that no answer tells of a hidden foe."""
        if self.referee.guests.called(name) or find(name, [*self.referee.view.characters, *also_taken]):
            raise Refusal(f"The name {name} is taken. {cure}")

    def _admit(self, knocks: Sequence[Knock]) -> str:
        guests, newcomers = self.referee.guests, list[str]()
        for knock in knocks:
            if not knock.person:
                self._check_free(knock.name, f"Turn guest {knock.number} away, to choose again.", newcomers)
                newcomers.append(knock.name)
            elif knock.person not in guests.people:
                raise Refusal(f"{knock.name} is no longer at the table. Turn guest {knock.number} away.")
        for knock in knocks:
            key = self._invitations.issue(knock.person or guests.welcome(knock.name))
            self._show_in(knock.visit, digest_of(key), key)
        names = ["The GM" if knock.name == GM else knock.name for knock in knocks]
        return f"{listed(names)} {'is' if len(knocks) == 1 else 'are'} in."

    def _uninvite(self, typed: str) -> str:
        seated = [visit for visit in self.visits if visit.digest]
        ended = self._invitations.end(typed)
        self.lobby.change_code()
        for visit in seated:
            if not self.holder(visit.digest):
                self._show_out(visit, "The GM has ended this invitation.")
        return f"{ended}, and the lobby has a new code."

    def _show_in(self, visit: Visit, digest: str, new_key: str = "") -> None:
        self._show_out(visit, "")
        visit.digest, visit.new_key = digest, new_key

    def _show_out(self, visit: Visit, why: str) -> None:
        visit.digest = visit.new_key = visit.resting = ""
        visit.stack.close()
        visit.tell(why, bad=bool(why))
        self.lobby.leave(visit)
