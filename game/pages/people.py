"""The pages for people: who plays whom, in what colour, and how they throw."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from game.core.nodes import Ask, Node, Open, Run, Then, button, menu, numbered
from game.core.view import GM, Colour, Input, Person, Thrower, View
from game.core.words import checked_name, find
from game.play.company import described
from game.play.computer import Style
from game.play.intents import RenamePerson, SeatPerson, SetInput, Unseat
from game.referee.referee import Referee
from game.referee.round_intents import FreeSeat, GiveSeat, SitDown, StayAway

_WAYS = {
    (Input.HAND, None): "At the camera",
    (Input.KEYS, None): "Three keys, hidden until the reveal",
    (Input.MOUSE, None): "Left button, wheel, right button",
    (Input.GAMEPAD, None): "Pad left, up, right, or the first three buttons",
    (Input.SWITCH, None): "One, two or three presses",
    (Input.COMPUTER, Style.RANDOM): "Any live throw",
    (Input.COMPUTER, Style.OPTIMAL): "The best chances, without stalling",
    (Input.COMPUTER, Style.LEARNER): "Learns the rival's habits",
}


def people(referee: Referee, state: Any) -> Node:
    def seat(text: str) -> Run:
        return Run(SeatPerson(checked_name(text)), partial(person, referee, checked_name(text)))

    known = (
        button(each.name, Open(partial(person, referee, each.name)), described(each))
        for each in referee.view.people
    )
    note = "A seat, taught shapes, an input and a colour stay with a person, whoever they play."
    return menu("People", numbered((*known, button("Add a player", Ask("Their own name", seat)))), [note])


def person(referee: Referee, name: str, state: Any) -> Node:
    everyone = {each.name: each for each in referee.guests.people.values()}
    if not (who := everyone.get(find(name, everyone) or "")):
        return people(referee, state)
    cards, name = referee.view.characters, who.name
    own = [each for each in who.characters if name != GM or cards[each].hero]
    items = [*_presence(referee, who)]
    items += [
        button(
            f"Plays {hero}",
            Run(
                SeatPerson(name, tuple(c for c in own if c != hero) if hero in own else (*own, hero)),
                Then.STAY,
            ),
            "" if card.player in (name, hero) else f"Now {card.player}'s",
            hero in own,
        )
        for hero, card in cards.items()
        if card.hero
    ]
    way = (who.input, referee.table.styles.get(name) if who.input is Input.COMPUTER else None)
    items.append(button("Throws by", Open(partial(_ways, name, way, Then.BACK)), who.input))
    items.append(button("Colour", Open(partial(_colours, who)), who.colour))
    if name != GM:
        items.append(button("Rename", Ask("Their new name", partial(_renaming, referee, name), name)))
    if name != GM and any(e.name == name and (e.named or e.invited) for e in referee.table.members.values()):
        items.append(button("Leaves the table", Run(Unseat(name), Then.BACK), "Their heroes stay"))
    return menu(name, numbered(items))


def _renaming(referee: Referee, old: str, typed: str) -> Run:
    return Run(RenamePerson(old, checked_name(typed)), partial(person, referee, checked_name(typed)))


def is_away(view: View, who: Person) -> bool:
    heroes = [view.characters[name] for name in who.characters if view.characters[name].hero]
    return bool(heroes) and all(card.away for card in heroes)


def _presence(referee: Referee, who: Person) -> Iterator[Node]:
    room, cards = referee.round.room, referee.view.characters
    if referee.table.ruleset.set_away and who.name != GM and any(cards[each].hero for each in who.characters):
        away = is_away(referee.view, who)
        wish = SitDown(who.name) if away else StayAway(who.name)
        yield button("Away tonight", Run(wish, Then.STAY), "In no fight, and earns nothing", away)
    if not who.characters and who.name != GM:
        yield button("Give a ready-made hero", Run(SitDown(who.name), Then.STAY))
    where = room.seats.get(who.name)
    if room.live:
        seek = Run(GiveSeat(who.name), Then.BACK)
        yield button("Take another seat" if where else "Take a seat", seek, "By holding up an open hand")
    if where:
        yield button("Give up the seat", Run(FreeSeat(who.name), Then.STAY), where.capitalize())


def _colours(person: Person, state: object) -> Node:
    items = (
        button(
            each.title(), Run(SeatPerson(person.name, colour=each), Then.BACK), ticked=each is person.colour
        )
        for each in Colour
    )
    return menu(f"{person.name}'s colour", numbered(items))


def inputs(referee: Referee, state: Any) -> Node:
    table, throwers = referee.table, referee.table.throwers()
    buttons = []
    for name in {**throwers, **table.ruleset.scene(state).characters}:
        thrower = throwers.get(name) or table.seated(Thrower(name))
        way = (thrower.input, table.style_of(thrower) if thrower.input is Input.COMPUTER else None)
        buttons.append(button(name, Open(partial(_ways, name, way, Then.CLOSE)), " ".join(filter(None, way))))
    gm = referee.view.people[-1]
    if gm.characters:
        way = (gm.input, table.styles.get(GM) if gm.input is Input.COMPUTER else None)
        ways = Open(partial(_ways, GM, way, Then.CLOSE))
        buttons.append(button("The GM, for every foe", ways, " ".join(filter(None, way))))
    return menu("How each player throws", buttons)


def _ways(name: str, now: tuple[Input, Style | None], then: Then, state: object) -> Node:
    buttons = (
        button(
            ": ".join(filter(None, way)).capitalize(),
            Run(SetInput(name, way[0], way[1] or Style.RANDOM), then),
            how,
            way == now,
        )
        for way, how in _WAYS.items()
    )
    return menu(f"{name} throws by", numbered(buttons))
