"""Every hand in a single picture, where there is more time than in play but no motion to say where.

One look at a dark or blurred hand proves little. So each likely place is looked at in many sizes, turns
and lights, and the looks that fit one hand vote on whether it is there and what shape it makes.
"""

import math
from dataclasses import replace
from itertools import cycle, product
from statistics import fmean

import numpy as np

from vision.core.frame import Pixels
from vision.inference.hands import Hand
from vision.inference.landmarker import Landmarker, Palm, shared_landmarker
from vision.inference.regions import Light, Region
from vision.inference.search import (
    CLEAR,
    FAINT_PALM_SCORE,
    HINT_PRESENCE,
    MIN_PRESENCE,
    SURE_PRESENCE,
    VIEWS,
    Framing,
    fitted,
    is_same_place,
    look,
)

THOROUGH_MS, QUICK_MS = 1800, 330  # no sweep is begun after this
SURE_PALM_SCORE = 0.8
MIN_SUPPORT, FAIR_SUPPORT, SURE_SUPPORT = 0.15, 0.7, 2.0  # one place's palm scores, summed over all views
SUPPORT_REACH = 0.3  # of a hand's region
PART_SHARE = 0.6  # of the picture's longer side
MAX_LEADS = 8
FITS_TRIED = 2  # of a sweep's best
WITNESSES = 3  # a hand's presence is the mean of so many of its best looks
LARGEST_FIT = 1.3  # of the clearest look; a larger skeleton has taken in an arm or a face
CERTAIN_PRESENCE = 0.97  # a cheek seldom reaches it, and the face model can take a hand for a face
FACE_SEARCHES_PALMS = (5, 12)  # a false hand may be all of a face, or only its chin
FACE_REACH = 0.6  # of a face's width, from its middle

PLAIN, LIFTED, TINTED, NEGATIVE = Light.PLAIN, Light.LIFTED, Light.TINTED, Light.NEGATIVE
# Of a whole picture, and of its parts. Each shows the palm model hands that it misses in the others.
OVERVIEWS = (
    Framing(),
    Framing(1, 45, True, LIFTED),
    Framing(1.6, 180),
    Framing(1.1, 270, False, TINTED),
    Framing(1.3, 0, True),
)
PART_VIEWS = (Framing(light=LIFTED), Framing(1, 270, False, NEGATIVE))
# Of a place where a palm may be. A faint palm is usually found too small, and facing any way.
SWEEP = tuple(
    Framing(scale, turn_deg + 30 * (scale > 1), scale > 1, light)
    for (scale, turn_deg), light in zip(
        product((1.0, 1.45), range(0, 360, 60)),
        cycle((PLAIN, LIFTED, NEGATIVE, LIFTED, PLAIN, TINTED, NEGATIVE)),
    )
)
# Of a hand that the first vote leaves in doubt.
SECOND_OPINIONS = (
    Framing(1.15, 30, False, LIFTED),
    Framing(1.15, -30, True),
    Framing(1, -60, False, TINTED),
    Framing(1, 60, True, NEGATIVE),
    Framing(1.3),
    Framing(0.9, 0, True, LIFTED),
)


def find_hands(bgr: Pixels, landmarker: Landmarker | None = None, budget_ms: int = THOROUGH_MS) -> list[Hand]:
    """Likeliest thrower first. `bgr` is (height, width, 3), upright and unmirrored."""
    landmarker = landmarker or shared_landmarker()
    stop_ms = landmarker.work_ms + budget_ms
    height, width = bgr.shape[:2]
    whole = Region(width / 2, height / 2, max(width, height))
    palms = _palms(landmarker, bgr, whole)
    looks = _looks(landmarker, bgr, whole, _leads(palms), stop_ms)
    support = {hand: _support(hand, palms) for hand in _elected(looks)}
    hands: list[Hand] = []
    # The thrower is likelier to be plain to see, and near.
    for hand in sorted(support, key=lambda h: -min(support[h], SURE_SUPPORT) * h.presence * h.palm_px):
        if _is_believed(landmarker, bgr, hand, support[hand]) and not any(map(hand.is_same_as, hands)):
            hands.append(hand)
    return hands


def _palms(landmarker: Landmarker, bgr: Pixels, whole: Region) -> list[Palm]:
    palms = [palm for view in OVERVIEWS for palm in landmarker.palms(bgr, view.of(whole), FAINT_PALM_SCORE)]
    if any(palm.score > SURE_PALM_SCORE and palm.hand_region.side > whole.side / 3 for palm in palms):
        return palms
    # In overlapping parts, a far hand is large enough to be seen.
    side = PART_SHARE * whole.side
    ys, xs = ((side / 2, n - side / 2) if n > 1.1 * side else (n / 2,) for n in bgr.shape[:2])
    parts = (view.of(Region(x, y, side)) for x, y, view in product(xs, ys, PART_VIEWS))
    return palms + [palm for part in parts for palm in landmarker.palms(bgr, part, FAINT_PALM_SCORE)]


