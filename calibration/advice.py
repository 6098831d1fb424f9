"""What would help the camera read each seat, in plain words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import mean, median

from vision.core.seats import PictureBox
from vision.core.snapshot import WHOLE_PICTURE, SeenHand, Snapshot

# The first four sit just outside what 97% of 120 HaGRID photos of people at home measure, so that an
# ordinary room gets no advice.
DARK_LEVEL = 60  # of 255
BACKLIT_SHARE = 0.35  # of the level behind the hand
SMALL_PALM_PX = 24
BLURRED = 0.28
GLARE_LEVEL = 180  # of 255: a window or a lamp; against anything dimmer, a dark hand is just a dark hand
EDGE = 0.005  # of the picture: a fingertip this near its edge has probably left it
SLOW_FPS = 14  # under it, fewer than three frames show a hand in the 0.2 s after it lands


class Code(StrEnum):
    NO_HANDS = "no_hands"
    TOO_DARK = "too_dark"
    BACKLIT = "backlit"
    TOO_FAR = "too_far"
    CUT_OFF = "cut_off"
    BLURRED = "blurred"
    SLOW_CAMERA = "slow_camera"


_ADVICE = {
    Code.NO_HANDS: "No hand was seen. Hold one up, open and facing the camera.",
    Code.TOO_DARK: "It is too dark. Turn on a lamp that shines on the hands.",
    Code.BACKLIT: "The light is behind the hand. Draw the curtain, or turn the camera away from the light.",
    Code.TOO_FAR: "The hand is too far away. Throw nearer the camera, or bring it closer.",
    Code.CUT_OFF: "The picture cuts the hand off. Throw nearer the middle, or move the camera back.",
    Code.BLURRED: "The hand is blurred. Wipe the lens, check the focus, or add light.",
    Code.SLOW_CAMERA: "The camera is too slow to catch a throw. Add light, or try another USB port.",
}


@dataclass(frozen=True)
class Problem:
    code: Code
    seat: int | None = None  # None if it concerns the whole table

    @property
    def advice(self) -> str:
        return _ADVICE[self.code]


def find_problems(snapshots: Sequence[Snapshot], seats: Sequence[PictureBox], fps: float) -> list[Problem]:
    """A problem that every seat has is given once, for the table. An `fps` of 0 is not known yet."""
    problems = [Problem(Code.SLOW_CAMERA)] if 0 < fps < SLOW_FPS else []
    if not snapshots:
        return problems
    by_seat = [list(_faults(snapshots, box)) for box in seats]
    if not seats:
        by_seat = [[Code.NO_HANDS, *([Code.TOO_DARK] if _is_dark(snapshots, WHOLE_PICTURE) else [])]]
    shared = [code for code in by_seat[0] if all(code in codes for codes in by_seat)]
    problems += [Problem(code) for code in shared]
    return problems + [
        Problem(code, seat) for seat, codes in enumerate(by_seat) for code in codes if code not in shared
    ]


def _is_dark(snapshots: Sequence[Snapshot], box: PictureBox) -> bool:
    hands = [hand for snapshot in snapshots if (hand := snapshot.hand_in(box))]
    # A well-lit hand over a black cloth needs no lamp.
    lit_hand = bool(hands) and median(hand.level for hand in hands) >= DARK_LEVEL
    return not lit_hand and median(snapshot.level_in(box) for snapshot in snapshots) < DARK_LEVEL


def _faults(snapshots: Sequence[Snapshot], box: PictureBox) -> Iterator[Code]:
    if dark := _is_dark(snapshots, box):
        yield Code.TOO_DARK
    hands = [hand for snapshot in snapshots if (hand := snapshot.hand_in(box))]
    if not hands:
        yield Code.NO_HANDS
        return
    if mean(map(_is_backlit, hands)) > 0.5:
        yield Code.BACKLIT
    if median(hand.palm_px for hand in hands) < SMALL_PALM_PX:
        yield Code.TOO_FAR
    if mean(min(hand.box) < EDGE or max(hand.box) > 1 - EDGE for hand in hands) > 0.5:
        yield Code.CUT_OFF
    # A pumping hand is always blurred, so judge by its better moments.
    if not dark and mean(hand.sharpness < BLURRED for hand in hands) > 0.75:
        yield Code.BLURRED


def _is_backlit(hand: SeenHand) -> bool:
    return hand.behind_level >= GLARE_LEVEL and hand.level < BACKLIT_SHARE * hand.behind_level
