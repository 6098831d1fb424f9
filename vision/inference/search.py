"""Finding hands: the palm model proposes regions, and the landmark model confirms them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import cv2
import numpy as np

from vision.core.frame import Pixels
from vision.inference.hands import Hand
from vision.inference.landmarker import Landmarker
from vision.inference.regions import Light, Region, around_hand
from vision.inference.shapes import shape_odds

MIN_PALM_SCORE = 0.3  # MediaPipe's own 0.5 loses many fists and edge-on hands
FAINT_PALM_SCORE = 0.08  # followed only when there is time to spare
PALMS_TRIED = 3  # in one region
MIN_PRESENCE = 0.5  # MediaPipe's own
HINT_PRESENCE = 0.1  # a skeleton this faint is still worth a second, better framed look
SURE_PRESENCE = 0.9
CLEAR = 0.9  # presence times confidence
FACE_SEARCH_PALMS = 6.0  # room for a whole face on either side of a hand
AT_FACE_SHARE = 0.8  # of a face's width; a palm is about 0.6 of it


class Effort(Enum):
    QUICK = auto()  # for hands that are large in the region
    USUAL = auto()
    HARD = auto()  # follows faint leads


class Framing(NamedTuple):
    """A change of framing and light. The models err differently in each."""

    scale: float = 1.0
    turn_deg: float = 0.0
    mirror: bool = False
    light: Light = Light.PLAIN

    def of(self, region: Region) -> Region:
        return region.varied(scale=self.scale, turn_deg=self.turn_deg, mirror=self.mirror, light=self.light)


# Of a hand that is found, to be averaged.
VIEWS = (Framing(), Framing(1.1, 0, True), Framing(1.0, 12, False, Light.LIFTED), Framing(1.05, -12, True))
# Of a place where a palm is likely but no hand fitted: its place is right more often than its direction.
RETRIES = (
    Framing(light=Light.TINTED),
    Framing(light=Light.WIPED),
    Framing(1.3, 0, True, Light.LIFTED),
    Framing(1.0, 90, False, Light.LIFTED),
    Framing(1.0, 180, False, Light.TINTED),
    Framing(1.0, 270, False, Light.LIFTED),
)


def look(landmarker: Landmarker, bgr: Pixels, region: Region) -> Hand:
    """Whatever fills the region, read as a hand. Check its `presence`."""
    skeleton = landmarker.skeleton(bgr, region)
    size_wh = bgr.shape[1], bgr.shape[0]
    return Hand(skeleton.joints_px, size_wh, skeleton.presence, shape_odds(skeleton), region.light)


def fitted(
    landmarker: Landmarker,
    bgr: Pixels,
    region: Region,
    view: Framing = VIEWS[0],
    min_presence: float = MIN_PRESENCE,
    passes: int = 3,
    enough: float = CLEAR,
) -> Hand | None:
    """The hand in or near a region, looked at again until it is well framed or clear `enough`."""
    for _ in range(passes):
        hand = replace(look(landmarker, bgr, view.of(region)), light=region.light)
        if hand.presence < HINT_PRESENCE or hand.clarity > enough or _frames_alike(region, hand.region):
            break
        region = hand.region
    return hand if hand.presence >= min_presence else None


def found(
    landmarker: Landmarker, bgr: Pixels, guess: Region, min_presence: float = MIN_PRESENCE
) -> Hand | None:
    """The hand near a rough guess. The quick model frames it first, or says that none is there."""
    rough = landmarker.skeleton(bgr, guess, quick=True)
    if rough.presence < HINT_PRESENCE:
        return None
    region = around_hand(rough.joints_px).varied(light=guess.light)
    return fitted(landmarker, bgr, region, min_presence=min_presence, passes=2)


def hands_in(
    landmarker: Landmarker, bgr: Pixels, region: Region, known: Sequence[Hand], effort: Effort = Effort.USUAL
) -> list[Hand]:
    """One palm search of a region: the hands in it that are not known yet."""
    hard = effort is Effort.HARD
    palms = landmarker.palms(
        bgr, region, FAINT_PALM_SCORE if hard else MIN_PALM_SCORE, quick=effort is Effort.QUICK
    )
    new: list[Hand] = []
    tried = 0
    for palm in palms[:PALMS_TRIED]:
        if any(is_same_place(palm.hand_region, hand.region) for hand in (*known, *new)):
            continue
        if tried and palm.score < MIN_PALM_SCORE:
            break
        wiped = region.light is Light.WIPED  # the lines that hid the palm would hide the fingers too
        hand = fitted(landmarker, bgr, palm.hand_region.varied(light=Light.WIPED if wiped else Light.PLAIN))
        if hard and not hand and not tried:
            hand = best_of(landmarker, bgr, (view.of(palm.hand_region) for view in RETRIES))
        tried += 1
        if hand and not any(map(hand.is_same_as, (*known, *new))):
            new.append(hand)
    return new


def best_of(landmarker: Landmarker, bgr: Pixels, regions: Iterable[Region]) -> Hand | None:
    """The hand in the most promising of several guessed regions. It needs no palm to be seen."""
    tries = []
    for region in regions:
        tries.append((landmarker.skeleton(bgr, region, quick=True), region.light))
        if tries[-1][0].presence >= SURE_PRESENCE:
            break
    best, light = max(tries, key=lambda tried: tried[0].presence)
    if best.presence < HINT_PRESENCE:
        return None
    return fitted(landmarker, bgr, around_hand(best.joints_px).varied(light=light))


def is_at_face(landmarker: Landmarker, bgr: Pixels, hand: Hand) -> bool:
    """Whether it props a chin or a cheek. A hand held out before a face looks larger than that."""
    # The hand is painted out first, because the face model can take a bare fist for a face.
    spot, handless = hand.region, bgr.copy()
    outline = cv2.convexHull(hand.joints_px[:, :2].astype(np.int32))
    cv2.fillConvexPoly(handless, outline, cv2.mean(spot.cut(bgr, 8))[2::-1])
    face = landmarker.face(
        handless, Region(spot.x, spot.y - hand.palm_px / 2, FACE_SEARCH_PALMS * hand.palm_px)
    )
    if face is None or hand.palm_px > AT_FACE_SHARE * face.side:
        return False
    x, y = hand.knuckles_px
    return abs(x - face.x) < face.side / 2 and -face.side / 2 < y - face.y < face.side


def _frames_alike(first: Region, second: Region) -> bool:
    """Within the errors of framing that the classifier was fitted with."""
    return (
        math.hypot(first.x - second.x, first.y - second.y) < 0.1 * second.side
        and 0.8 < first.side / second.side < 1.3
        and math.cos(first.turn_rad - second.turn_rad) > math.cos(math.radians(30))
    )


def is_same_place(first: Region, second: Region) -> bool:
    return math.hypot(first.x - second.x, first.y - second.y) < 0.25 * min(first.side, second.side)
