"""The commands that let phones in and out."""

from typing import Any

from game.core.errors import Refusal
from game.core.words import Words
from game.kit.verbs import Verb
from game.referee import door

_MOST_GUEST_NUMBER = 1_000_000


def _guest(words: Words) -> int:
    return words.number("guest's number", 1, _MOST_GUEST_NUMBER)


def _admit(words: Words, typist: object) -> door.Admit:
    guests = [_guest(words)]
    while words:
        words.take(",")
        guests.append(_guest(words))
    return door.Admit(tuple(guests))


def _tunnel(words: Words, typist: object) -> door.AtTheDoor:
    if not words:
        return door.ReadTunnel()
    if words.take("start"):
        return door.StartTunnel()
    if words.take("stop"):
        return door.StopTunnel()
    if words.take("invite"):
        return door.Invite(words.rest("name"), far=True)
    raise Refusal("Type tunnel, tunnel start, tunnel stop, or tunnel invite and a name.")


VERBS: tuple[Verb[Any], ...] = (
    Verb(
        "invite NAME|gm",
        "Make a personal link for a player's phone, or for the GM's page.",
        lambda words, _: door.Invite(words.rest("name")),
    ),
    Verb(
        "uninvite NAME|gm",
        "End someone's links, and close their pages.",
        lambda words, _: door.Uninvite(words.rest("name")),
    ),
    Verb("lobby", "Read out the phones' address, and who is waiting.", door.ReadLobby()),
    Verb("admit NUMBER…", "Let in guests who are waiting in the lobby.", _admit),
    Verb("refuse NUMBER", "Turn away a guest who is waiting.", lambda words, _: door.TurnAway(_guest(words))),
    Verb("tunnel [start|stop|invite NAME]", "Let in someone far away, through cloudflared.", _tunnel),
)
