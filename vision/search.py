"""Finding hands in a picture: propose regions, then let the landmark model confirm them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.frame import Pixels
from vision.hands import Hand
from vision.landmarker import Landmarker, Palm, shared_landmarker
from vision.regions import Region, around_hand
from vision.shapes import shape_odds

MIN_PALM_SCORE = 0.3
PALMS_TRIED = 3  # in one region
MIN_PRESENCE = 0.5
HINT_PRESENCE = 0.1  # a skeleton this faint is still worth a second, better framed look
SURE_PRESENCE = 0.9

# For a single picture, where there is more time than in play.
FAINT_PALM_SCORE = 0.08
SURE_PALM_SCORE = 0.8
MIN_SUPPORT, SURE_SUPPORT = 0.15, 1.0  # the palm scores of one place, summed over all views
PICTURE_BUDGET_MS = 240  # no doubtful place is begun after this; one takes up to 100 ms
PART_SHARE = 0.6  # of the picture's longer side


class View(NamedTuple):
    """A small change of framing. The model errs differently in each, so their average is better."""

    scale: float = 1.0
    turn_deg: float = 0.0
    mirror: bool = False
    gamma: float = 1.0


# Each shows the palm model hands that it misses in the others.
OVERVIEWS = (View(), View(1.0, 45, True, 0.5), View(1.6, 180, False, 0.7), View(1.0, 270, False, 0.5))
VIEWS = (View(), View(1.1, 0, True), View(1.0, 12, False, 0.75), View(1.05, -12, True, 0.75))


def look(landmarker: Landmarker, bgr: Pixels, region: Region) -> Hand:
    """Whatever fills the region, read as a hand. Check its `presence`."""
    skeleton = landmarker.skeleton(bgr, region)
    return Hand(skeleton.joints_px, (bgr.shape[1], bgr.shape[0]), skeleton.presence, shape_odds(skeleton))


def fitted(
    landmarker: Landmarker,
    bgr: Pixels,
    region: Region,
    view: View = VIEWS[0],
    min_presence: float = MIN_PRESENCE,
) -> Hand | None:
    """The hand in or near a region, looked at again until it is well framed."""
    for _ in range(3):
        hand = look(landmarker, bgr, region.varied(**view._asdict()))
        if hand.presence < HINT_PRESENCE or _frames_alike(region, hand.region):
            break
        region = hand.region
    return hand if hand.presence >= min_presence else None


def hands_in(
    landmarker: Landmarker, bgr: Pixels, region: Region, known: Sequence[Hand], *, hard: bool = False
) -> list[Hand]:
    """One palm search of a region: the hands in it that are not known yet. `hard` follows faint leads."""
    found: list[Hand] = []
    tried = 0
    for palm in landmarker.palms(bgr, region, FAINT_PALM_SCORE if hard else MIN_PALM_SCORE)[:PALMS_TRIED]:
        if any(_same_place(palm.hand_region, hand.region) for hand in (*known, *found)):
            continue
        if tried and palm.score < MIN_PALM_SCORE:
            break
        hand = fitted(landmarker, bgr, palm.hand_region)
        if hard and not hand and not tried:
            hand = probed(landmarker, bgr, palm.hand_region.varied(turn_deg=45))
        tried += 1
        if hand and not any(map(hand.is_same_as, (*known, *found))):
            found.append(hand)
    return found


def probed(landmarker: Landmarker, bgr: Pixels, region: Region) -> Hand | None:
    """A hand that roughly fills a region, any way up. It finds hands whose palm cannot be seen."""
    turned = (region.varied(turn_deg=turn) for turn in (0, 90, 180, 270))
    return _best_of(landmarker, bgr, turned)


def find_hands(bgr: Pixels, landmarker: Landmarker | None = None) -> list[Hand]:
    """Every hand in one picture, likeliest thrower first. Takes up to about 0.3 s.

    Each has a `box` and `wrist` (0 to 1), a `gesture` with its `confidence`, and the `features`
    that `vision.taught` learns from. `bgr` is (height, width, 3), upright and unmirrored.
    """
    landmarker = landmarker or shared_landmarker()
    stop_ms = landmarker.work_ms + PICTURE_BUDGET_MS
    height, width = bgr.shape[:2]
    whole = Region(width / 2, height / 2, max(width, height))
    palms = [
        palm
        for view in OVERVIEWS
        for palm in landmarker.palms(bgr, whole.varied(**view._asdict()), FAINT_PALM_SCORE)
    ]
    if not any(palm.score > SURE_PALM_SCORE and palm.hand_region.side > whole.side / 3 for palm in palms):
        palms += [
            palm for part in _parts(width, height) for palm in landmarker.palms(bgr, part, FAINT_PALM_SCORE)
        ]
    found: dict[Hand, float] = {}
    for lead in _leads(palms):
        support = sum(palm.score for palm in lead)
        # Plain hands are always read, however many there are; the budget is for doubtful ones.
        if support < SURE_SUPPORT and (landmarker.work_ms > stop_ms or (found and support < MIN_SUPPORT)):
            break
        if any(_same_place(lead[0].hand_region, hand.region) for hand in found):
            continue
        hand = _best_fit(landmarker, bgr, lead)
        if hand and not any(map(hand.is_same_as, found)):
            hand = _confirmed(landmarker, bgr, hand)
            if hand.presence >= MIN_PRESENCE:
                found[hand] = support * hand.presence * hand.palm_px
    if not found and (hand := probed(landmarker, bgr, whole.varied(scale=0.7, gamma=0.7))):
        hand = _confirmed(landmarker, bgr, hand)
        return [hand] if hand.presence >= SURE_PRESENCE else []
    return sorted(found, key=lambda hand: -found[hand])


def _parts(width: int, height: int) -> list[Region]:
    """Overlapping squares that cover a picture, in which a far hand is large enough to be seen."""
    side = PART_SHARE * max(width, height)
    xs, ys = ((side / 2, n - side / 2) if n > 1.1 * side else (n / 2,) for n in (width, height))
    return [Region(x, y, side, gamma=0.7) for x in xs for y in ys]


def _leads(palms: list[Palm]) -> list[list[Palm]]:
    """Palms grouped by place, the best supported place first."""
    leads: list[list[Palm]] = []
    for palm in sorted(palms, key=lambda palm: -palm.score):
        lead = next((lead for lead in leads if _same_place(lead[0].hand_region, palm.hand_region)), None)
        if lead:
            lead.append(palm)
        else:
            leads.append([palm])
    return sorted(leads, key=lambda lead: -sum(palm.score for palm in lead))


def _best_fit(landmarker: Landmarker, bgr: Pixels, lead: list[Palm]) -> Hand | None:
    """A palm's place is more often right than its direction, so a poor fit is tried in other ways."""
    region = lead[0].hand_region
    first = fitted(landmarker, bgr, region)
    if first and first.clarity >= SURE_PRESENCE:
        return first
    others = [palm.hand_region.varied(gamma=0.6) for palm in lead[1:3]]
    others += [region.varied(turn_deg=turn, gamma=0.6) for turn in (0, 90, 180, 270)]
    second = _best_of(landmarker, bgr, others)
    return max(filter(None, (first, second)), key=lambda hand: hand.presence, default=None)


