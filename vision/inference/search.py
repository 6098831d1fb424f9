"""Finding hands: the palm model proposes regions, and the landmark model confirms them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from vision.core.frame import Pixels
from vision.inference.hands import Hand
from vision.inference.landmarker import Landmarker, Palm, shared_landmarker
from vision.inference.regions import Light, Region, around_hand
from vision.inference.shapes import shape_odds

MIN_PALM_SCORE = 0.3  # MediaPipe's own 0.5 loses many fists and edge-on hands
FAINT_PALM_SCORE = 0.08  # followed only when there is time to spare
SURE_PALM_SCORE = 0.8
PALMS_TRIED = 3  # in one region
MIN_PRESENCE = 0.5  # MediaPipe's own
HINT_PRESENCE = 0.1  # a skeleton this faint is still worth a second, better framed look
FAIR_PRESENCE, SURE_PRESENCE = 0.7, 0.9
FACE_SEARCH_PALMS = 6.0  # room for a whole face on either side of a hand
AT_FACE_SHARE = 0.8  # of a face's width; a palm is about 0.6 of it

# For a single picture, where there is more time than in play.
MIN_SUPPORT, FAIR_SUPPORT, SURE_SUPPORT = (
    0.15,
    0.7,
    2.0,
)  # the palm scores of one place, summed over all views
FIRST_LOOKS = 5  # at places with less than fair support
PICTURE_BUDGET_MS = 260  # no second try is begun after this
PART_SHARE = 0.6  # of the picture's longer side


class View(NamedTuple):
    """A change of framing and light. The models err differently in each."""

    scale: float = 1.0
    turn_deg: float = 0.0
    mirror: bool = False
    light: Light = Light.PLAIN

    def of(self, region: Region) -> Region:
        return region.varied(scale=self.scale, turn_deg=self.turn_deg, mirror=self.mirror, light=self.light)


# Of a hand that is found, to be averaged.
VIEWS = (View(), View(1.1, 0, True), View(1.0, 12, False, Light.LIFTED), View(1.05, -12, True))
# Of a whole picture. Each shows the palm model hands that it misses in the others.
OVERVIEWS = (View(), View(1.0, 45, True, Light.LIFTED), View(1.6, 180), View(1.1, 270, False, Light.TINTED))
# Of a place where a palm is likely but no hand fitted: its place is right more often than its direction.
RETRIES = (
    View(light=Light.TINTED),
    View(1.3, 0, True, Light.LIFTED),
    View(1.0, 90, False, Light.LIFTED),
    View(1.0, 180, False, Light.TINTED),
    View(1.0, 270, False, Light.LIFTED),
)


@dataclass
class _Lead:
    """A place in a picture where palms were seen, and the best hand fitted there so far."""

    palms: list[Palm] = field(default_factory=list)
    hand: Hand | None = None

    @property
    def region(self) -> Region:
        return self.palms[0].hand_region

    @property
    def support(self) -> float:
        return sum(palm.score for palm in self.palms)

    @property
    def rank(self) -> float:
        """The thrower is likelier to be plain to see, and near."""
        return min(self.support, SURE_SUPPORT) * self.hand.presence * self.hand.palm_px if self.hand else 0


def look(landmarker: Landmarker, bgr: Pixels, region: Region) -> Hand:
    """Whatever fills the region, read as a hand. Check its `presence`."""
    skeleton = landmarker.skeleton(bgr, region)
    size_wh = bgr.shape[1], bgr.shape[0]
    return Hand(skeleton.joints_px, size_wh, skeleton.presence, shape_odds(skeleton), region.light)


def fitted(
    landmarker: Landmarker,
    bgr: Pixels,
    region: Region,
    view: View = VIEWS[0],
    min_presence: float = MIN_PRESENCE,
    passes: int = 3,
) -> Hand | None:
    """The hand in or near a region, looked at again until it is well framed."""
    for _ in range(passes):
        hand = replace(look(landmarker, bgr, view.of(region)), light=region.light)
        if hand.presence < HINT_PRESENCE or _frames_alike(region, hand.region):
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
    landmarker: Landmarker, bgr: Pixels, region: Region, known: Sequence[Hand], *, hard: bool = False
) -> list[Hand]:
    """One palm search of a region: the hands in it that are not known yet. `hard` follows faint leads."""
    new: list[Hand] = []
    tried = 0
    for palm in landmarker.palms(bgr, region, FAINT_PALM_SCORE if hard else MIN_PALM_SCORE)[:PALMS_TRIED]:
        if any(_same_place(palm.hand_region, hand.region) for hand in (*known, *new)):
            continue
        if tried and palm.score < MIN_PALM_SCORE:
            break
        hand = fitted(landmarker, bgr, palm.hand_region)
        if hard and not hand and not tried:
            hand = best_of(landmarker, bgr, (view.of(palm.hand_region) for view in RETRIES))
        tried += 1
        if hand and not any(map(hand.is_same_as, (*known, *new))):
            new.append(hand)
    return new


def best_of(landmarker: Landmarker, bgr: Pixels, regions: Iterable[Region]) -> Hand | None:
    """The hand in the most promising of several guessed regions. It needs no palm to be seen."""
    tries = ((landmarker.skeleton(bgr, region, quick=True), region.light) for region in regions)
    best, light = max(tries, key=lambda tried: tried[0].presence)
    if best.presence < HINT_PRESENCE:
        return None
    return fitted(landmarker, bgr, around_hand(best.joints_px).varied(light=light))


def is_at_face(landmarker: Landmarker, bgr: Pixels, hand: Hand) -> bool:
    """Whether it props a chin or a cheek. A hand held out before a face looks larger than that."""
    spot = hand.region
    face = landmarker.face(bgr, Region(spot.x, spot.y - hand.palm_px / 2, FACE_SEARCH_PALMS * hand.palm_px))
    if face is None or hand.palm_px > AT_FACE_SHARE * face.side:
        return False
    x, y = hand.knuckles_px
    return abs(x - face.x) < face.side / 2 and -face.side / 2 < y - face.y < face.side


def find_hands(bgr: Pixels, landmarker: Landmarker | None = None) -> list[Hand]:
    """Every hand in one picture, likeliest thrower first. Takes up to about 0.3 s.

    Each has a `box` and `wrist` (0 to 1), a `gesture` with its `confidence`, and the `features`
    that `vision.taught` learns from. `bgr` is (height, width, 3), upright and unmirrored.
    """
    landmarker = landmarker or shared_landmarker()
    stop_ms = landmarker.work_ms + PICTURE_BUDGET_MS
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
        doubtful = not lead.hand or lead.hand.presence < SURE_PRESENCE
        if doubtful and landmarker.work_ms < stop_ms and not _is_taken(lead, leads):
            others = [palm.hand_region for palm in lead.palms[1:2]] + [
                view.of(lead.region) for view in RETRIES
            ]
            fits = filter(None, (lead.hand, best_of(landmarker, bgr, others)))
            lead.hand = max(fits, key=lambda hand: hand.presence, default=None)
    hands: list[Hand] = []
    for lead in sorted(leads, key=lambda lead: -lead.rank):
        if lead.hand and not any(map(lead.hand.is_same_as, hands)):
            hand = _confirmed(landmarker, bgr, lead.hand)
            # One of the two models must be fairly sure, or an elbow passes for a hand.
            if hand.presence >= (MIN_PRESENCE if lead.support >= FAIR_SUPPORT else FAIR_PRESENCE):
                hands.append(hand)
    # A hand that fills the picture is too large for the palm model.
    turns = (whole.varied(scale=1.1, turn_deg=turn, light=Light.TINTED) for turn in (0, 90, 180, 270))
    if not hands and (guess := best_of(landmarker, bgr, turns)):
        hand = _confirmed(landmarker, bgr, guess)
        return [hand] if hand.presence >= SURE_PRESENCE else []
    return hands


def _parts(width: int, height: int) -> list[Region]:
    """Overlapping squares that cover a picture, in which a far hand is large enough to be seen."""
    side = PART_SHARE * max(width, height)
    xs, ys = ((side / 2, n - side / 2) if n > 1.1 * side else (n / 2,) for n in (width, height))
    return [Region(x, y, side, light=Light.LIFTED) for x in xs for y in ys]


def _leads(palms: list[Palm]) -> list[_Lead]:
    """Palms grouped by place, the best supported place first."""
    leads: list[_Lead] = []
    for palm in sorted(palms, key=lambda palm: -palm.score):
        if lead := next((lead for lead in leads if _same_place(lead.region, palm.hand_region)), None):
            lead.palms.append(palm)
        else:
            leads.append(_Lead([palm]))
    return sorted((lead for lead in leads if lead.support >= MIN_SUPPORT), key=lambda lead: -lead.support)


def _is_taken(lead: _Lead, leads: list[_Lead]) -> bool:
    hands = (other.hand for other in leads if other.hand and other is not lead)
    return any(hand.presence >= SURE_PRESENCE and _same_place(lead.region, hand.region) for hand in hands)


def _confirmed(landmarker: Landmarker, bgr: Pixels, hand: Hand) -> Hand:
    """The hand with its shape and presence averaged over other views."""
    looks = [hand]
    for view in VIEWS[1:]:
        looks.append(look(landmarker, bgr, view.of(hand.region)))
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
