"""Gives out keys and ends them, and says whom each stands for."""

from collections.abc import Callable, Iterable, Sequence

from game.core.errors import Forbidden, Refusal
from game.core.intents import PUBLIC, Actor
from game.core.prose import listed
from game.core.view import GM, Colour, Person
from game.core.words import Words, find, fold, quote
from game.referee import door as do
from game.referee.referee import Referee
from game.referee.reply import Reply
from ui.web.phones.address import Reach
from ui.web.phones.keys import Keyring, digest_of, file_for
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
        self._campaign, self._step = referee.campaign, referee.campaign.number
        self.keyring = Keyring(file_for(self._campaign.path))

    @property
    def lobby_link(self) -> str:
        """For the QR code. A browser keeps what follows the # to itself."""
        return f"{self.reach.welcome}/#{self.lobby.code}"

    @property
    def typed_address(self) -> str:
        return self.reach.welcome.removeprefix("http://")

    def link_here(self, link: str) -> str:
        """The same link for this computer's own browser, which need not meet the certificate's warning."""
        return f"{self.reach.here}/#{link.partition('#')[2]}"

    def origins(self) -> list[str]:
        """Any thread may ask."""
        return [*self.reach.origins, *filter(None, [self.tunnel.address])]

    def watch_the_tunnel(self) -> None:
        if news := self.tunnel.news():
            self._announce(news)

    @property
    def players(self) -> list[str]:
        """With those who were let in and have yet to make a hero."""
        people = (each.name for each in self.referee.view.people)
        names = dict.fromkeys((*people, *(self.person(name).name for name in self.keyring.names)))
        return [name for name in names if name != GM]

    @property
    def state(self) -> object:
        """It differs whenever a page of the lobby's would."""
        present = [(visit.digest, visit.line.is_open) for visit in self.visits]
        return self.keyring.holders, self.lobby.code, self.lobby.knocks, present, self.tunnel.state

    def holder(self, digest: str) -> str:
        return self.keyring.holders.get(digest, "")

    def is_gm(self, digest: str) -> bool:
        return self.holder(digest) == GM

    def person(self, name: str) -> Person:
        """Whom a key in that name stands for. One who has no character yet may make a hero of that name."""
        view = self.referee.view
        players = [each for each in view.people if each.name != GM or name == GM]
        found = next((each for each in players if each.name == name), None)
        found = found or next((each for each in players if name in each.characters), None)
        if found and (found.characters or name == GM):
            return found
        characters = () if name in view.characters else (name,)
        return Person(name, found.colour if found else Colour.GREY, characters=characters)

    def actor(self, digest: str) -> Actor:
        if not (name := self.holder(digest)):
            return PUBLIC
        if name == GM:
            return Actor(gm=True, private=True)
        return Actor(characters=frozenset(self.person(name).characters), private=True)

    def is_invited(self, name: str) -> bool:
        return bool(self._names_on_keys(name))

    def is_here(self, name: str) -> bool:
        names = self._names_on_keys(name)
        return any(visit.line.is_open and self.holder(visit.digest) in names for visit in self.visits)

    def carry_out(self, actor: Actor, intent: do.AtTheDoor) -> Reply:
        if not (actor.local or actor.private):  # the overlay's token must not buy a key, or learn the code
            raise Forbidden("Invitations are not made through the overlay. Use the window or the console.")
        link = ""
        match intent:
            case do.Invite(typed, far):
                name = self._named(typed, "Make the hero first, or let their player do it from the lobby.")
                link = f"{self.tunnel.require() if far else self.address}/#{self.keyring.issue(name)}"
                text = f"Whoever opens this link is {'the GM' if name == GM else name}. Keep it private."
                text += _WARNING if self.reach.https and not (far or self.reach.asked.public_url) else ""
            case do.StartTunnel():
                text = self.tunnel.start()
            case do.StopTunnel():
                self.tunnel.stop()
                text = "The tunnel is closed, and its links no longer work."
            case do.ReadTunnel() if self.tunnel.address:
                link = f"{self.tunnel.address}/#{self.lobby.code}"
                text = "Send this link to your guest. They choose who they are, and you let them in."
            case do.ReadTunnel():
                text = "\n".join(self.tunnel.about("Type tunnel start to open it."))
            case do.Uninvite(typed):
                text = self._uninvite(self._named(typed))
            case do.Admit(numbers):
                text = self._admit([self.lobby.numbered(number) for number in dict.fromkeys(numbers)])
            case do.TurnAway(number):
                visit = self.lobby.numbered(number).visit
                self.lobby.withdraw(visit)
                visit.tell("The GM did not let you in. Ask them, or choose again.", bad=True)
                text = f"Guest {number} is turned away."
            case _:
                waiting = (f"{asking(knock)}." for knock in self.lobby.knocks)
                text = "\n".join(filter(None, (self.directions, self.reach.shut_in, *waiting)))
        return Reply(text, self.referee.view, link=link)

    @property
    def directions(self) -> str:
        return f"Phones: open {self.reach.welcome} and type the code {self.lobby.code}."

    def knock(self, visit: Visit, name: str) -> None:
        name = self.person(find(name, [GM, *self._everyone()]) or name).name
        self._check_playable(name)
        self._announce(f"{asking(self.lobby.knock(visit, name))}.")

    def follow(self, reply: Reply) -> None:
        """Keys belong to one campaign, and go with a hero who is renamed."""
        campaign, was_at = self.referee.campaign, self._step
        self._step = campaign.number
        if self._campaign is not campaign:
            self._campaign, self.keyring = campaign, Keyring(None)
            for visit in self.visits:
                self._show_out(visit, "")
                visit.look_for_another_key()
            self.keyring = Keyring(file_for(campaign.path))
        elif reply.changed and self._someone_has_lost_their_hero():
            undone = range(was_at, self._step, -1) if reply.told("undone") else ()
            for old, new in self._renamings(undone):
                self.keyring.rename(new, old)
            for old, new in self._renamings(range(was_at + 1, self._step + 1)):
                self.keyring.rename(old, new)

    def _renamings(self, steps: Iterable[int]) -> list[tuple[str, str]]:
        events = (event for number in steps for event in self._campaign.told(number)[1])
        public = (event for event in events if event.what == "renamed" and event.audience == "table")
        return [(event.facts["old"], event.facts["name"]) for event in public]

    def _someone_has_lost_their_hero(self) -> bool:
        view = self.referee.view
        return not {*self.keyring.names} <= {GM, *view.characters, *(each.name for each in view.people)}

    def _names_on_keys(self, name: str) -> list[str]:
        person = self.person(name).name
        return [each for each in self.keyring.names if self.person(each).name == person]

    def _everyone(self) -> list[str]:
        heroes = (name for name, card in self.referee.view.characters.items() if card.hero)
        return [*self.players, *heroes]

    def _named(self, typed: str, cure: str = "") -> str:
        """The person, whether they or one of their heroes is named."""
        if fold(typed) == fold(GM):
            return GM
        return self.person(Words(quote(typed)).pick(dict.fromkeys(self._everyone()), "hero", cure)).name

    def _check_playable(self, name: str, hidden: Sequence[str] = ()) -> None:
        foes = (each for each, card in self.referee.view.characters.items() if card.player == GM)
        if name != GM and find(name, [*foes, *hidden]):
            raise Refusal(f"{name} is not a name that a player can have. Choose another.")

    def _admit(self, knocks: Sequence[Knock]) -> str:
        for knock in knocks:
            self._check_playable(knock.name, self.referee.table.hidden)
        for knock in knocks:
            visit = knock.visit
            visit.new_key = self.keyring.issue(knock.name)
            visit.digest = digest_of(visit.new_key)
            visit.trail.close()
            visit.tell("")
            self.lobby.leave(visit)
        return f"{listed([knock.name for knock in knocks])} {'is' if len(knocks) == 1 else 'are'} in."

    def _uninvite(self, name: str) -> str:
        names = self._names_on_keys(name)
        theirs = [visit for visit in self.visits if self.holder(visit.digest) in names]
        self.keyring.end(names)
        self.lobby.change_code()
        for visit in theirs:
            self._show_out(visit, "The GM has ended this invitation.")
        return f"{'The GM' if name == GM else name}'s links no longer work, and the lobby has a new code."

    def _show_out(self, visit: Visit, why: str) -> None:
        visit.digest = visit.new_key = ""
        visit.trail.close()
        visit.tell(why, bad=True)
        self.lobby.leave(visit)


def asking(knock: Knock) -> str:
    return f"Guest {knock.number} asks to {'be the GM' if knock.name == GM else f'play {knock.name}'}"
