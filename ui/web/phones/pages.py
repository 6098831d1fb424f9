"""The lobby's pages: a guest's, and the GM's for letting people in. The window shows the GM's too."""

from dataclasses import replace
from functools import partial

from game.core.intents import Actor
from game.core.nodes import Ask, Do, Node, Open, Role, Run, Spot, Then, button, confirming, menu
from game.core.prose import listed
from game.core.view import GM, Person
from game.core.words import fold
from game.pages import tonight
from game.play.people import GM_ID
from game.referee import door as do
from game.text import parser
from ui.web.phones.door import Door
from ui.web.phones.lobby import Knock
from ui.web.phones.page_stack import Invitation, field
from ui.web.phones.visits import Visit


def for_guest(door: Door, visit: Visit) -> Node:
    def knocking(person: str) -> Do:
        return Do(partial(door.knock, visit, person), Then.CLOSE)

    def entering(code: str) -> Do:
        return Do(partial(door.lobby.enter, visit, code, door.referee.now_s))

    if not door.lobby.has(visit):
        return menu("Join the table", [field(Ask("The four letters on the table's screen", entering))])
    if knock := door.lobby.knock_of(visit):
        again = button("Choose again", Do(partial(door.lobby.withdraw, visit)))
        title, advice = "Waiting for the GM", "The GM will let you in shortly."
        if knock.name == GM:
            title, advice = "Now let yourself in", "Choose Let in GM in the laptop's lobby, which C opens."
        return menu(title, [again], [f"You are guest {knock.number}.", advice])
    players = (
        replace(button(each.name, knocking(key), _about(door, each)), subject=each)
        for key, each in door.people.items()
    )
    naming = Ask("Your hero's name", lambda name: Do(partial(door.knock_as_new, visit, name), Then.CLOSE))
    return menu(
        "Who are you?", (*players, button("Make a new hero", naming), button("I am the GM", knocking(GM_ID)))
    )


def with_the_door(door: Door, gm: Actor, home: Node) -> Node:
    """The GM's first page, with whoever is waiting in its dock, and the buttons that concern phones."""
    typing = Ask("A command", lambda line: Run(parser.parse(door.referee, gm, line)[0], Then.STAY))
    here = button(
        tonight.TITLE, Open(partial(tonight.page, door.referee, lambda each: door.is_here(each.name)))
    )
    view = door.referee.view
    gathering = Node(
        Role.GROUP, "", children=(here,) if view.throws == door.throws_at_first and not view.pairings else ()
    )
    more = (
        here,
        button("Phones", Open(partial(_for_gm, door))),
        button("Type a command", typing),
    )
    *moves, last = home.children
    waiting = Node(Role.GROUP, "At the door", children=tuple(admitting(door)), spot=Spot.DOCK)
    last = replace(last, children=(*last.children, *more)) if last.children else last
    return replace(home, children=(waiting, gathering, *moves, last))


def admitting(door: Door) -> list[Node]:
    """One press lets in all who want a hero that nobody else has or wants. The rest need a look each."""
    knocks, buttons = door.lobby.knocks, []
    taken = [*map(fold, (GM, *filter(door.is_invited, door.players), *(knock.name for knock in knocks)))]
    if len(plain := [knock for knock in knocks if taken.count(fold(knock.name)) == 1]) > 1:
        everyone = Run(do.Admit(tuple(knock.number for knock in plain)), Then.STAY)
        names = ", ".join(knock.name for knock in plain)
        buttons.append(replace(button(f"Let in these {len(plain)}", everyone, names), focused=True))
    for knock in knocks:
        admit = Run(do.Admit((knock.number,)), Then.STAY)
        action = admit if knock in plain else Open(partial(_making_sure, knock))
        buttons.append(
            replace(button(f"Let in {knock.name}", action, knock.asking), focused=[knock] == plain)
        )
    return [*buttons, *([button("Turn someone away", Open(partial(_turning_away, door)))] if knocks else [])]


def invitations(door: Door) -> list[Node]:
    return [
        button(name, Open(partial(_person, door, name)), _presence(door, name))
        for name in (*door.players, GM)
    ]


def trouble_button(door: Door) -> Node:
    return button("Nobody can connect?", Open(partial(_trouble, door)))


def far_away_button(door: Door) -> Node:
    detail = "The tunnel is open" if door.tunnel.address else "Through the internet"
    return button("Invite someone far away", Open(partial(_far_away, door)), detail)


def _far_away(door: Door, state: object) -> Node:
    tunnel, title = door.tunnel, "Someone far away"
    stop = button("Close the tunnel", Run(do.StopTunnel(), Then.STAY), "Its links stop working")
    if tunnel.address:
        anyone = button("Get the link", Run(do.ReadTunnel(), Then.STAY), "You let them in, as in the room")
        personal = (
            button(f"A link for {name}", Run(do.Invite(name, far=True), Then.STAY), "It needs no letting in")
            for name in door.players
        )
        return menu(title, (anyone, *personal, stop), tunnel.about())
    if tunnel.is_running:
        return menu(title, [stop], tunnel.about())
    start = [button("Open the tunnel", Run(do.StartTunnel(), Then.STAY))] if tunnel.is_installed else []
    return menu(title, (button("Not now", Do(then=Then.BACK)), *start), tunnel.about())


def _making_sure(knock: Knock, state: object) -> Node:
    risk = "They would see every secret." if knock.name == GM else f"Another phone has or wants {knock.name}."
    choices = (
        button("Turn them away", Run(do.TurnAway(knock.number), Then.BACK)),
        button(
            f"Yes, it is {'the GM' if knock.name == GM else knock.name}",
            Run(do.Admit((knock.number,)), Then.BACK),
        ),
    )
    return menu(knock.asking, choices, [f"{risk} Ask whose phone says guest {knock.number}."])


def _about(door: Door, person: Person) -> str:
    plays = listed([each for each in person.characters if each != person.name])
    notes = (
        f"Plays {plays}." if plays else "",
        "Has a phone. Is this you, back again?" if door.is_invited(person.name) else "",
    )
    return " ".join(filter(None, notes))


def _for_gm(door: Door, state: object) -> Node:
    joining = Node(Role.NOTE, door.directions, subject=Invitation(door.lobby_link))
    return menu(
        "Phones", (*admitting(door), joining, *invitations(door), far_away_button(door), trouble_button(door))
    )


def _presence(door: Door, name: str) -> str:
    if door.is_here(name):
        return "Connected"
    return "Invited, and not connected" if door.is_invited(name) else "No phone"


def _person(door: Door, name: str, state: object) -> Node:
    buttons = [button("Make a personal link", Run(do.Invite(name), Then.STAY), "It needs no letting in")]
    if door.is_invited(name):
        cost = "Every link and page of theirs ends. Undo does not bring them back."
        if name == GM:
            cost = (
                "Every page of the GM's ends, and NPCs' sheets go back on the TV. Undo does not change that."
            )
        whom = "the GM" if name == GM else name
        ending = confirming(
            f"Uninvite {whom}?", f"Yes, uninvite {whom}", Run(do.Uninvite(name), Then.BACK), cost
        )
        buttons.append(button("Uninvite", ending, "Ends every link and page of theirs"))
    return menu(name, buttons, [_presence(door, name)])


def _turning_away(door: Door, state: object) -> Node:
    buttons = (button(knock.asking, Run(do.TurnAway(knock.number), Then.BACK)) for knock in door.lobby.knocks)
    return menu("Turn away", buttons)


def _trouble(door: Door, state: object) -> Node:
    return menu("If nobody can connect", (), door.reach.troubles())
