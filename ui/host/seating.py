"""Which of the due throws go on one countdown, and whose hand is looked for where."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from calibration.profile import HALVES, Profile
from game.core.view import GM, Input, Pairing, Thrower, as_one, in_order
from game.core.words import find, fold
from vision.core.seats import Seat
from vision.core.snapshot import WHOLE_PICTURE


@dataclass(frozen=True)
class Seating:
    pairings: tuple[Pairing, ...]
    seats: tuple[Seat, ...]
    numbers: dict[str, int]  # the seat of each hand player who has not locked a throw


def seat(pairings: Sequence[Pairing], profile: Profile | None, elsewhere: Collection[str] = ()) -> Seating:
    """As many pairings as have a seat for every hand, and at least one contest. No profile, no camera.

    `elsewhere` names the people who throw at cameras of their own.
    """
    if profile is None or not pairings:
        return Seating(tuple(pairings), profile.reader_seats() if profile else (), {})
    for count in [len(pairings)] if as_one(pairings) else range(len(pairings), 0, -1):
        due = tuple(pairings[:count])
        throwers = [each for each in in_order(due) if each.person not in elsewhere]
        hands = [t for t in throwers if t.input is Input.HAND and not t.locked]
        alone = len(hands) == 1 and sum(t.input is not Input.COMPUTER for t in throwers) == 1
        if alone and tuple(replace(each, lag_s=0.0) for each in profile.seats) == HALVES:
            return Seating(due, (profile.ways_of(hands[0].person).seat(WHOLE_PICTURE),), {hands[0].name: 0})
        # Seating everyone first keeps a hand player on their own side when the rival uses keys.
        for group in (throwers, hands):
            offered = _seats(group, {pairing[1].name for pairing in due}, profile)
            numbers = {t.name: number for t in hands if (number := offered[t.name]) is not None}
            if len(numbers) == len(hands):
                return _seating(due, numbers, profile)
    return _seating(due, numbers, profile)


def _seating(due: tuple[Pairing, ...], numbers: dict[str, int], profile: Profile) -> Seating:
    sitters = {numbers[each.name]: each.person for each in in_order(due) if each.name in numbers}
    return Seating(due, profile.reader_seats(sitters), numbers)


def _seats(throwers: Sequence[Thrower], second: set[str], profile: Profile) -> dict[str, int | None]:
    """A seat is its person's, or else its character's. One hand throws for all theirs on a side."""
    claimed = [each.player for each in profile.seats]
    one_gm = sum(fold(name) == fold(GM) for name in claimed) == 1
    hands: dict[object, list[Thrower]] = {}
    for thrower in throwers:
        shared = (one_gm and not find(thrower.name, claimed)) if thrower.person == GM else thrower.person
        hands.setdefault((thrower.person, thrower.name in second) if shared else thrower.name, []).append(
            thrower
        )

    def label(group: list[Thrower]) -> str:
        person = [] if group[0].person in ("", GM) else [group[0].person]
        names = (*person, *(name for each in group for name in (each.name, each.stands_for) if name))
        return next((name for name in names if find(name, claimed)), group[0].name)

    numbers = profile.seats_for([label(group) for group in hands.values()])
    return {
        each.name: number for group, number in zip(hands.values(), numbers, strict=True) for each in group
    }