def _best_of(landmarker: Landmarker, bgr: Pixels, regions: Iterable[Region]) -> Hand | None:
    best = max((landmarker.skeleton(bgr, region, quick=True) for region in regions), key=lambda s: s.presence)
    if best.presence < HINT_PRESENCE:
        return None
    return fitted(landmarker, bgr, around_hand(best.joints_px), View(gamma=0.7))


def _confirmed(landmarker: Landmarker, bgr: Pixels, hand: Hand) -> Hand:
    """The hand with its shape and presence averaged over the other views."""
    looks = [hand]
    for view in VIEWS[1:]:
        looks.append(look(landmarker, bgr, hand.region.varied(**view._asdict())))
        if all(seen.clarity >= SURE_PRESENCE and seen.gesture is hand.gesture for seen in looks):
            break
    presences = np.array([seen.presence for seen in looks])
    odds = np.average([seen.odds for seen in looks], 0, presences**2)
    return replace(looks[int(presences.argmax())], presence=float(presences.mean()), odds=odds)


def _frames_alike(first: Region, second: Region) -> bool:
    """Within the errors of framing that the classifier was fitted with."""
    return (
        math.hypot(first.x - second.x, first.y - second.y) < 0.1 * second.side
        and 0.8 < first.side / second.side < 1.3
        and math.cos(first.turn_rad - second.turn_rad) > math.cos(math.radians(30))
    )


def _same_place(first: Region, second: Region) -> bool:
    return math.hypot(first.x - second.x, first.y - second.y) < 0.25 * min(first.side, second.side)
