"""The steps that name people, hand them characters, and say how they throw."""

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Kind
from game.core.phrasebook import Phrasebook
from game.core.prose import listed
from game.core.view import GM, Input, Person
from game.core.words import find
from game.kit.ruleset import Answer, Change, Context, Rules
from game.play import people
from game.play.intents import ListPeople, Seat, SetInput, Unseat
from game.play.table import Table

RULES: Rules[Table] = Rules()
say = Phrasebook({
    Kind.NOTE: {
        "plays": "{name} plays {characters:and}{characters:!nobody yet}, in {colour}.",
        "unseated": "{name} leaves the table.",
    },
    Kind.ASIDE: {
        "input": "{name} throws by {method}.",
        "computer": "The computer throws for {name} ({style}).",
    },
})  # fmt: skip


@RULES.add(Seat)
def _seat(table: Table, wish: Seat, context: Context) -> Change[Table]:
    """Someone new takes over the colour and input that their first hero had."""
    everyone, taken = {each.name: each for each in table.people}, wish.characters or ()
    name = find(wish.name, everyone) or wish.name
    if name not in table.players and len(table.players) >= people.MOST_PEOPLE:
        raise Refusal(f"A table seats {people.MOST_PEOPLE} people at most. Remove someone first.")
    implied = (everyone[each] for each in taken if each in everyone and each not in table.players)
    like = table.players.get(name) or everyone.get(name) or next(implied, None)
    person = replace(like, name=name) if like else Person(name, people.free_colour(everyone))
    if name == GM and GM not in table.players:
        person = people.THE_GM  # who has the foes without claiming them
    if wish.characters is not None:
        here = table.cast()
        person = replace(
            person, characters=(*(each for each in person.characters if each not in here), *taken)
        )
    players = {
        other: replace(each, characters=tuple(c for c in each.characters if c not in taken))
        for other, each in table.players.items()
    }
    players[name] = replace(person, colour=wish.colour or person.colour)
    inputs = {other: way for other, way in table.inputs.items() if other not in players[name].characters}
    after = _unlocked(table, replace(table, players=players, inputs=inputs))
    now = next(each for each in after.people if each.name == name)
    heroes = [each for each in now.characters if name != GM or each in person.characters]
    return Change(after, [say("plays", name=name, characters=heroes, colour=now.colour)])


@RULES.add(Unseat)
def _unseat(table: Table, wish: Unseat, context: Context) -> Change[Table]:
    if wish.name == GM or wish.name not in table.players:
        raise Refusal(f"{wish.name} is not a named player. Type player to list the people.")
    after = replace(table, players={name: each for name, each in table.players.items() if name != wish.name})
    return Change(_unlocked(table, after), [say("unseated", name=wish.name)])


@RULES.add(SetInput)
def _input(table: Table, wish: SetInput, context: Context) -> Change[Table]:
    """It goes to the person. A foe, or a hero handed to the computer, has a way of its own."""
    name, styles, event = wish.name, table.styles, say("input", name=wish.name, method=wish.method)
    if computer := wish.method is Input.COMPUTER:
        styles, event = {**styles, name: wish.style}, say("computer", name=name, style=wish.style)
    owner, named = table.cast().get(name), {GM: people.THE_GM, **table.players}
    if owner and (wish.name != owner.name) and (computer or owner.name == GM):
        person = None
    else:
        person = named.get(owner.name if owner else name)
    if person:
        inputs = {
            other: way for other, way in table.inputs.items() if other not in (name, *person.characters)
        }
        players = {**table.players, person.name: replace(person, input=wish.method)}
    else:
        inputs, players = {**table.inputs, name: wish.method}, table.players
    after = _unlocked(table, replace(table, inputs=inputs, styles=styles, players=players), name)
    return Change(after, [event])


def _unlocked(before: Table, after: Table, name: str = "") -> Table:
    """A throw that was chosen by another person, or in another way, is dropped."""
    was, now = before.throwers(), after.throwers()
    kept = [
        each for each in now if (was[each].person, was[each].input) == (now[each].person, now[each].input)
    ]
    kept = [each for each in kept if not (name and name in (each, now[each].stands_for, now[each].person))]
    return replace(after, locks={each: shape for each, shape in after.locks.items() if each in kept})


@RULES.add(ListPeople)
def _list(table: Table, wish: ListPeople, context: Context) -> Answer:
    return Answer("\n".join(f"{each.name}: {described(each)}." for each in table.people))


def described(person: Person) -> str:
    return f"{listed(person.characters) or 'no character'}; {person.colour}; by {person.input}"
