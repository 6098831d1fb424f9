"""Who may do what. Nothing else decides it, and no decision here depends on a secret."""

from game.core.errors import Forbidden
from game.core.intents import PUBLIC, Actor, Intent, Own, Query
from game.core.view import Input, Thrower, View
from game.core.words import find
from game.kit.cast import Introduce, ReadSheet
from game.kit.files import Files, NoFiles
from game.play.intents import LeaveTable, Lock, Unlock
from game.play.people import GM_ID
from game.play.table import Table
from game.referee.intents import Press
from game.referee.round_phases import Phase, RoundView
from game.story.intents import AddLine

THE_GMS = "That is for the GM to do. Ask them."
NO_HERO = "You have no hero in this game. Make one, or ask the GM for one."


def not_allowed(actor: Actor, kind: type[Intent]) -> Forbidden:
    return Forbidden(NO_HERO if actor.person and issubclass(kind, Own) and not actor.characters else THE_GMS)


def may_ever(actor: Actor, kind: type[Intent]) -> bool:
    if kind is Introduce:
        return actor.gm or actor.needs_a_hero
    return actor.gm or issubclass(kind, Query) or (issubclass(kind, Own) and bool(actor.characters))


def plays(actor: Actor, thrower: Thrower) -> bool:
    """A pooled party is thrown for by the player of its first hero."""
    return thrower.input is not Input.COMPUTER and bool({thrower.name, thrower.stands_for} & actor.characters)


def not_theirs(name: str) -> Forbidden:
    return Forbidden(f"{name} is not yours to play. Act for your own character.")


def objection(actor: Actor, intent: Intent, view: View) -> Forbidden | None:
    """Why it is not this actor's to do."""
    if actor.gm or (isinstance(intent, LeaveTable) and actor.person):
        return None
    own_hero = (
        isinstance(intent, Introduce)
        and intent.character.is_hero
        and (actor.needs_a_hero or intent.character.name in actor.characters)
    )
    if (
        not (own_hero or (isinstance(intent, Own | Query) and may_ever(actor, type(intent))))
        or intent.is_a_ruling
    ):
        return not_allowed(actor, type(intent))
    if not isinstance(intent, Own):
        return None
    throwers = (thrower for pairing in view.pairings for thrower in pairing if thrower.name == intent.name)
    thrower = next(throwers, None) if isinstance(intent, Lock | Unlock | Press) else None
    theirs = plays(actor, thrower) if thrower else intent.name in actor.characters
    return None if theirs else not_theirs(intent.name)


def too_late(actor: Actor, intent: Intent, view: View, now: RoundView) -> Forbidden | None:
    """Once hands are out, a player in the contest who has seen them could choose to win."""
    if actor.gm or not isinstance(intent, Own) or isinstance(intent, ReadSheet | AddLine):
        return None
    taking_part = (*view.sides[0], *view.sides[1], *(thrower.name for thrower in now.throwers))
    seen = now.phase is Phase.READING or (now.phase is Phase.UNREAD and intent.name not in now.waiting_for)
    if seen and intent.name in taking_part:
        return Forbidden("The hands are out already. Wait for the reveal.")
    return None


def actor_for(table: Table, person_id: str) -> Actor | None:
    """What this person's key may do now. With no hero in this game, they may make one of their name."""
    if person_id == GM_ID:
        return Actor(gm=True, private=True, person=GM_ID)
    if not (member := table.members.get(person_id)):
        return None
    public = table.seen_by(PUBLIC)
    cards = public.scene.characters
    theirs = [name for name, player in public.player_of.items() if player == person_id]
    unmade = [] if theirs or find(member.name, cards) else [member.name]
    needs_a_hero = all(cards[name].dead for name in theirs)
    return Actor(False, frozenset((*theirs, *unmade)), True, person=person_id, needs_a_hero=needs_a_hero)


def files_for(actor: Actor) -> Files:
    return Files() if actor.local else NoFiles()