def _leads(palms: list[Palm]) -> list[Region]:
    """The places where palms were seen, the best supported first."""
    support: dict[Region, float] = {}
    for palm in sorted(palms, key=lambda palm: -palm.score):
        lead = next((lead for lead in support if is_same_place(lead, palm.hand_region)), palm.hand_region)
        support[lead] = support.get(lead, 0) + palm.score
    leads = sorted(support, key=lambda lead: -support[lead])
    return [lead for lead in leads[:MAX_LEADS] if support[lead] >= MIN_SUPPORT]


def _looks(
    landmarker: Landmarker, bgr: Pixels, whole: Region, leads: list[Region], stop_ms: int
) -> list[Hand]:
    """A few at each lead, a sweep where those found no sure hand, and more at hands still in doubt."""
    looks: list[Hand] = []
    found: list[Region] = []  # a sweep of these would only add looks upside down, which see fists
    for lead in leads:
        if not _is_among(lead, found) and (hand := fitted(landmarker, bgr, lead, enough=1)):
            looks += [hand, *(look(landmarker, bgr, view.of(hand.region)) for view in VIEWS[1:WITNESSES])]
            if all(seen.presence >= SURE_PRESENCE for seen in looks[-WITNESSES:]):
                found.append(hand.region)
    # A hand that fills the picture is too large for the palm model.
    for lead in leads if found else [*leads, whole.varied(scale=0.55)]:
        if landmarker.work_ms < stop_ms and not _is_among(lead, found):
            looks += _swept(landmarker, bgr, lead)
    for hand in _elected(looks):
        settled = hand.clarity >= CLEAR and _is_among(hand.region, found)
        if hand.presence >= MIN_PRESENCE / 2 and not settled:
            place = replace(hand.region, light=PLAIN)
            looks += (look(landmarker, bgr, view.of(place)) for view in SECOND_OPINIONS)
    return looks


def _is_among(lead: Region, places: list[Region]) -> bool:
    return any(is_same_place(lead, place) for place in places)


def _swept(landmarker: Landmarker, bgr: Pixels, lead: Region) -> list[Hand]:
    """The quick model is no use here: it overlooks blurred fists, and its looks cannot vote."""
    looks = sorted((look(landmarker, bgr, view.of(lead)) for view in SWEEP), key=lambda seen: -seen.presence)
    hints = [seen.region for seen in looks[:FITS_TRIED] if seen.presence >= HINT_PRESENCE]
    fits = (fitted(landmarker, bgr, hint, min_presence=0, passes=2, enough=1) for hint in hints)
    return [*looks, *filter(None, fits)]


def _elected(looks: list[Hand]) -> list[Hand]:
    """One hand for each group of looks that fit the same one."""
    left = sorted((seen for seen in looks if seen.presence >= HINT_PRESENCE), key=lambda seen: -seen.clarity)
    hands = []
    while left:
        voters = list(filter(left[0].is_same_as, left))
        left = [seen for seen in left if seen not in voters]
        # Clear looks count for much more, and so do large ones: a bad fit covers only part of a hand.
        whole_px = LARGEST_FIT * voters[0].palm_px
        weights = np.array([voter.clarity**3 * min(voter.palm_px, whole_px) ** 2 for voter in voters])
        votes = np.array([voter.odds for voter in voters]) * weights[:, None] / weights.sum()
        odds = votes.sum(0)
        presence = fmean(sorted([0.0] * WITNESSES + [v.presence for v in voters])[-WITNESSES:])
        best = voters[votes[:, odds.argmax()].argmax()]
        hands.append(replace(best, presence=presence, odds=odds))
    return hands


def _support(hand: Hand, palms: list[Palm]) -> float:
    near = (palm for palm in palms if _apart_px(palm.hand_region, hand) < SUPPORT_REACH * hand.region.side)
    return sum((palm.score for palm in near), FAINT_PALM_SCORE)


def _is_believed(landmarker: Landmarker, bgr: Pixels, hand: Hand, support: float) -> bool:
    """Given enough tries an elbow passes for a hand, so one model must be sure; and over a face, both."""
    if hand.presence >= (SURE_PRESENCE if support >= SURE_SUPPORT else CERTAIN_PRESENCE):
        return True
    if hand.presence < (MIN_PRESENCE if support >= FAIR_SUPPORT else SURE_PRESENCE):
        return False
    around = (Region(hand.region.x, hand.region.y, palms * hand.palm_px) for palms in FACE_SEARCHES_PALMS)
    faces = filter(None, (landmarker.face(bgr, region) for region in around))
    return all(_apart_px(face, hand) > FACE_REACH * face.side for face in faces)


def _apart_px(region: Region, hand: Hand) -> float:
    return math.hypot(region.x - hand.region.x, region.y - hand.region.y)
