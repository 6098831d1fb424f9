"""The steps that name people, hand them characters, and say how they throw."""

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.prose import listed
from game.core.view import Input, Person
from game.kit.ruleset import Answer, Change, Context, Rules
from game.play import events, identities, people
from game.play.intents import LeaveTable, ListPeople, RenamePerson, SeatPerson, SetInput, Unseat
from game.play.people import GM_ID, Member
from game.play.table import Table

RULES: Rules[Table] = Rules()


@RULES.add(SeatPerson)
def _seat(table: Table, wish: SeatPerson, context: Context) -> Change[Table]:
    """Someone new takes over the colour and input that their first hero had, but never anyone's key."""
    key, taken = people.called(wish.name, table.members) or people.new_id(), wish.characters or ()
    member = table.members.get(key) or _newcomer(table, wish.name, taken)
    if not member.named and sum(each.named for each in table.members.values()) > people.MOST_PEOPLE:
        raise Refusal(f"A table seats {people.MOST_PEOPLE} people at most. Remove someone first.")
    way = table.people[key].input if key in table.people else member.input
    member = replace(member, named=True, input=way, colour=wish.colour or member.colour)
    ids = tuple(map(table.id_of, taken))
    if wish.characters is not None:
        elsewhere = (each for each in member.characters if not table.name_of(each))
        member = replace(member, characters=(*elsewhere, *ids))
    members = people.without(table.members, ids) | {key: member}
    theirs = [name for name in map(table.name_of, member.characters) if name]
    inputs = {name: way for name, way in table.inputs.items() if name not in theirs}
    after = _unlocked(table, identities.settled(replace(table, members=members, inputs=inputs)))
    playing = theirs if key == GM_ID else after.people[key].characters
    losers = dict.fromkeys(table.player_of[name] for name in taken)
    idle = (table.members[each] for each in losers if each not in after.player_of.values())
    told = [events.PhoneLeftIdle(each.name, member.name) for each in idle if each.invited]
    return Change(after, [events.Seated(member.name, tuple(playing), member.colour), *told])


def _newcomer(table: Table, name: str, characters: tuple[str, ...]) -> Member:
    for key in (table.player_of[each] for each in characters):
        if not table.members[key].named:
            return Member(name, table.people[key].colour, table.people[key].input)
    return Member(name, people.free_colour(each.colour for each in table.people.values()))


@RULES.add(Unseat)
def _unseat(table: Table, wish: Unseat, context: Context) -> Change[Table]:
    return _left(table, people.called(wish.name, table.members), wish.name)


@RULES.add(LeaveTable)
def _leave(table: Table, wish: LeaveTable, context: Context) -> Change[Table]:
    return _left(table, context.person, "The GM")


def _left(table: Table, key: str | None, name: str) -> Change[Table]:
    """Their heroes stay, each with a new person, whom no key stands for."""
    member = table.members.get(key or "")
    if not (key and member and (member.named or member.invited)) or key == GM_ID:
        raise Refusal(f"{name} is not a named player. Type player to list the people.")
    members = {other: each for other, each in table.members.items() if other != key}
    after = identities.settled(replace(table, members=members, departed=(*table.departed, key)))
    return Change(_unlocked(table, after), [events.Unseated(member.name)])


@RULES.add(RenamePerson)
def _rename(table: Table, wish: RenamePerson, context: Context) -> Change[Table]:
    if not (key := people.called(wish.name, table.members)) or key == GM_ID:
        raise Refusal(f"{wish.name} is not a player. Type player to list the people.")
    if people.called(wish.new, table.members) not in (None, key):
        raise Refusal(f"Somebody is called {wish.new} already. Choose another name.")
    member = table.members[key]
    styles = table.styles | ({wish.new: table.styles[member.name]} if member.name in table.styles else {})
    members = table.members | {key: replace(member, name=wish.new, named=True)}
    return Change(
        replace(table, members=members, styles=styles), [events.PersonRenamed(member.name, wish.new)]
    )


@RULES.add(SetInput)
def _input(table: Table, wish: SetInput, context: Context) -> Change[Table]:
    """It goes to the person. A foe, or a hero handed to the computer, has a way of its own."""
    name, computer = wish.name, wish.method is Input.COMPUTER
    key = table.player_of.get(name) or people.called(name, table.members)
    member = table.members.get(key or "")
    is_the_person = member is not None and member.named and member.name == name
    if key and member and (is_the_person or not (computer or key == GM_ID)):
        theirs = (name, *map(table.name_of, member.characters))
        inputs = {other: way for other, way in table.inputs.items() if other not in theirs}
        after = replace(
            table, inputs=inputs, members=table.members | {key: replace(member, input=wish.method)}
        )
    else:
        after = replace(table, inputs=table.inputs | {name: wish.method})
    if computer:
        after = replace(after, styles=table.styles | {name: wish.style})
    event = events.ComputerChosen(name, wish.style) if computer else events.InputChosen(name, wish.method)
    return Change(_unlocked(table, after, name), [event])


def _unlocked(before: Table, after: Table, name: str = "") -> Table:
    """A throw that was chosen by another person, or in another way, is dropped."""

    def chooser(table: Table, thrower: str) -> object:
        each = table.thrower(thrower)
        return table.player_of.get(each.stands_for or each.name), each.input

    kept = [
        each.name
        for each in after.throwers().values()
        if chooser(before, each.name) == chooser(after, each.name)
        and not (name and name in (each.name, each.stands_for, each.person))
    ]
    return replace(after, locks={each: shape for each, shape in after.locks.items() if each in kept})


@RULES.add(ListPeople)
def _list(table: Table, wish: ListPeople, context: Context) -> Answer:
    *players, gm = (f"{each.name}: {described(each)}." for each in table.people.values())
    idle = (each for key, each in table.members.items() if each.invited and key not in table.people)
    return Answer("\n".join([*players, *(f"{each.name}: no character; has a phone." for each in idle), gm]))


def described(person: Person) -> str:
    return f"{listed(person.characters) or 'no character'}; {person.colour}; by {person.input}"
