"""What the table sees: cards, whose throw it is, and the question that waits."""

from msgspec.structs import replace

from game.core.gestures import Gesture
from game.core.prose import listed
from game.core.view import Card, Meter, Pairing, Scene, Thrower, Tone
from game.kit.phrases import jointly
from game.rulesets.rps.contests import endings
from game.rulesets.rps.phrases import results as say
from game.rulesets.rps.rules.characters import Character, may_raise, role
from game.rulesets.rps.rules.conflict import Fighter, Question
from game.rulesets.rps.rules.genres import Genre
from game.rulesets.rps.rules.scores import NOTHING, Scores, live, summed
from game.rulesets.rps.state import RpsState


def scene(state: RpsState) -> Scene:
    genre, conflict = state.genre, state.conflict
    cards = {name: _resting_card(each, genre) for name, each in state.characters.items()}
    busy = (
        each
        for name, each in state.fighters.items()
        if not each.gone or (conflict and name in conflict.fighters)
    )
    cards |= {each.name: _fighting_card(each, cards, genre) for each in busy}
    if conflict:
        sides = conflict.sides
    else:
        heroes, foes = (tuple(each.name for each in side) for side in (state.heroes, state.foes))
        sides = (heroes, foes)
    return Scene(
        title=f"{genre.name}, night {state.night}",
        look=genre.look,
        characters=cards,
        sides=sides,
        stage=None if conflict else (sides[0], tuple(name for name in state.present if name in sides[1])),
        prompt=_prompt(state),
        prompt_for=() if state.fallen else tuple(hero.name for hero in advancing(state)),
        verdict=endings.verdict(conflict) if conflict else "",
        winner=conflict.winner if conflict else None,
        verdict_tone=endings.verdict_tone(conflict) if conflict else Tone.EVEN,
    )


def pairings(state: RpsState) -> list[Pairing]:
    conflict, labels = state.conflict, state.genre.attributes
    if conflict is None or conflict.forfeit:
        return []
    throwers = {
        name: Thrower(name, labels, live(each.left), stands_for=each.characters[0], plural=each.plural)
        for name, each in conflict.fighters.items()
    }
    return [(throwers[bout.names[0]], throwers[bout.names[1]]) for bout in conflict.bouts]


def open_question(state: RpsState) -> Question | None:
    conflict = state.running
    return (conflict.forfeit or next(iter(conflict.questions), None)) if conflict else None


def advancing(state: RpsState) -> list[Character]:
    """The heroes who are asked where their points go. A conflict may start first; a point keeps."""
    waiting = [
        hero for hero in state.heroes if hero.advances and may_raise(hero.scores, state.rules.advance_cap)
    ]
    return [] if state.conflict or state.set_aside else waiting


def topic(state: RpsState) -> str:
    """The part of the rules that is in play."""
    running = state.running
    holds = {
        "heroes": not state.heroes,
        "ties": open_question(state),
        "exhausted": running
        and any(each.standing and not all(each.left) for each in running.fighters.values()),
        "together": running and running.together,
        "conflicts": running,
        "advancing": advancing(state),
        "afterwards": state.conflict,
    }
    return next((name for name, now in holds.items() if now), "basics")


def _prompt(state: RpsState) -> str:
    if question := open_question(state):
        if question.kind == "forfeit":
            return say.WHICH_FORFEIT.of(state.fighters[question.names[0]])
        whom = "both" if len(question.names) == 2 else "each"
        return say.STALLED[question.kind].format(names=listed(question.names), whom=whom)
    if state.fallen and not state.running:
        return say.WHAT_FATE.format(name=state.fallen[0])
    heroes = advancing(state)
    return say.POINT_TO_PLACE.of(jointly(heroes)) if heroes else ""


def _meters(genre: Genre, left: Scores, full: Scores, lost: Scores = NOTHING) -> tuple[Meter, ...]:
    return tuple(map(Meter, genre.attributes, left, full, Gesture, lost))


def _resting_card(character: Character, genre: Genre) -> Card:
    tags: list[str] = [character.fate] if character.fate else []
    tags += [
        f"{off} less {label} tonight"
        for label, off in zip(genre.attributes, character.penalty, strict=True)
        if off
    ]
    tags += [f"{character.advances} to advance"] if character.advances and character.fate != "dead" else []
    tags += ["away"] if character.away else []
    left = NOTHING if character.fate == "defeated" else character.full
    return Card(
        character.name,
        role(character.is_hero, character.members),
        () if character.veiled else _meters(genre, left, character.full),
        tags=tuple(tags),
        out=character.fate in ("dead", "defeated"),
        scores=None if character.veiled else left,
        crowd=Meter("Members", character.members if any(left) else 0, character.members)
        if character.members > 1
        else None,
        fate=character.fate.capitalize() if character.fate in ("dead", "defeated") else "",
        hero=character.is_hero,
        dead=character.fate == "dead",
        away=character.away,
        plural=character.plural,
        concept=character.profile.concept,
    )


def _fighting_card(fighter: Fighter, resting: dict[str, Card], genre: Genre) -> Card:
    card = resting.get(fighter.name, Card(fighter.name))
    why = "left the conflict" if fighter.gone else "conceded" if fighter.conceded else "defeated"
    tags = [] if fighter.standing or why in card.tags else [why]
    if fighter.standing and fighter.members_left != fighter.members:
        tags.append(f"{fighter.members_left} left")
    fell = replace(fighter, left=summed((fighter.left, fighter.lost))).members_left - fighter.members_left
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
        plural=fighter.plural,
        crowd=Meter("Members", fighter.members_left, fighter.members, lost=fell)
        if fighter.members > 1
        else None,
        fate="" if fighter.standing else why.split()[0].capitalize(),
    )
