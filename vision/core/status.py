"""How the camera is doing, in words for the table."""

from dataclasses import dataclass
from enum import StrEnum


class Condition(StrEnum):
    STARTING = "starting"  # a picture may already show, but hands are not read yet
    LIVE = "live"
    NO_CAMERA = "no_camera"
    BUSY = "busy"
    NOT_ALLOWED = "not_allowed"  # by the system, or not yet
    BLACK = "black"
    FROZEN = "frozen"
    LOST = "lost"
    ENDED = "ended"


@dataclass(frozen=True)
class Status:
    condition: Condition
    message: str  # what happened and the cure; empty when live
    name: str
    size_wh: tuple[int, int] | None = None
    fps: float = 0.0  # as measured; 0 until known
