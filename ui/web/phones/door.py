"""Gives out keys and ends them, and says whom each stands for."""

from collections.abc import Callable, Sequence

from game.core.errors import Forbidden, Refusal
from game.core.intents import PUBLIC, Actor
from game.core.wording import listed
from game.core.words import Words, find, fold, quote
from game.referee import door as do
from game.referee.ledger import Reply
from game.referee.referee import Referee
from ui.web.phones.keys import Keyring, digest_of, file_for
from ui.web.phones.lobby import Knock, Lobby
from ui.web.phones.visits import Visit, Visits

GM = "GM"


class Door:
    def __init__(self, referee: Referee, origins: Sequence[str], announce: Callable[[str], None]) -> None:
        self.referee, self.origins, self._announce = referee, origins, announce
        self.visits = Visits()
        self.lobby = Lobby(self.visits)
        self._campaign = referee.campaign
        self.keyring = Keyring(file_for(self._campaign.path))

    @property
    def address(self) -> str:
        return self.origins[0]

    @property
    def lobby_link(self) -> str:
        return f"{self.address}/#{self.lobby.code}"

    @property
    def heroes(self) -> list[str]:
        return [name for name, card in self.referee.view.characters.items() if card.hero]

    def holder(self, digest: str) -> str:
        return self.keyring.holders.get(digest, "")

    def actor(self, digest: str) -> Actor:
        if not (name := self.holder(digest)):
            return PUBLIC
        if name == GM:
            return Actor(gm=True, private=True)
        return Actor(characters=frozenset([] if self._is_a_foe(name) else [name]), private=True)

    def is_here(self, name: str) -> bool:
        return any(visit.line.is_open and self.holder(visit.digest) == name for visit in self.visits)

    def carry_out(self, actor: Actor, intent: do.AtTheDoor) -> Reply:
        if not (actor.local or actor.private):  # the overlay's token must not buy a key, or learn the code
            raise Forbidden("Invitations are not made through the overlay. Use the window or the console.")
        link = ""
        match intent:
            case do.Invite(typed):
                name = self._named(typed, self.heroes, "hero", "Make the hero first, or use the lobby.")
                link = f"{self.address}/#{self.keyring.issue(name)}"
                text = f"Whoever opens this link {'is the GM' if name == GM else f'plays {name}'}. Keep it private."
            case do.Uninvite(typed):
                text = self._uninvite(self._named(typed, [*self.keyring.names, *self.heroes], "player"))
            case do.Admit(numbers):
                text = self._admit([self.lobby.numbered(number) for number in dict.fromkeys(numbers)])
            case do.TurnAway(number):
                visit = self.lobby.numbered(number).visit
                self.lobby.withdraw(visit)
                visit.tell("The GM did not let you in. Ask them, or choose again.", bad=True)
                text = f"Guest {number} is turned away."
            case _:
                text = "\n".join([self.directions, *(f"{asking(knock)}." for knock in self.lobby.knocks)])
        return Reply(text, self.referee.view, link=link)

    @property
    def directions(self) -> str:
        return f"Phones: open {self.address} and type the code {self.lobby.code}."

    def knock(self, visit: Visit, name: str) -> None:
        name = find(name, [GM, *self.heroes, *self.keyring.names]) or name
        self._check_playable(name)
        self._announce(f"{asking(self.lobby.knock(visit, name))}.")

    def follow_the_campaign(self) -> None:
        """Keys belong to one campaign. When another is opened, each page looks for its key to that one."""
        if self._campaign is not self.referee.campaign:
            self._campaign = self.referee.campaign
            self.keyring = Keyring(None)
            for visit in self.visits:
                self._show_out(visit, "")
                visit.line.send(b'{"again":true}')
            self.keyring = Keyring(file_for(self._campaign.path))

    def _named(self, typed: str, names: Sequence[str], what: str, cure: str = "") -> str:
        return GM if fold(typed) == fold(GM) else Words(quote(typed)).pick(names, what, cure)

    def _is_a_foe(self, name: str) -> bool:
        characters = self.referee.view.characters
        return bool(found := find(name, characters)) and not characters[found or ""].hero

    def _check_playable(self, name: str) -> None:
        if name != GM and self._is_a_foe(name):
            raise Refusal(f"{name} is the GM's to play. Choose another name.")

    def _admit(self, knocks: Sequence[Knock]) -> str:
        for knock in knocks:
            self._check_playable(knock.name)
        for knock in knocks:
            visit = knock.visit
            visit.new_key = self.keyring.issue(knock.name)
            visit.digest = digest_of(visit.new_key)
            visit.trail.close()
            visit.tell("")
            self.lobby.leave(visit)
        return f"{listed([knock.name for knock in knocks])} {'is' if len(knocks) == 1 else 'are'} in."

    def _uninvite(self, name: str) -> str:
        theirs = [visit for visit in self.visits if self.holder(visit.digest) == name]
        self.keyring.end(name)
        self.lobby.change_code()
        for visit in theirs:
            self._show_out(visit, "The GM has ended this invitation.")
        return f"{name}'s links no longer work, and the lobby has a new code."

    def _show_out(self, visit: Visit, why: str) -> None:
        visit.digest = visit.new_key = ""
        visit.trail.close()
        visit.tell(why, bad=True)
        self.lobby.leave(visit)


def asking(knock: Knock) -> str:
    return f"Guest {knock.number} asks to {'be the GM' if knock.name == GM else f'play {knock.name}'}"
