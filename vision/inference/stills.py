"""Every hand in a single picture, where there is more time than in play but no motion to say where."""

from dataclasses import dataclass, field, replace
from itertools import cycle, product

import numpy as np

from vision.core.frame import Pixels
from vision.inference.hands import Hand
from vision.inference.landmarker import Landmarker, Palm, shared_landmarker
from vision.inference.regions import Light, Region, around_hand
from vision.inference.search import (
    FAINT_PALM_SCORE,
    HINT_PRESENCE,
    MIN_PRESENCE,
    SURE_PRESENCE,
    VIEWS,
    View,
    fitted,
    is_same_place,
    look,
)

SURE_PALM_SCORE = 0.8
MIN_SUPPORT, FAIR_SUPPORT, SURE_SUPPORT = 0.15, 0.7, 2.0  # one place's palm scores, summed over all views
FAIR_PRESENCE = 0.7
FIRST_LOOKS = 5  # at places with less than fair support
THOROUGH_MS, QUICK_MS = 800, 260  # no second try is begun after this
PART_SHARE = 0.6  # of the picture's longer side
FITS_TRIED = 2  # of a sweep's best
CLEAR = 0.75  # presence times confidence; a hand below it is fitted afresh

# Of a whole picture. Each shows the palm model hands that it misses in the others.
OVERVIEWS = (View(), View(1.0, 45, True, Light.LIFTED), View(1.6, 180), View(1.1, 270, False, Light.TINTED))
# Of a place where a palm may be, from nearer. A dark hand is lifted only once it fills the middle.
CLOSE_UPS = (View(1.5, 0, False, Light.LIFTED), View(2.0, 120, True, Light.TINTED))
# Of that place, for the landmark model. A faint palm is usually found too small, and facing any way.
SWEEP = tuple(
    View(scale, turn_deg + 30 * (scale > 1), scale > 1, light)
    for (scale, turn_deg), light in zip(
        product((1.0, 1.45), range(0, 360, 60)), cycle((Light.LIFTED, Light.TINTED))
    )
)


@dataclass
class _Lead:
    """A place in a picture where palms were seen, and the best hand fitted there so far."""

    palms: list[Palm] = field(default_factory=list)
    hand: Hand | None = None
    other_fits: list[Hand] = field(default_factory=list)
    is_far_fetched: bool = False  # only a sweep found it, and given enough tries one finds a hand in a mug

    @property
    def region(self) -> Region:
        return self.palms[0].hand_region

    @property
    def support(self) -> float:
        return sum(palm.score for palm in self.palms)

    @property
    def least_presence(self) -> float:
        """One of the two models must be fairly sure, or an elbow passes for a hand."""
        if self.support >= FAIR_SUPPORT:
            return MIN_PRESENCE
        return SURE_PRESENCE if self.is_far_fetched else FAIR_PRESENCE

    @property
    def rank(self) -> float:
        """The thrower is likelier to be plain to see, and near."""
        return min(self.support, SURE_SUPPORT) * self.hand.presence * self.hand.palm_px if self.hand else 0


def find_hands(bgr: Pixels, landmarker: Landmarker | None = None, budget_ms: int = THOROUGH_MS) -> list[Hand]:
    """Likeliest thrower first. `bgr` is (height, width, 3), upright and unmirrored."""
    landmarker = landmarker or shared_landmarker()
    stop_ms = landmarker.work_ms + budget_ms
    height, width = bgr.shape[:2]
    whole = Region(width / 2, height / 2, max(width, height))
    palms = [palm for view in OVERVIEWS for palm in landmarker.palms(bgr, view.of(whole), FAINT_PALM_SCORE)]
    if not any(palm.score > SURE_PALM_SCORE and palm.hand_region.side > whole.side / 3 for palm in palms):
        palms += [p for part in _parts(width, height) for p in landmarker.palms(bgr, part, FAINT_PALM_SCORE)]
    leads = [lead for n, lead in enumerate(_leads(palms)) if n < FIRST_LOOKS or lead.support >= FAIR_SUPPORT]
    for lead in leads:
        if not _is_taken(lead, leads):
            lead.hand = fitted(landmarker, bgr, lead.region)
    for lead in leads:
        doubtful = not lead.hand or lead.hand.presence < SURE_PRESENCE or lead.hand.clarity < CLEAR
        if doubtful and landmarker.work_ms < stop_ms and not _is_taken(lead, leads):
            _try_harder(landmarker, bgr, lead)
    hands: list[Hand] = []
    for lead in sorted(leads, key=lambda lead: -lead.rank):
        if lead.hand and not any(map(lead.hand.is_same_as, hands)):
            hand = _confirmed(landmarker, bgr, lead.hand, lead.other_fits)
            if hand.presence >= lead.least_presence:
                hands.append(hand)
    # A hand that fills the picture is too large for the palm model.
    if not hands and (fits := _swept(landmarker, bgr, [view.of(whole.varied(scale=0.8)) for view in SWEEP])):
        hand = _confirmed(landmarker, bgr, fits[0], fits[1:])
        return [hand] if hand.presence >= SURE_PRESENCE else []
    return hands


