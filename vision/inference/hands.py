"""A hand that was found in a picture."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.core.gestures import Gesture
from vision.core.seats import PictureBox
from vision.inference.features import KNUCKLES, palm_size, pose_features
from vision.inference.regions import Floats, Light, Region, around_hand
from vision.inference.shapes import SHAPES

MIN_CONFIDENCE = 0.5  # a shape is named only if it is likelier than not that this is a hand, and makes it
SAME_HAND = 0.25  # skeletons whose joints lie closer than this share of their region are one hand


@dataclass(frozen=True, eq=False)
class Hand:
    joints_px: Floats  # (21, 3) in MediaPipe's order
    picture_wh: tuple[int, int]
    presence: float  # 0 to 1: that this is a hand at all
    odds: Floats  # (4,) in the order of SHAPES
    light: Light = Light.PLAIN  # in which it was seen

    @property
    def gesture(self) -> Gesture | None:
        """None for a shape that is no throw, and when unsure."""
        return SHAPES[int(self.odds.argmax())] if self.clarity >= MIN_CONFIDENCE else None

    @cached_property
    def is_fist(self) -> bool:
        return SHAPES[int(self.odds.argmax())] is Gesture.ROCK

    @cached_property
    def confidence(self) -> float:
        """In the likeliest shape, which may be "no throw"."""
        return float(self.odds.max())

    @property
    def clarity(self) -> float:
        return self.presence * self.confidence

    @property
    def box(self) -> PictureBox:
        flat = (self.joints_px[:, :2] / self.picture_wh).clip(0, 1)
        return PictureBox(*flat.min(0).tolist(), *flat.max(0).tolist())

    @cached_property
    def wrist(self) -> tuple[float, float]:
        """From 0 to just under 1, so that some seat of a full grid always holds it."""
        x, y = (self.joints_px[0, :2] / self.picture_wh).clip(0, 0.9999).tolist()
        return x, y

    @cached_property
    def features(self) -> list[float]:
        """The pose, as `taught.py` takes it."""
        return [round(value, 3) for value in pose_features(self.joints_px).tolist()]

    @cached_property
    def region(self) -> Region:
        return around_hand(self.joints_px).varied(light=self.light)

    @cached_property
    def palm_px(self) -> float:
        return float(palm_size(self.joints_px))

    @property
    def knuckles_px(self) -> tuple[float, float]:
        """Their middle, which opening the fingers does not move."""
        x, y = self.joints_px[KNUCKLES, :2].mean(0).tolist()
        return x, y

    def palms_from(self, other: "Hand") -> float:
        return math.dist(self.knuckles_px, other.knuckles_px) / max(self.palm_px, other.palm_px)

    def is_same_as(self, other: "Hand") -> bool:
        """MediaPipe can fit two skeletons to one fist: facing opposite ways, or one on a mere knuckle."""
        mine, theirs = self.joints_px[:, :2], other.joints_px[:, :2]
        apart_px = float(np.linalg.norm(mine.mean(0) - theirs.mean(0)))
        small, large = sorted((self, other), key=lambda hand: hand.palm_px)
        if small.palm_px < large.palm_px / 2:
            return apart_px < large.palm_px / 2
        return apart_px < SAME_HAND * min(self.region.side, other.region.side)
