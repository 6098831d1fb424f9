"""Which of the due throws go on one countdown, and whose hand is looked for where."""

from collections.abc import Sequence
from dataclasses import dataclass

from calibration.profile import HALVES, Profile
from game.core.view import Input, Pairing
from vision.core.seats import Seat, grid


@dataclass(frozen=True)
class Seating:
    pairings: tuple[Pairing, ...]
    seats: tuple[Seat, ...]
    numbers: dict[str, int]  # the seat of each hand player who has not locked a throw


def seat(pairings: Sequence[Pairing], profile: Profile | None) -> Seating:
    """As many pairings as have a seat for every hand, and at least the first. No profile, no camera."""
    if profile is None or not pairings:
        return Seating(tuple(pairings), profile.reader_seats() if profile else (), {})
    for count in range(len(pairings), 0, -1):
        throwers = [thrower for pairing in pairings[:count] for thrower in pairing]
        hands = [t.name for t in throwers if t.input is Input.HAND and not t.locked]
        alone = len(hands) == 1 and sum(t.input is not Input.COMPUTER for t in throwers) == 1
        if alone and profile.seats == HALVES:
            return Seating(tuple(pairings[:count]), grid(1, 1), {hands[0]: 0})
        # Seating everyone first keeps a hand player on their own side when the rival uses keys.
        for names in ([t.name for t in throwers], hands):
            offered = zip(names, profile.seats_for(names), strict=True)
            numbers = {name: number for name, number in offered if name in hands and number is not None}
            if len(numbers) == len(hands):
                return Seating(tuple(pairings[:count]), profile.reader_seats(), numbers)
    return Seating(tuple(pairings[:1]), profile.reader_seats(), numbers)