def _try_harder(landmarker: Landmarker, bgr: Pixels, lead: _Lead) -> None:
    nearer = [
        palm
        for view in CLOSE_UPS
        for palm in landmarker.palms(bgr, view.of(lead.region), FAINT_PALM_SCORE)[:1]
    ]
    guesses = [palm.hand_region.varied(light=Light.LIFTED) for palm in (*nearer, *lead.palms[1:2])]
    lead.is_far_fetched = lead.hand is None
    fits = _swept(landmarker, bgr, guesses + [view.of(lead.region) for view in SWEEP])
    if fits := sorted(filter(None, (lead.hand, *fits)), key=_quality, reverse=True):
        lead.hand, *lead.other_fits = fits


def _swept(landmarker: Landmarker, bgr: Pixels, guesses: list[Region]) -> list[Hand]:
    tries = [(landmarker.skeleton(bgr, guess, quick=True), guess.light) for guess in guesses]
    tries.sort(key=lambda tried: -tried[0].presence)
    fits = (
        fitted(landmarker, bgr, around_hand(rough.joints_px).varied(light=light))
        for rough, light in tries[:FITS_TRIED]
        if rough.presence >= HINT_PRESENCE
    )
    return sorted(filter(None, fits), key=_quality, reverse=True)


def _quality(hand: Hand) -> float:
    return hand.presence * hand.clarity


def _parts(width: int, height: int) -> list[Region]:
    """Overlapping squares that cover a picture, in which a far hand is large enough to be seen."""
    side = PART_SHARE * max(width, height)
    xs, ys = ((side / 2, n - side / 2) if n > 1.1 * side else (n / 2,) for n in (width, height))
    return [Region(x, y, side, light=Light.LIFTED) for x in xs for y in ys]


def _leads(palms: list[Palm]) -> list[_Lead]:
    """Palms grouped by place, the best supported place first."""
    leads: list[_Lead] = []
    for palm in sorted(palms, key=lambda palm: -palm.score):
        if lead := next((lead for lead in leads if is_same_place(lead.region, palm.hand_region)), None):
            lead.palms.append(palm)
        else:
            leads.append(_Lead([palm]))
    return sorted((lead for lead in leads if lead.support >= MIN_SUPPORT), key=lambda lead: -lead.support)


def _is_taken(lead: _Lead, leads: list[_Lead]) -> bool:
    hands = (other.hand for other in leads if other.hand and other is not lead)
    return any(hand.presence >= SURE_PRESENCE and is_same_place(lead.region, hand.region) for hand in hands)


def _confirmed(landmarker: Landmarker, bgr: Pixels, hand: Hand, other_fits: list[Hand]) -> Hand:
    """The hand with its shape and presence averaged over other views, and over rival fits of it."""
    looks = [hand]
    for view in VIEWS[1:]:
        looks.append(look(landmarker, bgr, view.of(hand.region)))
        if all(seen.clarity >= SURE_PRESENCE and seen.gesture is hand.gesture for seen in looks):
            break
    presences = np.array([seen.presence for seen in looks])
    voters = [*looks, *filter(hand.is_same_as, other_fits)]
    odds = np.average([seen.odds for seen in voters], 0, [_quality(seen) for seen in voters])
    return replace(looks[int(presences.argmax())], presence=float(presences.mean()), odds=odds)
