"""What the top of a page says of the round."""

from msgspec import Struct
from msgspec.structs import replace

from game.core.intents import Actor
from game.core.prose import listed
from game.core.view import Pairing, View
from game.referee import roles
from game.referee.round_phases import Phase, RoundView

_MOST_NAMED = 3  # on a side. More would push the buttons off a phone


class Turn(Struct, frozen=True, omit_defaults=True):
    headline: str = ""  # it is announced, so it does not change while the same thing is awaited
    detail: str = ""
    yours: bool = False
    beat: str = ""  # the count's latest word


def turn(viewer: Actor, view: View, now: RoundView) -> Turn:
    beat = ("Get ready", *now.countdown.words)[now.beats] if now.countdown else ""
    return replace(_awaited(viewer, view, now), beat=beat)


def _awaited(viewer: Actor, view: View, now: RoundView) -> Turn:
    if view.prompt and (viewer.gm or not now.pairings):
        return Turn("Your ruling" if viewer.gm else "The GM is ruling", view.prompt, yours=viewer.gm)
    own = {each.name: each for pairing in view.pairings for each in pairing if roles.plays(viewer, each)}
    to_throw = [each.name for each in now.throwers if each.name in own and not each.locked]
    if now.phase is Phase.UNREAD:
        return Turn("A throw is missing", now.notice, yours=viewer.gm or bool({*own} & {*now.waiting_for}))
    if to_throw:
        mine = [pairing for pairing in now.pairings if any(each.name in to_throw for each in pairing)]
        return Turn("Your throw", _against(mine), yours=True)
    waiting = f"Waiting for {listed(list(dict.fromkeys(now.waiting_for))) or 'the count'}"
    if any(each.name in own for each in now.throwers):
        return Turn("Locked in", waiting)
    if own:
        return Turn("You are up next", _against(list(now.pairings)))
    return Turn(_against(list(now.pairings)), waiting) if now.pairings else Turn()


def _against(pairings: list[Pairing]) -> str:
    sides = (list(dict.fromkeys(each.name for each in side)) for side in zip(*pairings, strict=True))
    return " against ".join(
        listed(names if len(names) <= _MOST_NAMED else [names[0], f"{len(names) - 1} more"])
        for names in sides
    )
