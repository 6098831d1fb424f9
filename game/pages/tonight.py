"""Who is here tonight: each person, how they will throw, and the raised hands that have yet to be named."""

from collections.abc import Callable
from functools import partial

from game.core.nodes import Ask, Node, Open, Role, Run, Then, button, menu
from game.core.observations import FreeHand
from game.core.prose import listed
from game.core.view import GM, Input, Person
from game.pages import people
from game.referee.referee import Referee
from game.referee.round_intents import FreeSeat, IgnoreHand, LookForHands, SitDown

TITLE = "Who is here tonight?"
HOLD_UP = "Hold up an open hand where you will throw."

Connected = Callable[[Person], bool]  # whether their page is open


def page(referee: Referee, connected: Connected, state: object) -> Node:
    room = referee.round.room
    hands = (
        button(f"Name hand {each.number}", Open(partial(whose, referee, each)), each.where.capitalize())
        for each in room.free_hands
    )
    look = [button("Look for raised hands", Run(LookForHands(), Then.STAY), HOLD_UP)] if room.live else []
    groups = (Node(Role.GROUP, "Raised hands", children=(*hands, *look)), company(referee, connected))
    return menu(TITLE, (each for each in groups if each.children), filter(None, [referee.round.notice]))


def company(referee: Referee, connected: Connected) -> Node:
    """A row for each person, and the ways to change who is there."""
    now, everyone = referee.round, referee.guests.people.values()
    rows = [
        button(each.name, Open(partial(people.person, referee, each.name)), _about(referee, each, connected))
        for each in everyone
        if len(everyone) > 1 or each.name in now.room.seats
    ]
    newcomer = Ask("Their name", lambda name: Run(SitDown(name), Then.STAY))
    rows.append(button("Add a player", newcomer, "With a ready-made hero"))
    if now.room.seats:
        rows.append(button("Everyone has moved", Run(FreeSeat(), Then.STAY), "Frees every seat"))
    return Node(Role.GROUP, "At the table", children=tuple(rows))


def whose(referee: Referee, hand: FreeHand, state: object) -> Node:
    newcomer = Ask("Their name", lambda name: Run(SitDown(name, hand.number), Then.BACK))
    known = (button(name, Run(SitDown(name, hand.number), Then.BACK)) for name in likeliest(referee))
    choices = (
        button("Someone new", newcomer, "With a ready-made hero"),
        *known,
        button("Nobody's", Run(IgnoreHand(hand.number), Then.BACK), "A spare hand, or a spectator's"),
    )
    return menu(question(hand), choices)


def question(hand: FreeHand) -> str:
    return f"Whose is hand {hand.number}, {hand.where}?"


def likeliest(referee: Referee) -> list[str]:
    """To own a raised hand: those with no seat come first."""
    return sorted((each.name for each in referee.view.people), key=referee.round.room.seats.__contains__)


def _about(referee: Referee, person: Person, connected: Connected) -> str:
    heroes = [] if person.name == GM else [each for each in person.characters if each != person.name]
    plays = listed(heroes) if person.characters or person.name == GM else "No hero yet"
    return ". ".join(filter(None, (plays, _how(referee, person, connected))))


def _how(referee: Referee, person: Person, connected: Connected) -> str:
    now = referee.round
    if people.is_away(referee.view, person):
        return "Away"
    if person.name in now.own_cameras:
        return "At their own camera"
    if person.input is not Input.HAND:
        return f"By {person.input}"
    if now.room.live and (where := now.room.seats.get(person.name)):
        return f"By hand, {where}"
    if connected(person):
        return "By phone"
    return "No seat yet" if now.room.live else "By keys"
