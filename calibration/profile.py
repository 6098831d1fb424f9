"""A room's set-up: its camera, seats and lag. Boxes run from 0 to 1, so any resolution fits. No pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from calibration.storing import replace_file
from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.kit.decoding import decode
from vision.capture.source import Source
from vision.core.seats import Box, Seat, TaughtShapes, grid

VERSION = 1
FILE_NAME = "camera.json"
GM = "GM"
MOST_SEATS = 6
LAG_RANGE_S = (-0.3, 0.8)  # from an eager group to a slow TV and a network camera together


@dataclass(frozen=True)
class PlayerSeat:
    box: Box
    player: str = ""  # unclaimed if empty
    taught: TaughtShapes = field(default_factory=dict)


HALVES = tuple(PlayerSeat(seat.box) for seat in grid(2, 1))


@dataclass(frozen=True)
class Profile:
    camera: str = ""
    quarter_turns: int = 0
    backend: str = ""
    mirror: bool = True
    seats: tuple[PlayerSeat, ...] = HALVES
    lag_s: float = 0.0  # add it to the beat before asking the reader

    def source(self) -> Source:
        return Source(self.camera, self.quarter_turns, self.backend)

    def reader_seats(self) -> tuple[Seat, ...]:
        return tuple(Seat(seat.box, seat.taught) for seat in self.seats)

    def shown(self, box: Box) -> Box:
        """From the camera's picture to the screen's, or back."""
        return Box(*(round(edge, 4) for edge in box.mirrored())) if self.mirror else box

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
        """A player who moves here frees their old seat, and brings their shapes. The GM may have several."""
        profile, taught = self, self.seats[number].taught
        for old, seat in enumerate(self.seats):
            if old != number and _plain(seat.player) == _plain(player) not in ("", _plain(GM)):
                profile, taught = profile.with_seat(old, PlayerSeat(seat.box)), seat.taught or taught
        return profile.with_seat(number, PlayerSeat(self.seats[number].box, player, taught))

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
    return profile


def save_profile(path: Path, profile: Profile) -> None:
    """All or nothing. A damaged file is kept beside the new one, and a newer one is never replaced."""
    text = msgspec.json.encode({"version": VERSION, **msgspec.to_builtins(profile)}) + b"\n"
    try:
        _set_aside_if_damaged(path)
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


def _set_aside_if_damaged(path: Path) -> None:
    try:
        _check(msgspec.convert(_read(path), Profile, strict=False))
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
        lengths = {len(example) for examples in seat.taught.values() for example in examples}
        if seat.taught and (len(lengths) != 1 or not all(seat.taught.get(shape) for shape in Gesture)):
            raise ValueError(f"seat {number} has incomplete shapes")


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
