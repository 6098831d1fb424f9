"""What a video shows: people, their arms, and the labels that say what they threw."""

from dataclasses import dataclass, field
from typing import Literal

from tools.render.motion import Key
from tools.render.sprites import Look

Point = tuple[float, float]


@dataclass(frozen=True)
class Arm:
    """Places are fractions of the picture. Angles are clockwise from straight up."""

    look: Look
    wrist: Point
    angle_deg: float
    keys: tuple[Key, ...]
    shoulder: Point | None = None
    thumb_left: bool = False
    turn_deg: float = 12.0
    size: float = 1.0


@dataclass(frozen=True)
class Body:
    look: Look
    centre_x: float
    hanging: tuple[int, ...]  # arms that hang behind the table: -1 on the left of the picture, 1 on the right
    size: float = 1.0


@dataclass(frozen=True)
class Throw:
    at_s: float
    seats: tuple[str | None, ...]
    note: str | None = None


@dataclass(frozen=True)
class Scene:
    """The camera faces the players across the table ("room") or looks down on it ("table")."""

    name: str
    length_s: float
    arms: tuple[Arm, ...]  # furthest first
    throws: tuple[Throw, ...]
    bodies: tuple[Body, ...] = ()
    view: Literal["room", "table"] = "room"
    layout: str = "2x1"
    size_px: tuple[int, int] = (800, 450)
    height_cm: float = 62.0
    exposure: float = 1.0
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
