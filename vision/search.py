"""Finding hands in a picture: propose regions, then let the landmark model confirm them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from vision.frame import Pixels
from vision.hands import Hand
from vision.landmarker import Landmarker, shared_landmarker
from vision.regions import Region, around_hand
from vision.shapes import shape_odds

MIN_PALM_SCORE = 0.2
PALMS_TRIED = 3  # in one region
MIN_PRESENCE = 0.5
HINT_PRESENCE = 0.1  # a skeleton this faint is still worth a second, better framed look


class View(NamedTuple):
    """A small change of framing. The model errs differently in each, so their average is better."""

    scale: float = 1.0
    turn_deg: float = 0.0
    mirror: bool = False
    gamma: float = 1.0


VIEWS = (View(), View(1.1, 0, True), View(1.0, 12, False, 0.75), View(1.05, -12, True, 0.75))


def look(landmarker: Landmarker, bgr: Pixels, region: Region) -> Hand:
    """Whatever fills the region, read as a hand. Check its `presence`."""
    skeleton = landmarker.skeleton(bgr, region)
    return Hand(skeleton.joints_px, (bgr.shape[1], bgr.shape[0]), skeleton.presence, shape_odds(skeleton))


def fitted(landmarker: Landmarker, bgr: Pixels, region: Region, view: View = VIEWS[0]) -> Hand | None:
    """The hand in or near a region, looked at again until it is well framed."""
    for _ in range(3):
        hand = look(landmarker, bgr, region.varied(**view._asdict()))
        if hand.presence < HINT_PRESENCE:
            return None
        if _frames_alike(region, hand.region):
            break
        region = hand.region
    return hand if hand.presence >= MIN_PRESENCE else None


def hands_in(landmarker: Landmarker, bgr: Pixels, region: Region, known: Sequence[Hand]) -> list[Hand]:
    """One palm search of a region: the hands in it that are not known yet."""
    found: list[Hand] = []
    for palm in landmarker.palms(bgr, region, MIN_PALM_SCORE)[:PALMS_TRIED]:
        if any(_same_place(palm.hand_region, hand.region) for hand in (*known, *found)):
            continue
        hand = fitted(landmarker, bgr, palm.hand_region)
        if hand and not any(map(hand.is_same_as, (*known, *found))):
            found.append(hand)
    return found


def probed(landmarker: Landmarker, bgr: Pixels, regions: Iterable[Region]) -> Hand | None:
    """A hand that roughly fills one of the regions, any way up. It finds hands whose palm cannot be seen."""
    turned = (region.varied(turn_deg=turn) for region in regions for turn in (0, 90, 180, 270))
    best = max((landmarker.skeleton(bgr, r, quick=True) for r in turned), key=lambda s: s.presence)
    return fitted(landmarker, bgr, around_hand(best.joints_px)) if best.presence >= HINT_PRESENCE else None


def find_hands(bgr: Pixels, landmarker: Landmarker | None = None) -> list[Hand]:
    """Every hand in one picture, likeliest thrower first. Takes up to about 0.3 s.

    Each has a `box` and `wrist` (0 to 1), a `gesture` with its `confidence`, and the `features`
    that `vision.taught` learns from. `bgr` is (height, width, 3), upright and unmirrored.
    """
    landmarker = landmarker or shared_landmarker()
    height, width = bgr.shape[:2]
    whole = Region(width / 2, height / 2, max(width, height))
    views = [whole, whole.varied(scale=1.5, turn_deg=180), whole.varied(turn_deg=90, gamma=0.6)]
    views += [
        replace(whole, x=width * x, y=height * y, side=whole.side * 0.55)
        for x in (0.25, 0.75)
        for y in (0.3, 0.7)
    ]
    hands: list[Hand] = []
    for view in views:
        hands += hands_in(landmarker, bgr, view, hands)
    return sorted(hands, key=lambda hand: -hand.presence * hand.region.side)


def _frames_alike(first: Region, second: Region) -> bool:
    """Within the errors of framing that the classifier was fitted with."""
    return (
        math.hypot(first.x - second.x, first.y - second.y) < 0.1 * second.side
        and 0.8 < first.side / second.side < 1.3
        and math.cos(first.turn_rad - second.turn_rad) > math.cos(math.radians(30))
    )


def _same_place(first: Region, second: Region) -> bool:
    return math.hypot(first.x - second.x, first.y - second.y) < 0.25 * min(first.side, second.side)
