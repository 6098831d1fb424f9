"""A room's set-up: its camera, seats and lag, and each person's ways. It holds no picture.

Boxes run from 0 to 1, so any resolution fits. People go by name, so that they are known in every campaign.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from calibration.storing import replace_file
from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.kit.decoding import decode
from vision.capture.source import Source
from vision.core.seats import PictureBox, Seat, TaughtShapes, grid

VERSION = 2
FILE_NAME = "camera.json"
GM = "GM"
MOST_SEATS = 8  # a GM and six players, and one more for whoever is away
LAG_RANGE_S = (-0.3, 1.0)  # from an eager group to a guest in a call window


Point = tuple[float, float]


@dataclass(frozen=True)
class Ways:
    """How someone makes their shapes."""

    taught: TaughtShapes = field(default_factory=dict)  # three of their own, instead of the usual ones
    habits: TaughtShapes = field(default_factory=dict)  # learnt in play: their way of making a usual one
    takes_held: bool = False  # any shape that is shown counts, thrown or not

    def seat(self, box: PictureBox, lag_s: float = 0.0) -> Seat:
        return Seat(box, self.taught, lag_s, self.takes_held, self.habits)


@dataclass(frozen=True)
class PlayerSeat:
    box: PictureBox
    player: str = ""  # unclaimed if empty
    lag_s: float = 0.0  # behind the rest of the room
    wrist: Point | None = None  # where its player held up a hand, unless the box has been placed since
    # For whoever sits here. A player's own are in `Profile.ways`.
    taught: TaughtShapes = field(default_factory=dict)
    takes_held: bool = False

    @property
    def spot(self) -> Point:
        return self.wrist or ((self.box.x0 + self.box.x1) / 2, (self.box.y0 + self.box.y1) / 2)


HALVES = tuple(PlayerSeat(seat.box) for seat in grid(2, 1))


@dataclass(frozen=True)
class Profile:
    camera: str = ""
    quarter_turns: int = 0
    backend: str = ""
    mirror: bool = True
    seats: tuple[PlayerSeat, ...] = HALVES
    lag_s: float = 0.0  # add it to the beat before asking the reader
    ways: dict[str, Ways] = field(default_factory=dict)  # by name, in plain form
    names: dict[str, str] = field(default_factory=dict)  # by a person's id: what they were last called

    def source(self) -> Source:
        return Source(self.camera, self.quarter_turns, self.backend)

    def reader_seats(self, sitters: Mapping[int, str] | None = None) -> tuple[Seat, ...]:
        """`sitters` names who throws in a seat just now, whoever has claimed it."""
        return tuple(
            self.ways_at(number, (sitters or {}).get(number, "")).seat(seat.box, seat.lag_s)
            for number, seat in enumerate(self.seats)
        )

    def ways_of(self, name: str) -> Ways:
        return self.ways.get(_plain(name), Ways())

    def with_ways(self, name: str, ways: Ways) -> "Profile":
        changed = self.ways | {_plain(name): ways}
        return replace(self, ways={each: theirs for each, theirs in changed.items() if theirs != Ways()})

    def ways_at(self, number: int, sitter: str = "") -> Ways:
        seat = self.seats[number]
        claimed, theirs = self.ways_of(seat.player), self.ways_of(sitter or seat.player)
        return Ways(
            theirs.taught or claimed.taught or seat.taught,
            theirs.habits,
            theirs.takes_held or claimed.takes_held or seat.takes_held,
        )

    def with_ways_at(self, number: int, ways: Ways) -> "Profile":
        """They are the player's, if the seat has one and it is their only seat."""
        seat = self.seats[number]
        if seat.player and self.seats_of(seat.player) == [number]:
            bare = replace(seat, taught={}, takes_held=False)
            return self.with_seat(number, bare).with_ways(seat.player, ways)
        return self.with_seat(number, replace(seat, taught=ways.taught, takes_held=ways.takes_held))

    def seats_of(self, name: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if _plain(seat.player) == _plain(name)]

    def knows(self, name: str) -> bool:
        return _plain(name) in self.ways or bool(self.seats_of(name))

    def among(self, names: Collection[str]) -> "Profile":
        """With the seats of anyone else unclaimed: another party's must not shut this one out."""
        known = {"", _plain(GM), *map(_plain, names)}
        seats = (seat if _plain(seat.player) in known else PlayerSeat(seat.box) for seat in self.seats)
        return replace(self, seats=tuple(seats))

    def following(self, names: Mapping[str, str]) -> "Profile":
        """Given each person's name by their id, seats and ways go with whoever has been renamed."""
        profile = self
        for person, name in names.items():
            if (before := profile.names.get(person, name)) != name:
                profile = profile._swapped(before, name)
        return replace(profile, names=profile.names | dict(names))

    def _swapped(self, old: str, new: str) -> "Profile":
        """A swap loses nothing of someone who had the new name, and taking the rename back undoes it."""
        other = {_plain(new): old, _plain(old): new}
        seats = tuple(
            replace(seat, player=other.get(_plain(seat.player), seat.player)) for seat in self.seats
        )
        ways = {_plain(other.get(name, name)): each for name, each in self.ways.items()}
        return replace(self, seats=seats, ways=ways)

    def shown_at(self, point: Point) -> Point:
        return (1 - point[0], point[1]) if self.mirror else point

    def whereabouts(self, point: Point) -> str:
        """Where that is on the screen, in words."""
        x, y = self.shown_at(point)
        across = ("far left", "left", "middle", "right", "far right")[min(4, int(x * 5))]
        return ("top ", "", "bottom ")[min(2, int(y * 3))] + across

    def shown(self, box: PictureBox) -> PictureBox:
        """From the camera's picture to the screen's, or back."""
        return PictureBox(*(round(edge, 4) for edge in box.mirrored())) if self.mirror else box

    def left_to_right(self) -> list[int]:
        """Seat numbers in the order that the screen shows them."""
        boxes = [self.shown(seat.box) for seat in self.seats]
        return sorted(range(len(boxes)), key=lambda n: (round(boxes[n].x0 + boxes[n].x1, 3), boxes[n].y0))

    def seats_for(self, names: Sequence[str]) -> list[int | None]:
        """A seat per name, none twice: its own, else the GM's, else the leftmost unclaimed one."""
        free = self.left_to_right()

        def take(player: str) -> int | None:
            for number in free:
                if _plain(self.seats[number].player) == _plain(player):
                    free.remove(number)
                    return number
            return None

        seats = [take(name) if _plain(name) else None for name in names]
        # Foes are named last, so the GM's seat is offered from the end.
        for side in reversed(range(len(names))):
            if seats[side] is None:
                seats[side] = take(GM)
        return [take("") if seat is None else seat for seat in seats]

    def claimed(self, number: int, player: str) -> "Profile":
        """A player who moves here frees their old seat. The GM may have several."""
        profile = self if _plain(player) in ("", _plain(GM)) else self.without(player)
        profile = profile.with_seat(number, replace(self.seats[number], player=player))
        return profile.with_ways_at(number, profile.ways_at(number))

    def without(self, player: str) -> "Profile":
        theirs = self.seats_of(player)
        seats = (replace(seat, player="") if n in theirs else seat for n, seat in enumerate(self.seats))
        return replace(self, seats=tuple(seats))

    def with_seat(self, number: int, seat: PlayerSeat) -> "Profile":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


