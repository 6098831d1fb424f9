"""Finding hands in a picture: propose regions, then let the landmark model confirm them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.frame import Pixels
from vision.hands import Hand
from vision.landmarker import Landmarker, shared_landmarker
from vision.regions import Region
from vision.shapes import shape_odds

MIN_PALM_SCORE = 0.25
MIN_PRESENCE = 0.5


def look(landmarker: Landmarker, bgr: Pixels, region: Region) -> Hand:
    """Whatever fills the region, read as a hand. Check its `presence`."""
    skeleton = landmarker.skeleton(bgr, region)
    return Hand(skeleton.joints_px, (bgr.shape[1], bgr.shape[0]), skeleton.presence, shape_odds(skeleton))


def hands_in(landmarker: Landmarker, bgr: Pixels, region: Region, known: Sequence[Hand]) -> list[Hand]:
    """One palm search of a region: the hands in it that are not known yet."""
    found: list[Hand] = []
    for palm in landmarker.palms(bgr, region, MIN_PALM_SCORE)[:3]:
        spot = palm.hand_region
        taken = (hand.region for hand in (*known, *found))
        if any(np.hypot(spot.x - r.x, spot.y - r.y) < 0.25 * min(r.side, spot.side) for r in taken):
            continue
        hand = look(landmarker, bgr, spot)
        if hand.presence > 0.1:
            hand = look(landmarker, bgr, hand.region)
        if hand.presence >= MIN_PRESENCE and not any(map(hand.is_same_as, (*known, *found))):
            found.append(hand)
    return found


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
