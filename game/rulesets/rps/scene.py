"""What the table sees: cards, whose throw it is, and the question that waits."""

from msgspec.structs import replace

from game.core.gestures import Gesture
from game.core.view import Card, Meter, Pairing, Scene, Thrower
from game.core.wording import listed
from game.rulesets.rps.characters import Character, may_raise, role
from game.rulesets.rps.conflict import Fighter, Question
from game.rulesets.rps.genres import Genre
from game.rulesets.rps.scores import NOTHING, Scores, live
from game.rulesets.rps.state import State

# Between conflicts the table shows this many cards, the newest ones: a hero for each of the six seats.
_HEROES_AT_REST, _FOES_AT_REST = 6, 4


def scene(state: State) -> Scene:
    genre, conflict = state.genre, state.conflict
    cards = {name: _resting_card(each, genre) for name, each in state.characters.items()}
    if conflict:
        sides = conflict.sides
        cards |= {name: _fighting_card(each, cards, genre) for name, each in conflict.fighters.items()}
    else:
        shown = (state.heroes[-_HEROES_AT_REST:], state.foes[-_FOES_AT_REST:])
        heroes, foes = (tuple(each.name for each in side) for side in shown)
        sides = (heroes, foes)
    return Scene(
        title=f"{genre.name}, night {state.night}",
        look=genre.look,
        characters=cards,
        sides=sides,
        stage=None if conflict else (sides[0], tuple(name for name in state.present if name in cards)),
        prompt=_prompt(state),
        verdict=conflict.verdict if conflict else "",
        winner=conflict.winner if conflict else None,
    )


def pairings(state: State) -> list[Pairing]:
    conflict, labels = state.conflict, state.genre.attributes
    if conflict is None or conflict.forfeit:
        return []
    throwers = {
        name: Thrower(name, labels, live(each.left), stands_for=each.characters[0])
        for name, each in conflict.fighters.items()
    }
    return [(throwers[bout.names[0]], throwers[bout.names[1]]) for bout in conflict.bouts]


def open_question(state: State) -> Question | None:
    conflict = state.running
    return (conflict.forfeit or next(iter(conflict.questions), None)) if conflict else None


def advancing(state: State) -> Character | None:
    """The hero who is asked where their point goes. A conflict may start first; the point keeps."""
    waiting = (
        hero for hero in state.heroes if hero.advances and may_raise(hero.scores, state.rules.advance_cap)
    )
    return None if state.conflict else next(waiting, None)


def _prompt(state: State) -> str:
    if question := open_question(state):
        first, second = question.names
        if question.kind == "forfeit":
            return f"Which attribute does {first} forfeit a point from?"
        trouble = "are locked" if question.kind == "locked" else "keep tying"
        return f"{first} and {second} {trouble}. Continue, charge both 1, or end the scene?"
    if state.fallen:
        return f"What becomes of {state.fallen[0]}?"
    hero = advancing(state)
    return f"Which attribute does {hero.name} raise?" if hero else ""


def _meters(genre: Genre, left: Scores, full: Scores, lost: Scores = NOTHING) -> tuple[Meter, ...]:
    return tuple(map(Meter, genre.attributes, left, full, Gesture, lost))


def _resting_card(character: Character, genre: Genre) -> Card:
    tags: list[str] = [character.fate] if character.fate else []
    tags += [
        f"{off} less {label} tonight"
        for label, off in zip(genre.attributes, character.penalty, strict=True)
        if off
    ]
    tags += [f"{character.advances} to advance"] if character.advances else []
    return Card(
        character.name,
        role(character.is_hero, character.members),
        _meters(genre, character.full, character.full),
        tags=tuple(tags),
        out=character.fate == "dead",
        scores=character.full,
    )


def _fighting_card(fighter: Fighter, resting: dict[str, Card], genre: Genre) -> Card:
    card = resting.get(fighter.name, Card(fighter.name))
    tags = ["conceded" if fighter.conceded else "defeated"] if not fighter.standing else []
    if fighter.standing and fighter.members_left != fighter.members:
        tags.append(f"{fighter.members_left} left")
    who = role(fighter.is_hero, fighter.members)
    if fighter.is_hero and len(fighter.characters) > 1:
        who = "party" if fighter.plural else listed(fighter.characters)
    return replace(
        card,
        role=who,
        meters=_meters(genre, fighter.left, fighter.full, fighter.lost),
        tags=(*tags, *card.tags),
        out=not fighter.standing,
        scores=fighter.left,
    )
