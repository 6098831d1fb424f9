"""Where each player's hand appears. A seat is a place in the picture, never a left or right hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.gestures import Gesture

# A player's own shapes: for each throw, a few examples as the classifier's feature vectors.
TaughtShapes = dict[Gesture, list[list[float]]]


class PictureBox(NamedTuple):
    """From 0 to 1 in the unmirrored picture."""

    x0: float
    y0: float
    x1: float
    y1: float

    def holds(self, x: float, y: float) -> bool:
        return self.x0 <= x < self.x1 and self.y0 <= y < self.y1

    def mirrored(self) -> "PictureBox":
        return PictureBox(1 - self.x1, self.y0, 1 - self.x0, self.y1)


@dataclass(frozen=True)
class Seat:
    box: PictureBox
    taught: TaughtShapes = field(default_factory=dict)
    lag_s: float = 0.0  # from the beat to this seat's hand landing in the picture
    takes_held: bool = False  # any shape that is shown counts, thrown or not
    habits: TaughtShapes = field(default_factory=dict)  # this player's way of making some of the usual shapes


def are_in_rows(seats: Sequence[Seat]) -> bool:
    """Whether one seat is wholly above another in the picture, as when the camera looks down on a table."""
    return any(upper.box.y1 <= lower.box.y0 for upper in seats for lower in seats)


def grid(columns: int, rows: int) -> tuple[Seat, ...]:
    """Equal seats in reading order."""
    return tuple(
        Seat(PictureBox(x / columns, y / rows, (x + 1) / columns, (y + 1) / rows))
        for y in range(rows)
        for x in range(columns)
    )
