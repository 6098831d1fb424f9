"""Who plays whom. A hero whom nobody has claimed implies a person of that name, and the rest are the GM's."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.core.view import GM, Colour, Input, Person

MOST_PEOPLE = 24
THE_GM = Person(GM, Colour.GREY)
_FOR_PLAYERS = [colour for colour in Colour if colour is not THE_GM.colour]


def present(
    named: Mapping[str, Person], is_hero: Mapping[str, bool], inputs: Mapping[str, Input]
) -> list[Person]:
    """Everyone, each with those of their characters who are in this game. The GM comes last."""
    people = {
        name: replace(person, characters=tuple(each for each in person.characters if each in is_hero))
        for name, person in {GM: THE_GM, **named}.items()
    }
    claimed = {name for person in people.values() for name in person.characters}
    for place, name in enumerate(name for name, hero in is_hero.items() if hero):
        if name not in claimed:
            person = people.get(name) or Person(
                name, free_colour(people, place), inputs.get(name, Input.HAND)
            )
            people[name] = replace(person, characters=(*person.characters, name))
    foes = (name for name, hero in is_hero.items() if not hero and name not in claimed)
    gm = people.pop(GM)
    return [*people.values(), replace(gm, characters=(*gm.characters, *foes))]


def free_colour(people: Mapping[str, Person], start: int = 0) -> Colour:
    """Starting from a hero's own place keeps their colour when another hero is claimed."""
    start %= len(_FOR_PLAYERS)
    taken = [person.colour for person in people.values()]
    return min(_FOR_PLAYERS[start:] + _FOR_PLAYERS[:start], key=taken.count)