def load_profile(path: Path) -> Profile:
    """The default if there is no file. A damaged or newer one is refused and left as it is."""
    try:
        profile = msgspec.convert(_read(path), Profile, strict=False)
        _check(profile)
    except FileNotFoundError:
        return Profile()
    except OSError as error:
        raise Refusal(f"The camera set-up {path} cannot be read: {error.strerror}.") from None
    except (ValueError, msgspec.MsgspecError) as error:
        raise Refusal(
            f"The camera set-up {path} is damaged ({error}). Run `throwdown calibrate` to make a new one."
        ) from None
    for number in range(len(profile.seats)):  # version 1 kept a player's ways in their seat
        profile = profile.with_ways_at(number, profile.ways_at(number))
    return profile


def save_profile(path: Path, profile: Profile) -> None:
    """All or nothing. A damaged or older file is kept beside it, and a newer one is never replaced."""
    text = msgspec.json.encode({"version": VERSION, **msgspec.to_builtins(profile)}) + b"\n"
    try:
        _set_aside_unless_current(path)
        replace_file(path, text)
    except OSError as error:
        raise Refusal(
            f"The camera set-up cannot be saved in {path.parent}: {error.strerror}. "
            "Check the folder's permissions and free space."
        ) from None


def _read(path: Path) -> dict[str, object]:
    fields = msgspec.json.decode(decode(path.read_bytes()), type=dict[str, object])
    if "version" not in fields:
        raise ValueError("it has no version")
    if msgspec.convert(fields["version"], int, strict=False) > VERSION:
        raise Refusal(f"The camera set-up {path} is from a newer Throwdown. Upgrade, or move the file away.")
    return fields


def _set_aside_unless_current(path: Path) -> None:
    try:
        fields = _read(path)
        _check(msgspec.convert(fields, Profile, strict=False))
        if (version := msgspec.convert(fields["version"], int, strict=False)) < VERSION:
            replace_file(path.with_name(f"{path.name}.v{version}"), path.read_bytes())
    except FileNotFoundError:
        pass
    except (ValueError, msgspec.MsgspecError):
        path.replace(path.with_name(f"{path.name}.damaged"))


def _check(profile: Profile) -> None:
    if not 1 <= len(profile.seats) <= MOST_SEATS:
        raise ValueError(f"it needs 1 to {MOST_SEATS} seats")
    if not LAG_RANGE_S[0] <= profile.lag_s <= LAG_RANGE_S[1]:
        raise ValueError(f"lag_s must be from {LAG_RANGE_S[0]} to {LAG_RANGE_S[1]}")
    for number, seat in enumerate(profile.seats, 1):
        if not (0 <= seat.box.x0 < seat.box.x1 <= 1 and 0 <= seat.box.y0 < seat.box.y1 <= 1):
            raise ValueError(f"seat {number} is not inside the picture")
        if not 0 <= seat.lag_s <= LAG_RANGE_S[1] - LAG_RANGE_S[0]:
            raise ValueError(f"seat {number} has a lag_s outside 0 to {LAG_RANGE_S[1] - LAG_RANGE_S[0]}")
    for ways in (*map(profile.ways_at, range(len(profile.seats))), *profile.ways.values()):
        poses = [pose for shapes in (ways.taught, ways.habits) for each in shapes.values() for pose in each]
        if len({*map(len, poses)}) > 1 or (ways.taught and not all(map(ways.taught.get, Gesture))):
            raise ValueError("some taught shapes are incomplete")


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
