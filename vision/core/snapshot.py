"""Every hand in one frame and the light on it, as plain values that set-up can judge without the picture."""

from dataclasses import dataclass

from game.core.gestures import Gesture
from vision.core.seats import PictureBox

WHOLE_PICTURE = PictureBox(0.0, 0.0, 1.0, 1.0)


@dataclass(frozen=True)
class SeenHand:
    box: PictureBox
    wrist: tuple[float, float]
    knuckle: tuple[float, float]  # the middle finger's: with the wrist, it places a hand whatever its shape
    palm_px: float  # wrist to knuckles
    presence: float  # 0 to 1: that it is a hand at all
    gesture: Gesture | None
    features: list[float]
    level: float  # 0 to 255: the hand's highlights
    behind_level: float  # 0 to 255: the bright part of what surrounds it
    sharpness: float  # 0 to 1


@dataclass(frozen=True)
class Snapshot:
    time_s: float
    size_wh: tuple[int, int]
    hands: tuple[SeenHand, ...]
    levels: list[list[int]]  # the picture as a coarse grid of rows, 0 to 255

    def hand_in(self, box: PictureBox) -> SeenHand | None:
        """The likeliest thrower there."""
        return next((hand for hand in self.hands if box.holds(*hand.wrist)), None)

    def level_in(self, box: PictureBox) -> int:
        """Of its brighter parts, so that dark clothes or a dark cloth do not pass for a dark room."""
        rows, columns = len(self.levels), len(self.levels[0])
        inside = sorted(
            level
            for row in self.levels[int(box.y0 * rows) : int(box.y1 * rows) + 1]
            for level in row[int(box.x0 * columns) : int(box.x1 * columns) + 1]
        )
        return inside[len(inside) * 95 // 100]
