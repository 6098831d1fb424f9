"""One player shows their own three shapes, a few seconds each."""

from game.core.gestures import Gesture
from vision.core.seats import PictureBox, TaughtShapes
from vision.core.snapshot import Snapshot

EXAMPLES = 8  # about three seconds of snapshots
GET_READY_S = 1.0  # the hand that pressed the key needs this long to get back and make its shape
PATIENCE_S = 6.0  # without a hand


class Lesson:
    """Call `start` when the player is ready to show `asked`, then `see` every snapshot."""

    def __init__(self, box: PictureBox) -> None:
        self.taught: TaughtShapes | None = None
        self.trouble = ""
        self._box = box
        self._examples: TaughtShapes = {gesture: [] for gesture in Gesture}
        self._to_show = list(Gesture)
        self._seen_s: float | None = None

    @property
    def asked(self) -> Gesture | None:
        return self._to_show[0] if self._to_show else None

    @property
    def watching(self) -> bool:
        return self._seen_s is not None

    @property
    def progress(self) -> float:
        return len(self._examples[self.asked]) / EXAMPLES if self.asked and self.watching else 0.0

    def start(self, now_s: float) -> None:
        if self.asked:
            self._examples[self.asked], self.trouble = [], ""
            self._seen_s = now_s + GET_READY_S

    def see(self, now_s: float, snapshot: Snapshot | None) -> None:
        if self._seen_s is None or self.asked is None:
            return
        if snapshot and snapshot.time_s > self._seen_s and (hand := snapshot.hand_in(self._box)):
            self._seen_s = snapshot.time_s
            self._examples[self.asked].append(hand.features)
        if self.progress >= 1:
            self._seen_s = None
            self._to_show.pop(0)
            if not self._to_show:
                self._learn()
        elif now_s - self._seen_s > PATIENCE_S:
            self._seen_s, self.trouble = None, "No hand was seen in this seat. Move it, and try again."

    def _learn(self) -> None:
        from vision.inference.taught import CannotTeach, teach  # the window needs NumPy for nothing else

        try:
            self.taught = teach(self._examples)
        except CannotTeach as refusal:
            self.trouble, self._to_show = str(refusal), list(refusal.gestures or Gesture)
