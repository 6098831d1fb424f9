"""What the top of a page says of the round."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from game.core.intents import Actor
from game.core.prose import listed
from game.core.view import GM, Pairing, View
from game.pages.own import own_bid
from game.referee import roles
from game.referee.round_phases import Phase, RoundView

_MOST_NAMED = 3  # more would not fit on a line


class Turn(Struct, frozen=True, omit_defaults=True):
    headline: str = ""  # it is announced, so it does not change while the same thing is awaited
    detail: str = ""  # a line's worth
    question: str = ""  # what has to be read whole
    yours: bool = False
    beat: str = ""  # the count's latest word


def turn(viewer: Actor, view: View, now: RoundView, *, choosing: bool) -> Turn:
    """`choosing` is whether their own page has a choice that waits for them."""
    beat = ("Get ready", *now.countdown.words)[now.beats] if now.countdown else ""
    awaited = _awaited(viewer, view, now)
    if view.stakes and now.pairings and not viewer.gm:  # the top of the page may be scrolled away
        awaited = replace(awaited, detail=f"At stake: {view.stakes}")
    if choosing and not (awaited.yours or now.busy):
        awaited = Turn("Your choice", yours=True)
    if (telling := view.describer) and telling.name in viewer.characters and not now.under_way:
        cue = f"Your cue: {telling.cue}" if telling.cue else ""
        if awaited.yours:
            awaited = replace(awaited, detail=f"First describe it. {cue}".strip())
        else:
            awaited = Turn("Describe it", cue, yours=True)
    return replace(
        awaited, detail=now.notice or own_bid(view) or awaited.detail, question=now.notice, beat=beat
    )


def _awaited(viewer: Actor, view: View, now: RoundView) -> Turn:
    if view.prompt and (viewer.gm or not now.pairings):
        return (
            Turn("Your ruling", view.prompt, yours=True)
            if viewer.gm
            else Turn("Waiting for the GM", view.prompt)
        )
    own = {each.name: each for pairing in view.pairings for each in pairing if roles.plays(viewer, each)}
    to_throw = [each.name for each in now.throwers if each.name in own and not each.locked]
    if now.phase is Phase.UNREAD:
        return Turn("A throw is missing", yours=viewer.gm or bool({*own} & {*now.waiting_for}))
    if to_throw:
        mine = [pairing for pairing in now.pairings if any(each.name in to_throw for each in pairing)]
        rivals = [each.name for pairing in mine for each in pairing if each.name not in own]
        return Turn("Your throw", f"Against {_few(rivals)}" if rivals else _against(mine), yours=True)
    waiting = f"Waiting for {_few(now.waiting_for) or 'the count'}"
    if any(each.name in own for each in now.throwers):
        return Turn("Locked in", waiting)
    if own:
        return Turn("You are up next", _against(list(now.pairings)))
    if not now.pairings:
        return Turn(detail=view.story.title if view.story else "")
    return Turn("A throw is due", waiting if viewer.gm else _against(list(now.pairings)))


def _against(pairings: list[Pairing]) -> str:
    return " against ".join(_few(each.name for each in side) for side in zip(*pairings, strict=True))


def _few(names: Iterable[str]) -> str:
    once = ["the GM" if name == GM else name for name in dict.fromkeys(names)]
    return listed(once if len(once) <= _MOST_NAMED else [once[0], f"{len(once) - 1} more"])
