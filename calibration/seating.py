"""Finds the seats from a few seconds of everyone holding up a hand."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise
from statistics import median

from calibration.profile import MOST_SEATS, PlayerSeat, Point, Profile
from game.core.errors import Refusal
from game.core.gestures import Gesture
from vision.core.seats import PictureBox
from vision.core.snapshot import WHOLE_PICTURE, SeenHand, Snapshot

# Distances are in palms (wrist to knuckles, about 9 cm), so they hold at any distance from the camera.
SAME_SPOT = 1.0
ONE_ARM = 4.0  # a hand pumps and drifts within this, and its owner's other hand rests within it
FULL_REACH = 7.0  # and now and then strays this far
SURE = 0.85  # real hands score about 0.99; a lamp that passed for a fist scored 0.73
PUMP = 0.35  # a resting hand's landmarks jitter by about a tenth
MIN_SEEN = 0.3  # of the looks that the best-seen hand got; less is a passing hand or a misread face
MISREAD = 0.1  # of its looks may show a shape that a hand never made
SPECK = 0.2  # of the biggest palm: nobody at one table sits five times as far away as another
TOGETHER = 0.2  # two spots filled at once in this share of looks are two hands
ROW_BIAS = 0.7  # hands pump up and down, so a cut between rows needs a wider gap than one between columns
SMALLEST_SEAT = 0.1  # of the picture's side


@dataclass
class _Spot:
    """The place of one hand, and what it looked like in each snapshot that had it."""

    size_wh: tuple[int, int]
    looks: dict[int, SeenHand] = field(default_factory=dict)

    @property
    def wrist(self) -> Point:
        return _middle([hand.wrist for hand in self.looks.values()])

    @property
    def knuckle(self) -> Point:
        return _middle([hand.knuckle for hand in self.looks.values()])

    @property
    def palm_px(self) -> float:
        return median(hand.palm_px for hand in self.looks.values())

    def palms_to(self, point: Point) -> float:
        (x, y), (width, height) = self.knuckle, self.size_wh
        return math.hypot((point[0] - x) * width, (point[1] - y) * height) / self.palm_px

    @property
    def is_furniture(self) -> bool:
        return median(hand.presence for hand in self.looks.values()) < SURE and not self.throws

    @property
    def throws(self) -> bool:
        """Every throw starts as a fist, which then pumps or opens."""
        fists = [hand for hand in self.looks.values() if hand.gesture is Gesture.ROCK]
        shapes = Counter(hand.gesture for hand in self.looks.values())
        pumps = sum(self.palms_to(hand.knuckle) > PUMP for hand in fists)
        opened = shapes[Gesture.PAPER] + shapes[Gesture.SCISSORS]
        return pumps >= 2 or min(len(fists), opened) > MISREAD * len(self.looks)


def find_seats(snapshots: Sequence[Snapshot], *, at_play: bool = False) -> list[PictureBox]:
    """A box per player, in reading order. Together they fill the picture, so no throw lands outside.

    `at_play` says that nobody was asked to hold up just one hand, so idle ones are left out.
    """
    spots = _merged([spot for spot in _spots(snapshots) if not spot.is_furniture])
    spots.sort(key=lambda spot: -len(spot.looks))
    if not spots:
        return []
    enough = max(min(2, len(snapshots)), MIN_SEEN * len(spots[0].looks))
    spots = [spot for spot in spots if len(spot.looks) >= enough]
    biggest_px = max((spot.palm_px for spot in spots), default=0)
    spots = [spot for spot in spots if spot.palm_px >= SPECK * biggest_px]
    spots = (_without_bystanders(spots) if at_play else spots)[:MOST_SEATS]
    boxes = _divide(WHOLE_PICTURE, [spot.wrist for spot in spots], snapshots[0].size_wh) if spots else []
    return sorted(boxes, key=lambda box: (round(box.y0 * 3), box.x0))


def reseat(old: Sequence[PlayerSeat], boxes: Sequence[PictureBox]) -> tuple[PlayerSeat, ...]:
    """New seats. Each player keeps their name and shapes, in the new seat nearest to their old one."""
    seats = [PlayerSeat(box) for box in boxes]
    claimed = [seat for seat in old if seat.player or seat.taught]
    free = list(range(len(boxes)))
    while claimed and free:
        pairs = ((seat, number) for seat in claimed for number in free)
        seat, number = min(pairs, key=lambda pair: math.dist(pair[0].box, boxes[pair[1]]))
        seats[number] = replace(seat, box=boxes[number], wrist=None)
        claimed.remove(seat)
        free.remove(number)
    return tuple(seats)


def seated(
    profile: Profile, name: str, wrist: Point, party: Collection[str], size_wh: tuple[int, int]
) -> Profile:
    """With a seat for `name` where they hold up a hand. `party` names everyone else who may keep theirs.

    Seats that were all given in this way share the picture afresh. Otherwise only the one there is changed.
    """
    seats = list(profile.among(party).without(name).seats)
    kept = [seat for seat in seats if seat.player and math.dist(seat.spot, wrist) > SMALLEST_SEAT / 2]
    new = PlayerSeat(WHOLE_PICTURE, name, wrist=wrist)
    there = next((seat for seat in seats if seat.box.holds(*wrist)), None)
    if kept and all(seat.wrist for seat in kept):
        seats = _sharing(WHOLE_PICTURE, [*kept, new], size_wh)
    elif there:
        seats.remove(there)
        seats += _sharing(there.box, [there, new] if there in kept else [new], size_wh)
    else:  # between seats that were dragged apart
        reach = 1.5 * SMALLEST_SEAT
        x, y = wrist
        seats.append(replace(new, box=_tidy(PictureBox(x - reach, y - 2 * reach, x + reach, y + reach))))
    if len(seats) > MOST_SEATS:
        raise Refusal(f"The camera has {MOST_SEATS} seats at most. Free one, or let {name} throw at a phone.")
    return replace(profile, seats=tuple(seats))


def _sharing(box: PictureBox, seats: Sequence[PlayerSeat], size_wh: tuple[int, int]) -> list[PlayerSeat]:
    parts = _divide(box, [seat.spot for seat in seats], size_wh)
    return [replace(seat, box=next((p for p in parts if p.holds(*seat.spot)), seat.box)) for seat in seats]


def moved(box: PictureBox, right: float, down: float) -> PictureBox:
    """Stops at the picture's edge."""
    right, down = min(max(right, -box.x0), 1 - box.x1), min(max(down, -box.y0), 1 - box.y1)
    return _tidy(PictureBox(box.x0 + right, box.y0 + down, box.x1 + right, box.y1 + down))


