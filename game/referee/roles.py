"""Who may do what. Nothing else decides it, and no decision here depends on a secret."""

from game.core.errors import Forbidden
from game.core.intents import Actor, Intent, Own, Query
from game.core.view import Input, Thrower, View
from game.kit.cast import Introduce
from game.kit.files import Files, NoFiles
from game.play.intents import Lock
from game.referee.intents import Press
from game.referee.round_phases import Phase, RoundView

THE_GMS = "That is for the GM to do. Ask them."


def may_ever(actor: Actor, kind: type[Intent]) -> bool:
    return actor.gm or issubclass(kind, Query) or (issubclass(kind, Own) and bool(actor.characters))


def plays(actor: Actor, thrower: Thrower) -> bool:
    """A pooled party is thrown for by the player of its first hero."""
    return thrower.input is not Input.COMPUTER and bool({thrower.name, thrower.stands_for} & actor.characters)


def not_theirs(name: str) -> Forbidden:
    return Forbidden(f"{name} is not yours to play. Act for your own character.")


def objection(actor: Actor, intent: Intent, view: View, now: RoundView) -> Forbidden | None:
    if actor.gm:
        return None
    own_hero = (
        isinstance(intent, Introduce)
        and intent.character.is_hero
        and intent.character.name in actor.characters
    )
    if not (own_hero or may_ever(actor, type(intent))) or intent.is_a_ruling:
        return Forbidden(THE_GMS)
    if not isinstance(intent, Own):
        return None
    throwers = (thrower for pairing in view.pairings for thrower in pairing if thrower.name == intent.name)
    thrower = next(throwers, None) if isinstance(intent, Lock | Press) else None
    if not (plays(actor, thrower) if thrower else intent.name in actor.characters):
        return not_theirs(intent.name)
    # Once hands are out, a player who has seen them could choose to win.
    if now.phase is Phase.READING or (now.phase is Phase.UNREAD and intent.name not in now.waiting_for):
        return Forbidden("The hands are out already. Wait for the reveal.")
    return None


def files_for(actor: Actor) -> Files:
    return Files() if actor.local else NoFiles()
