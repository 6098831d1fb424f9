"""What a video shows: people, their arms, and the labels that say what they threw."""

from dataclasses import dataclass, field
from typing import Literal

from tools.render.motion import Keyframe
from tools.render.sprites import Appearance

Point = tuple[float, float]


@dataclass(frozen=True)
class Arm:
    """Places are fractions of the picture. Angles are clockwise from straight up."""

    look: Appearance
    wrist: Point
    angle_deg: float
    keys: tuple[Keyframe, ...]
    shoulder: Point | None = None
    thumb_left: bool = False
    turn_deg: float = 12.0
    size: float = 1.0


@dataclass(frozen=True)
class Body:
    look: Appearance
    centre_x: float
    hanging: tuple[int, ...]  # arms that hang behind the table: -1 on the left of the picture, 1 on the right
    size: float = 1.0


@dataclass(frozen=True)
class ThrowLabel:
    at_s: float
    seats: tuple[str | None, ...]
    note: str | None = None


@dataclass(frozen=True)
class Staging:
    """The camera faces the players across the table ("room") or looks down on it ("table")."""

    name: str
    length_s: float
    arms: tuple[Arm, ...]  # furthest first
    throws: tuple[ThrowLabel, ...]
    bodies: tuple[Body, ...] = ()
    view: Literal["room", "table"] = "room"
    layout: str = "2x1"
    size_px: tuple[int, int] = (800, 450)
    height_cm: float = 62.0
    exposure: float = 1.0
    shake_cm: float = 0.0  # of a camera that is held in the hand
    spans_s: dict[str, tuple[float, float]] = field(default_factory=dict)

    @property
    def px_per_cm(self) -> float:
        return self.size_px[1] / self.height_cm

    def labels(self) -> dict[str, object]:
        throws = [
            {"at": throw.at_s, "seats": list(throw.seats), **({"note": throw.note} if throw.note else {})}
            for throw in self.throws
        ]
        return {
            "version": 1,
            "file": f"{self.name}.mp4",
            "layout": self.layout,
            "rendered": True,
            **{name: list(span) for name, span in self.spans_s.items()},
            "throws": throws,
        }
