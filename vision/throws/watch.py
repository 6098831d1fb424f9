"""Looks at one seat where the scores say that a throw may be, and hands the verdicts to its decision."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from game.core.gestures import Gesture
from vision.core.calls import Act
from vision.core.frame import Frame
from vision.inference.search import CLEAR
from vision.throws.decision import LIKELY, SeatDecision
from vision.throws.evidence import SWAY, Evidence, Glimpse
from vision.throws.scores import Verdict, weigh
from vision.tracking.motion import MEMORY_S
from vision.tracking.seat_view import SeatView
from vision.tracking.trace import LATELY_S, TICK_S, Channel, Outline, blur_in, has_stirred, trace
from vision.tracking.tracks import Detection, Track

WORTH_A_LOOK = 0.1  # the chance that a blur has landed
RELOOK_S = 0.25  # the longest that a seat goes without a look, once its beat has come
LETS_GO_S = 0.6  # after a call; from then on it stands
LOOKS_KEPT = 3  # a hand that is unclear in so many may be badly fitted; they are also what a call teaches
FEW_SEARCHES = 7  # once through every region: for a seat in which nothing unknown has moved
MOST_SEARCHES = 24


class Watch:
    """For each frame: `begin`; then `glance`, or `follow` and `search` while it `needs_search`; `end`."""

    def __init__(self, view: SeatView, decision: SeatDecision, since_s: float) -> None:
        """What happened before `since_s` belongs to the last throw."""
        self.view, self.decision, self._since_s = view, decision, since_s
        self.shown: dict[tuple[int, float], tuple[Frame, list[Detection]]] = {}  # by `Landing.key`
        self.watched_until_s = -math.inf  # even if it has landed
        self._looked_s = -math.inf
        self._searches = 0
        self._verdicts: dict[Track, Verdict] = {}
        self._weighed: list[Detection] = []
        self._lately: dict[Track, Evidence] = {}
        self._glimpses: dict[Detection, Glimpse] = {}
        self._at_face: dict[Track, bool] = {}
        self._past: list[Detection] = []  # of the likeliest thrower, whom a blur is taken for

    def begin(self, frame: Frame, opens_s: float | None) -> bool:
        """Whether this frame is worth a look, when hands may land from `opens_s` on."""
        self._frame, now_s, landing = frame, frame.time_s, self.decision.landing
        self.__dict__.pop("_blur", None)
        promising = any(verdict.thrown > WORTH_A_LOOK for verdict in self._verdicts.values())
        self._verdicts, self._weighed = {}, []
        if landing:
            watched = now_s < max(landing.verdict.time_s + LETS_GO_S, self.watched_until_s)
            changing = bool(self._past) and self._glimpse(self._past[-1]).shape is not landing.verdict.shape
            return watched and (changing or now_s - self._looked_s >= RELOOK_S - TICK_S)
        if opens_s is not None and now_s < opens_s - TICK_S * 3 / 4:
            return False
        if promising or (self._blur.thrown > WORTH_A_LOOK if self._blur else opens_s is not None):
            return True
        if opens_s is None or (self._blur and self._blur.coming > LIKELY):
            self._searches = 0  # the next landing is searched afresh
        if self._blur:
            self.decision.update({}, self._blur)
        return opens_s is not None and now_s - max(self._looked_s, opens_s) >= RELOOK_S

    def follow(self) -> None:
        self._looked_s = self._frame.time_s
        self.view.follow(self._frame)

    def needs_search(self) -> bool:
        if self.decision.landing or self._searches >= MOST_SEARCHES:
            return False
        idle = min((verdict.idle for verdict in self._weigh().values()), default=None)
        if idle is not None and idle < LIKELY / 2:
            doubted = self._doubted()
            unclear = doubted is not None and self._verdicts[doubted].confidence < CLEAR
            return unclear or (self._searches < FEW_SEARCHES and (bool(doubted) or self._may_be_spare()))
        if (
            self.decision.beat_s is None
            and self._searches
            and not (self._blur and self._blur.thrown > LIKELY)
        ):
            return False  # with no beat, most motion is talk
        if self._searches < (FEW_SEARCHES if idle is None else 1):
            return True
        unfound = idle is None or (idle > LIKELY and self._blur is not None and self._blur.idle < LIKELY)
        return (unfound or self._searches < FEW_SEARCHES) and self._moved_unseen()

    def search(self) -> None:
        pumped = self._blur is not None and self._blur.act is Act.PUMPED and self._blur.idle < LIKELY
        self.view.search(self._frame, self._searches, self._doubted(), pumped=pumped)
        self._searches += 1

    def end(self) -> None:
        verdicts = self._weigh()
        thrower = min(verdicts, key=lambda track: verdicts[track].idle, default=None)
        unseen = thrower is None or verdicts[thrower].idle > LIKELY
        sure = not (self._searches < FEW_SEARCHES and verdicts and self._may_be_spare())
        numbered = {track.number: verdict for track, verdict in verdicts.items()}
        self.decision.update(numbered, self._blur if unseen else None, sure=sure)
        if self.decision.coming > LIKELY:
            self._searches = 0
        self._past = thrower.looks if thrower else self._past
        shown = self.shown | {(t.number, t.frame.time_s): (t.frame, t.looks[-LOOKS_KEPT:]) for t in verdicts}
        self.shown = {landing.key: shown[landing.key] for landing in self.decision.kept}

    def glance(self) -> None:
        self.view.glance(self._frame)
        self._past = (
            max(self.view.tracks(), key=lambda t: t.moved_s).looks if self.view.tracks() else self._past
        )

    @cached_property
    def _blur(self) -> Verdict | None:
        motion, box = self.view.motion, self.view.seat.box
        if (blur := blur_in(motion, box)) is None:
            return None
        now_s, glimpses = self._frame.time_s, list(map(self._glimpse, self._past))
        evidence = Evidence(
            now_s, trace(motion, blur, box), glimpses, is_blur=True, is_from_above=self.view.is_from_above
        )
        return weigh(evidence, None, self.decision.beat_s, self._since_s)

    def _weigh(self) -> dict[Track, Verdict]:
        """Of the hands in sight."""
        tracks = [track for track in self.view.tracks() if track.frame is self._frame]
        if (looks := [track.looks[-1] for track in tracks]) != self._weighed:
            hands = {track: self._evidence(track) for track in tracks}
            # A hand that was lost and found again is not its own rival.
            self._lately = {
                old: hand
                for old, hand in self._lately.items()
                if hand.now_s > self._frame.time_s - LATELY_S
                and all(old.looks[-1] not in t.looks for t in tracks)
            } | hands
            self._weighed, self._verdicts = (
                looks,
                {
                    track: weigh(
                        hand, hand.rival_among(self._lately.values()), self.decision.beat_s, self._since_s
                    )
                    for track, hand in hands.items()
                },
            )
            for track, verdict in list(self._verdicts.items()):
                propping = hands[track].is_at_face and verdict.act is not Act.PUMPED
                if propping or self._has_lain_there(track, hands[track]):
                    self._verdicts[track] = verdict = replace(verdict, thrown=0, coming=0, idle=1)
                if track.hand.is_fist and verdict.act is not Act.PUMPED and not self._at_face.get(track):
                    self._at_face[track] = verdict.thrown > WORTH_A_LOOK and self.view.tracker.is_at_face(
                        track
                    )
        return self._verdicts

    def _has_lain_there(self, track: Track, hand: Evidence) -> bool:
        """Since before the count, which is longer than a trace. A hand in the air drifts more than that."""
        motion, then_s = self.view.motion, hand.now_s - MEMORY_S
        still = motion.moments[0].time_s < then_s and hand.trace[:, Channel.PALM_AWAY].max() < 2 * SWAY
        return still and not has_stirred(motion, Outline.of(track.hand), then_s, 1)

    def _evidence(self, track: Track) -> Evidence:
        others = [
            Outline.of(t.hand) for t in self.view.tracker.tracks if t is not track and t.frame is self._frame
        ]
        traced = trace(self.view.motion, Outline.of(track.hand), self.view.seat.box, others)
        at_face = track.hand.is_fist and self._at_face.get(track, False)
        glimpses, from_above = list(map(self._glimpse, track.looks)), self.view.is_from_above
        return Evidence(self._frame.time_s, traced, glimpses, is_at_face=at_face, is_from_above=from_above)

    def _glimpse(self, look: Detection) -> Glimpse:
        if look not in self._glimpses:
            hand, taught = look.hand, bool(self.view.seat.taught)
            form = odds = self.view.as_thrown(hand).odds
            if taught:
                thrown = 1 - odds[-1]
                form = np.array([thrown * hand.is_fist, 0, thrown * (not hand.is_fist), odds[-1]], np.float32)
            upright = 1.0 if taught else math.cos(hand.region.turn_rad)
            place_px = complex(*hand.knuckles_px)
            self._glimpses = {
                old: seen for old, seen in self._glimpses.items() if old.time_s > look.time_s - 2 * LATELY_S
            }
            self._glimpses[look] = Glimpse(
                look.time_s, odds, form, hand.presence, place_px, hand.palm_px, upright
            )
        return self._glimpses[look]

    def _doubted(self) -> Track | None:
        """The likeliest thrower, if it may be badly fitted. A fist has few features, and is often faint."""
        verdicts = self._weigh()
        track = min(verdicts, key=lambda track: verdicts[track].idle, default=None)
        if track is None or verdicts[track].coming > LIKELY:
            return None
        looks = track.looks[-LOOKS_KEPT:]
        unclear = len(looks) == LOOKS_KEPT and all(look.hand.clarity < CLEAR for look in looks)
        unclear &= verdicts[track].confidence < CLEAR
        return track if unclear or (track.is_faint and track.hand.gesture is not Gesture.ROCK) else None

    def _may_be_spare(self) -> bool:
        """Whether no hand in sight has plainly done anything, while something else moved."""
        return all(self._lately[track].has_stayed for track in self._verdicts) and self._moved_unseen()

    def _moved_unseen(self) -> bool:
        """Whether something that is not a known hand has moved."""
        known = [track.hand for track in self.view.tracker.tracks if not track.misses]
        least_px = min((track.hand.palm_px**2 for track in self._verdicts), default=0)
        around = [hand.region.varied(scale=1.5) for hand in known]
        return bool(
            self.view.motion.region(self.view.seat.box, self._frame.time_s - LATELY_S, around, least_px)
        )