def resized(box: PictureBox, wider: float, taller: float) -> PictureBox:
    """Moves the right and bottom edges, and the others once those meet the picture's."""
    width = min(max(box.x1 - box.x0 + wider, SMALLEST_SEAT), 1)
    height = min(max(box.y1 - box.y0 + taller, SMALLEST_SEAT), 1)
    x0, y0 = min(box.x0, 1 - width), min(box.y0, 1 - height)
    return _tidy(PictureBox(x0, y0, x0 + width, y0 + height))


def halved(box: PictureBox) -> tuple[PictureBox, PictureBox]:
    """To make room for another player: side by side, unless that leaves two slivers."""
    if box.x1 - box.x0 >= (box.y1 - box.y0) / 2:
        return _cut(box, 0, (box.x0 + box.x1) / 2)
    return _cut(box, 1, (box.y0 + box.y1) / 2)


def turned(box: PictureBox) -> PictureBox:
    """Where it lies once the picture has had a quarter turn clockwise."""
    return _tidy(PictureBox(1 - box.y1, box.x0, 1 - box.y0, box.x1))


def _spots(snapshots: Sequence[Snapshot]) -> list[_Spot]:
    spots: list[_Spot] = []
    for number, snapshot in enumerate(snapshots):
        for hand in snapshot.hands:
            free = [spot for spot in spots if number not in spot.looks]
            nearest = min(free, key=lambda spot: spot.palms_to(hand.knuckle), default=None)
            if nearest is None or nearest.palms_to(hand.knuckle) > SAME_SPOT:
                spots.append(nearest := _Spot(snapshot.size_wh))
            nearest.looks[number] = hand
    return spots


def _merged(spots: list[_Spot]) -> list[_Spot]:
    """Nearby spots that are filled in turn, never together, are one hand that moved."""
    while True:
        pairs = [
            (first.palms_to(second.knuckle), first, second)
            for first, second in combinations(spots, 2)
            if _is_one_hand(first, second)
        ]
        if not pairs:
            return spots
        _, first, second = min(pairs, key=lambda pair: pair[0])
        first.looks = second.looks | first.looks
        spots.remove(second)


def _is_one_hand(first: _Spot, second: _Spot) -> bool:
    fewer, more = sorted((len(first.looks), len(second.looks)))
    together, apart = len(first.looks.keys() & second.looks.keys()), first.palms_to(second.knuckle)
    strayed = together == 0 and fewer <= more / 2 and apart < FULL_REACH
    return strayed or (together <= TOGETHER * fewer and apart < ONE_ARM)


def _without_bystanders(spots: list[_Spot]) -> list[_Spot]:
    """When most hands are throwing, an idle one close to them is a spare hand or a spectator's."""
    throwers = [spot for spot in spots if spot.throws]
    if len(throwers) < max(2, len(spots) / 2):
        return spots
    return [s for s in spots if s.throws or all(other.palms_to(s.knuckle) > ONE_ARM for other in throwers)]


def _divide(box: PictureBox, wrists: list[Point], size_wh: tuple[int, int]) -> list[PictureBox]:
    """Cuts through the widest gap between wrists, until each has a box of its own."""
    gaps = [
        ((high - low) * size_wh[axis] * (ROW_BIAS if axis else 1), axis, (low + high) / 2)
        for axis in (0, 1)
        for low, high in pairwise(sorted(wrist[axis] for wrist in wrists))
        if high - low > SMALLEST_SEAT / 10
    ]
    if not gaps:
        return [box]
    _, axis, at = max(gaps)
    return [
        seat
        for part in _cut(box, axis, at)
        for seat in _divide(part, [wrist for wrist in wrists if part.holds(*wrist)], size_wh)
    ]


def _cut(box: PictureBox, axis: int, at: float) -> tuple[PictureBox, PictureBox]:
    at = round(at, 3)
    return (box._replace(y1=at), box._replace(y0=at)) if axis else (box._replace(x1=at), box._replace(x0=at))


def _tidy(box: PictureBox) -> PictureBox:
    return PictureBox(*(round(min(max(edge, 0.0), 1.0), 4) for edge in box))


def _middle(points: list[Point]) -> Point:
    return median(x for x, _ in points), median(y for _, y in points)
