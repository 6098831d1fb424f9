"""Who may join from a phone. Keys are no part of a campaign, so these go to whoever keeps the door."""

from collections.abc import Callable

from game.core.errors import Refusal
from game.core.intents import Actor, Intent
from game.referee.reply import Reply


class AtTheDoor(Intent, frozen=True):
    """Never a step, so undo cannot bring back a key that was ended."""


class Invite(AtTheDoor, frozen=True):
    name: str
    far: bool = False  # the link goes through the tunnel


class Uninvite(AtTheDoor, frozen=True):
    name: str


class Admit(AtTheDoor, frozen=True):
    guests: tuple[int, ...]  # by number, since two may ask for one hero


class TurnAway(AtTheDoor, frozen=True):
    guest: int


class ReadLobby(AtTheDoor, frozen=True): ...


class ReadTunnel(AtTheDoor, frozen=True):
    """What the tunnel for a guest far away is, or its link once it is open."""


class StartTunnel(AtTheDoor, frozen=True): ...


class StopTunnel(AtTheDoor, frozen=True): ...


Doorkeeper = Callable[[Actor, AtTheDoor], Reply]
PHONES_ARE_OFF = "Phones are off. Start Throwdown with --phones, or choose Phones in the window's menu."


def shut(actor: Actor, intent: AtTheDoor) -> Reply:
    raise Refusal(PHONES_ARE_OFF)
