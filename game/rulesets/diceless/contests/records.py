"""Where actions and fights begin and end, so that each has a record and no ending goes unsaid."""

from collections.abc import Sequence

from game.core.contests import Close
from game.core.events import Closing, Event, Opening
from game.rulesets.diceless.phrases.contests import ActionCalledOff, FightBrokeOff
from game.rulesets.diceless.rules.action import Action
from game.rulesets.diceless.state import ACTION, FIGHT, DicelessState


def sides_of(deed: Action) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(side.name for side in (deed.actor, *deed.others)), tuple(
        side.name for side in deed.opponents
    )


def goes_on(before: DicelessState, after: DicelessState) -> bool:
    """It is the same fight if nobody who had a part in it has been dropped."""
    were, are = ({name for side in each.fight.sides for name in side} for each in (before, after))
    return before.fight.on and were <= are


def acting(state: DicelessState) -> bool:
    return bool(state.action or state.undecided)


def with_endings(before: DicelessState, after: DicelessState, events: Sequence[Event]) -> list[Event]:
    """A step's events, and an ending for any contest that it dropped or replaced on the way."""
    opened, closed = ({each.key for each in events if isinstance(each, kind)} for kind in (Opening, Closing))
    action = ActionCalledOff(how=Close.BROKEN_OFF, key=ACTION) if before.action else Closing(key=ACTION)
    fight = FightBrokeOff(how=Close.BROKEN_OFF, key=FIGHT)
    endings = [
        ending
        for ending, was_on, is_on in (
            (action, acting(before), acting(after)),
            (fight, before.fight.on, after.fight.on),
        )
        if was_on and ending.key not in closed and (ending.key in opened or not is_on)
    ]
    return [*endings, *events] if opened else [*events, *endings]
